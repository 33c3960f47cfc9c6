//! The pages' one way to the app.

mod events;
mod model;
mod navigation;

use futures::channel::mpsc;
use gloo_events::EventListener;
pub use model::{Invitation, Model, Notice, NoticeKind, Replay, Review, Tab};
use uttt_api::{GameId, LobbyView, Preferences, Request};
use yew::prelude::*;

use crate::{
    bridge,
    route::{Dialog, Page, Route},
    store::Store,
};

#[derive(Clone)]
pub struct Client {
    pub model: Store<Model>,
    requests: mpsc::UnboundedSender<Request>,
}

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        self.model == other.model
    }
}

#[hook]
pub fn use_client() -> Client {
    use_context().expect("the root provides the client")
}

impl Client {
    pub fn connect() -> Self {
        let (requests, outbox) = mpsc::unbounded();
        let client =
            Self { model: Store::new(Model { route: Route::current(), ..Model::default() }), requests };
        let on_event = client.callback(Self::on_event);
        bridge::connect(outbox, move |event| on_event.emit(event));

        let on_pop = client.callback(|client, ()| client.on_history_moved());
        EventListener::new(&bridge::window(), "popstate", move |_| on_pop.emit(())).forget();
        // On Android the shell says this, from the activity's own lifecycle.
        let on_visibility = client.callback(|client, ()| {
            if !crate::phone::is_android() {
                client.request(if bridge::document().hidden() { Request::Pause } else { Request::Resume });
            }
        });
        EventListener::new(&bridge::document(), "visibilitychange", move |_| on_visibility.emit(())).forget();

        client.request(Request::Home);
        client
    }

    pub fn request(&self, request: Request) {
        self.requests.unbounded_send(request).ok();
    }

    pub fn callback<E>(&self, act: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let client = self.clone();
        Callback::from(move |event| act(&client, event))
    }

    /// A callback that closes any dialog, and makes `request`.
    pub fn requests<E>(&self, request: Request) -> Callback<E> {
        self.callback(move |client, _| {
            client.show_dialog(None);
            client.request(request.clone());
        })
    }

    pub fn change_preferences(&self, change: impl FnOnce(&mut Preferences)) {
        self.model.update(|model| change(&mut model.preferences));
        self.request(Request::Remember { preferences: self.model.get().preferences.clone() });
    }

    pub fn notify(&self, text: String) {
        self.show_notice(text, NoticeKind::Passing);
    }

    fn show_notice(&self, text: String, kind: NoticeKind) {
        self.model.update(|model| {
            if kind == NoticeKind::Serious
                || model.notice.as_ref().is_none_or(|old| old.kind != NoticeKind::Serious)
            {
                model.notice = Some(Notice { text, kind, at: js_sys::Date::now() });
            }
        });
    }

    /// Makes a request that may contact public nodes, once the player has agreed to that.
    pub fn request_online(&self, request: Request) {
        let has_agreed = self.model.get().preferences.online.agreed;
        self.model.update(|model| model.awaiting_consent = Some(request));
        if has_agreed { self.agree_to_go_online() } else { self.show_dialog(Some(Dialog::Consent)) }
    }

    pub fn allow_online(&self, is_allowed: bool) {
        self.change_preferences(|all| (all.online.agreed, all.online.withdrawn) = (is_allowed, !is_allowed));
    }

    pub fn agree_to_go_online(&self) {
        self.allow_online(true);
        self.show_dialog(None);
        let Some(request) = self.model.update(|model| model.awaiting_consent.take()) else { return };
        if matches!(request, Request::Inspect { .. }) {
            self.model.update(|model| model.invitation = Invitation::Reaching);
        }
        self.request(request);
    }

    /// Looks up the invite in `text`, on the Join page.
    pub fn open_invite(&self, text: String) {
        self.go(Page::Join.into());
        self.model
            .update(|model| (model.invitation, model.invite_text) = (Invitation::Reaching, text.clone()));
        let lan_only = !self.model.get().preferences.online.agreed;
        self.request(Request::Inspect { text, lan_only });
    }

    pub fn show_lobby(&self, lobby: LobbyView) {
        self.model.update(|model| model.lobby = Some(lobby));
        self.show_dialog(Some(Dialog::Lobby));
    }

    pub fn show_tab(&self, tab: Tab) {
        self.model.update(|model| model.shelf = model::Shelf { tab, ..Default::default() });
        self.refresh_shelf();
    }

    pub fn refresh_shelf(&self) {
        let tab = self.model.get().shelf.tab;
        self.request(match tab {
            Tab::Results => Request::Results,
            tab => Request::Games { finished: tab == Tab::Finished, after: None },
        });
    }

    /// Opens the replay of `game`, and has the engine go through it.
    pub fn review(&self, game: GameId) {
        self.model.update(|model| model.review = Review { is_running: true, ..Review::default() });
        if self.model.get().replay.is_none() {
            self.request(Request::Replay { game: game.clone() });
        }
        self.request(Request::Review { game: Some(game) });
    }
}
