//! Moving between pages and dialogs.

use std::cell::{Cell, OnceCell, RefCell};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use yew::prelude::*;

use super::{
    address::Address,
    history::{Entry, HistoryStep},
    route::{Dialog, Page, Route},
    store::{Store, singleton},
};
use crate::platform::{after_paint, window};

/// Safari refuses a page that changes its address 100 times in ten seconds, as a finger on the scrubber would.
const DETAIL_DELAY_MS: u32 = 150;

/// How the browser's history stands to what is shown.
#[derive(Clone, Copy, Default, PartialEq)]
enum History {
    #[default]
    InStep,
    /// It is moved once the page has been painted, since that costs a slow phone some milliseconds.
    Behind,
    WalkingBack,
}

#[derive(Default)]
pub struct Navigator {
    pub route: Store<Route>,
    /// Counts the addresses that were typed, so that a page which reads its own can be drawn afresh.
    pub typed: Store<u32>,
    shown: RefCell<Entry>,
    history: Cell<History>,
    detail_timer: RefCell<Option<Timeout>>,
    on_page_changed: OnceCell<fn(&Entry, &Entry)>,
}

pub fn navigator() -> &'static Navigator {
    singleton()
}

/// Keeps what the page on screen shows in its address.
#[hook]
pub fn use_address(page: Page, detail: String) {
    use_effect_with(detail, move |detail| navigator().set_detail(page, detail));
}

impl Navigator {
    /// Follows the history. `on_page_changed` gets the entry that was left, and the one entered.
    pub fn start(&'static self, on_page_changed: fn(&Entry, &Entry)) {
        self.show(own_entry().unwrap_or_else(adopt_typed_address), false);
        self.on_page_changed.get_or_init(|| on_page_changed);
        EventListener::new(&window(), "popstate", move |_| self.on_history_moved()).forget();
    }

    /// The page on screen.
    pub fn page(&self) -> Page {
        self.route.get().page
    }

    pub fn address(&self) -> Address {
        self.shown.borrow().address.clone()
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.route.get().dialog
    }

    /// A page that is on screen keeps what it shows.
    pub fn go(&self, Route { page, dialog }: Route) {
        self.go_to(if self.page() == page { self.address() } else { page.into() }, dialog);
    }

    pub fn open(&self, page: Page) {
        self.go(page.into());
    }

    pub fn open_at(&self, page: Page, detail: &str) {
        self.go_to(Address { page, detail: detail.to_owned() }, None);
    }

    pub fn leave_page(&self) {
        let Entry { mut trail, address, .. } = self.shown.borrow().clone();
        self.go_to(trail.pop().unwrap_or_else(|| address.parent()), None);
    }

    pub fn show_dialog(&self, dialog: Option<Dialog>) {
        self.go_to(self.address(), dialog);
    }

    /// The page changes at once. The history follows, which takes a few frames if it has to walk back.
    fn go_to(&self, address: Address, dialog: Option<Dialog>) {
        self.catch_up();
        self.write_detail();
        let entry = self.shown.borrow().after_going_to(address, dialog);
        if self.history.get() == History::InStep {
            self.history.set(History::Behind);
            after_paint(|| navigator().catch_up());
        }
        self.show(entry, false);
    }

    fn catch_up(&self) {
        if self.history.get() == History::Behind {
            self.walk_history(&self.shown.borrow());
        }
    }

    fn walk_history(&self, target: &Entry) {
        let next_step = || own_entry()?.step_towards(&target.address, target.dialog);
        let mut is_walking = false;
        while !is_walking && let Some(step) = next_step() {
            is_walking = !move_history(step);
        }
        self.history.set(if is_walking { History::WalkingBack } else { History::InStep });
    }

    fn set_detail(&'static self, page: Page, detail: &str) {
        let address = Address { page, detail: detail.to_owned() };
        if self.address().is_same_place(&address) && self.address() != address {
            self.shown.borrow_mut().address = address;
            self.detail_timer.replace(Some(Timeout::new(DETAIL_DELAY_MS, move || self.write_detail())));
        }
    }

    /// The history may have moved on, and not yet said so.
    fn write_detail(&self) {
        let address = self.address();
        if self.history.get() == History::InStep
            && let Some(entry) = own_entry().filter(|entry| entry.address.is_same_place(&address))
            && entry.address != address
        {
            move_history(HistoryStep::Replace(Entry { address, ..entry }));
        }
    }

    fn on_history_moved(&self) {
        if own_entry().is_none() {
            self.history.set(History::InStep);
            self.typed.update(|count| *count += 1);
            return self.show(adopt_typed_address(), true);
        }
        if self.history.get() == History::WalkingBack {
            return self.walk_history(&self.shown.borrow());
        }
        // The player's Back overtakes a step that the history has not yet taken.
        self.history.set(History::InStep);
        // Back may have closed a dialog, under which the page has changed.
        self.write_detail();
        self.show(own_entry().unwrap_or_default(), false);
    }

    fn show(&self, entry: Entry, is_typed: bool) {
        let left = self.shown.replace(entry.clone());
        self.route.set(Route { page: entry.address.page, dialog: entry.dialog });
        if (is_typed || !left.address.is_same_place(&entry.address))
            && let Some(on_page_changed) = self.on_page_changed.get()
        {
            on_page_changed(&left, &entry);
        }
    }
}

/// `None` if the address was typed, or came by a link.
fn own_entry() -> Option<Entry> {
    let state: Array = window().history().ok()?.state().ok()?.dyn_into().ok()?;
    Entry::from_texts(&state.iter().filter_map(|text| text.as_string()).collect::<Vec<_>>())
}

fn adopt_typed_address() -> Entry {
    let hash = window().location().hash().unwrap_or_default();
    // Some messengers escape a link once more.
    let text = js_sys::decode_uri_component(&hash).map_or(hash, String::from);
    let entry = Entry { address: Address::from_hash(&text), ..Entry::default() };
    move_history(HistoryStep::Replace(entry.clone()));
    entry
}

/// Returns whether the step is complete. A walk back ends later, with a `popstate`.
fn move_history(step: HistoryStep) -> bool {
    let history = window().history().unwrap_throw();
    let state = |entry: &Entry| entry.to_texts().into_iter().map(JsValue::from).collect::<Array>();
    let url = |entry: &Entry| window().location().pathname().unwrap_or_default() + &entry.address.hash();
    match step {
        HistoryStep::Push(entry) => {
            history.push_state_with_url(&state(&entry), "", Some(&url(&entry))).is_ok()
        }
        HistoryStep::Replace(entry) => {
            history.replace_state_with_url(&state(&entry), "", Some(&url(&entry))).is_ok()
        }
        HistoryStep::Back(entries) => {
            history.go_with_delta(-(entries as i32)).ok();
            false
        }
    }
}
