//! Moving between pages and dialogs.

use std::{
    cell::{Cell, OnceCell},
    rc::Rc,
};

use gloo_events::EventListener;

use crate::{
    bridge,
    route::{Dialog, Page, Route},
    store::Store,
};

pub struct Navigator {
    pub route: Store<Route>,
    /// Where to go once the history has finished walking back.
    heading_for: Cell<Option<Route>>,
    on_page_changed: OnceCell<Box<dyn Fn(Page, Page)>>,
}

impl Navigator {
    pub fn new() -> Self {
        Self {
            route: Store::new(Route::current()),
            heading_for: Cell::new(None),
            on_page_changed: OnceCell::new(),
        }
    }

    /// Follows the history. `on_page_changed` gets the page that was left, and the one entered.
    pub fn start(self: &Rc<Self>, on_page_changed: impl Fn(Page, Page) + 'static) {
        self.on_page_changed.get_or_init(|| Box::new(on_page_changed));
        let navigator = self.clone();
        EventListener::new(&bridge::window(), "popstate", move |_| navigator.on_history_moved()).forget();
    }

    /// The page on screen.
    pub fn page(&self) -> Page {
        self.route.get().page
    }

    /// What will be on screen once the history is at rest.
    pub fn destination(&self) -> Route {
        self.heading_for.get().unwrap_or(*self.route.get())
    }

    pub fn go(&self, target: Route) {
        if self.heading_for.replace(Some(target)).is_none() {
            self.on_history_moved();
        }
    }

    pub fn open(&self, page: Page) {
        self.go(page.into());
    }

    pub fn leave_page(&self) {
        self.open(self.page().parent().unwrap_or_default());
    }

    pub fn show_dialog(&self, dialog: Option<Dialog>) {
        self.go(Route { page: self.destination().page, dialog });
    }

    fn on_history_moved(&self) {
        if let Some(target) = self.heading_for.get() {
            while Route::current() != target {
                if !Route::current().step_towards(target) {
                    return;
                }
            }
        }
        self.heading_for.set(None);
        let entered = Route::current();
        let left = self.route.update(|route| std::mem::replace(route, entered));
        if left.page != entered.page
            && let Some(on_page_changed) = self.on_page_changed.get()
        {
            on_page_changed(left.page, entered.page);
        }
    }
}
