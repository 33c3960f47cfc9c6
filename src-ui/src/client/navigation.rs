//! Moving between pages and dialogs, and telling the app what was left.

use uttt_api::Request;
use yew::prelude::*;

use super::{Client, Review};
use crate::route::{Dialog, Page, Route};

impl Client {
    pub fn opens<E>(&self, page: Page) -> Callback<E> {
        self.callback(move |client, _| client.go(page.into()))
    }

    pub fn shows<E>(&self, dialog: impl Into<Option<Dialog>>) -> Callback<E> {
        let dialog = dialog.into();
        self.callback(move |client, _| client.show_dialog(dialog))
    }

    pub fn show_dialog(&self, dialog: Option<Dialog>) {
        let page = self.destination().page;
        self.go(Route { page, dialog });
    }

    pub fn go(&self, target: Route) {
        if self.model.update(|model| model.heading_for.replace(target)).is_none() {
            self.on_history_moved();
        }
    }

    pub(super) fn destination(&self) -> Route {
        let model = self.model.get();
        model.heading_for.unwrap_or(model.route)
    }

    pub(super) fn on_history_moved(&self) {
        let heading_for = self.model.get().heading_for;
        while let Some(target) = heading_for.filter(|target| *target != Route::current()) {
            if !Route::current().step_towards(target) {
                return;
            }
        }
        let route = Route::current();
        let left = self.model.update(|model| {
            model.heading_for = None;
            std::mem::replace(&mut model.route, route).page
        });
        if left != route.page {
            self.on_page_changed(left, route.page);
        }
    }

    fn on_page_changed(&self, left: Page, entered: Page) {
        if left == Page::Game {
            self.model.update(|model| model.game = None);
            self.request(Request::Close);
        }
        if left == Page::Join {
            self.model.update(|model| (model.invitation, model.nearby, model.matches) = Default::default());
            self.request(Request::inspect(""));
        }
        if left == Page::Replay {
            self.model.update(|model| (model.replay, model.review) = (None, Review::default()));
            self.request(Request::Review { game: None });
        }
        if entered == Page::Replay && self.model.get().replay.is_none() {
            return self.go(Page::Games.into());
        }
        self.change_preferences(|preferences| preferences.page = <&str>::from(entered).to_owned());
        // A game page can also be reached with Forward, after its game has been closed.
        if entered == Page::Home || entered == Page::Game && self.model.get().game.is_none() {
            self.request(Request::Home);
        }
    }
}
