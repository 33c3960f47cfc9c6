//! Moving between pages and dialogs.

use std::cell::{Cell, OnceCell};

use gloo_events::EventListener;
use wasm_bindgen::{JsValue, UnwrapThrowExt};

use super::{
    route::{Dialog, HistoryStep, Page, Route},
    store::{Store, singleton},
};
use crate::platform::window;

#[derive(Default)]
pub struct Navigator {
    pub route: Store<Route>,
    /// Where to go once the history has finished walking back.
    heading_for: Cell<Option<Route>>,
    on_page_changed: OnceCell<fn(Page, Page)>,
}

pub fn navigator() -> &'static Navigator {
    singleton()
}

impl Navigator {
    /// Follows the history. `on_page_changed` gets the page that was left, and the one entered.
    pub fn start(&'static self, on_page_changed: fn(Page, Page)) {
        self.route.set(current_route());
        self.on_page_changed.get_or_init(|| on_page_changed);
        EventListener::new(&window(), "popstate", move |_| self.on_history_moved()).forget();
    }

    /// The page on screen.
    pub fn page(&self) -> Page {
        self.route.get().page
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.route.get().dialog
    }

    /// The page changes at once. The history follows, which takes a few frames if it has to walk back.
    pub fn go(&self, target: Route) {
        if self.heading_for.replace(Some(target)).is_none() {
            self.walk_history();
        }
        self.show(target);
    }

    pub fn open(&self, page: Page) {
        self.go(page.into());
    }

    pub fn leave_page(&self) {
        self.open(self.page().parent().unwrap_or_default());
    }

    pub fn show_dialog(&self, dialog: Option<Dialog>) {
        self.go(Route { page: self.page(), dialog });
    }

    fn on_history_moved(&self) {
        if self.heading_for.get().is_some() { self.walk_history() } else { self.show(current_route()) }
    }

    fn walk_history(&self) {
        let Some(target) = self.heading_for.get() else { return };
        while current_route() != target {
            if !move_history(current_route().step_towards(target)) {
                return;
            }
        }
        self.heading_for.set(None);
    }

    fn show(&self, entered: Route) {
        let left = self.route.update(|route| std::mem::replace(route, entered));
        if left.page != entered.page
            && let Some(on_page_changed) = self.on_page_changed.get()
        {
            on_page_changed(left.page, entered.page);
        }
    }
}

fn current_route() -> Route {
    Route::from_hash(&window().location().hash().unwrap_or_default())
}

/// Returns whether the step is complete. A walk back ends later, with a `popstate`.
fn move_history(step: HistoryStep) -> bool {
    let history = window().history().unwrap_throw();
    // The state marks an entry as ours.
    match step {
        HistoryStep::Push(route) => {
            history.push_state_with_url(&JsValue::TRUE, "", Some(&route.hash())).is_ok()
        }
        HistoryStep::Replace(route) => {
            history.replace_state_with_url(&JsValue::TRUE, "", Some(&route.hash())).is_ok()
        }
        HistoryStep::Back(entries) => {
            history.go_with_delta(-(entries as i32)).ok();
            false
        }
    }
}
