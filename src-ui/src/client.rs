//! What the pages know of the app, kept up to date from its events.

use futures::channel::mpsc;
use gloo_events::EventListener;
use uttt_api::{Code, Event, GameSummary, LobbyView, Preferences, Problem, Request};
use yew::prelude::*;

use crate::{
    bridge,
    manager::GameManager,
    route::{Dialog, Page, Route},
    store::Store,
    text::words,
};

#[derive(Default)]
pub struct Model {
    pub is_loaded: bool,
    pub unavailable: Option<Problem>,
    pub route: Route,
    /// Where to go once the history has finished walking back.
    heading_for: Option<Route>,
    pub preferences: Preferences,
    pub unfinished: Option<Box<GameSummary>>,
    pub game: Option<GameManager>,
    pub nearby: Vec<LobbyView>,
    pub matches: Vec<GameSummary>,
    pub invitation: Invitation,
    /// The game whose rules are being shown before a seat is taken.
    pub lobby: Option<LobbyView>,
    pub notice: Option<Notice>,
    /// An invite that came before the page had loaded.
    incoming: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Invitation {
    #[default]
    None,
    Reaching,
    Failed(Problem),
}

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub text: String,
    /// It stays until it is closed.
    pub is_serious: bool,
    /// Tells a repeat of the same text from the one before.
    pub at: f64,
}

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

    pub fn change_preferences(&self, change: impl FnOnce(&mut Preferences)) {
        self.model.update(|model| change(&mut model.preferences));
        self.request(Request::Remember { preferences: self.model.get().preferences.clone() });
    }

    pub fn notify(&self, text: String, is_serious: bool) {
        self.model.update(|model| {
            if is_serious || !model.notice.as_ref().is_some_and(|notice| notice.is_serious) {
                model.notice = Some(Notice { text, is_serious, at: js_sys::Date::now() });
            }
        });
    }

    /// Looks up the invite in `text`, on the Join page.
    pub fn open_invite(&self, text: String) {
        self.go(Page::Join.into());
        self.model.update(|model| model.invitation = Invitation::Reaching);
        self.request(Request::Inspect { text });
    }

    pub fn show_lobby(&self, lobby: LobbyView) {
        self.model.update(|model| model.lobby = Some(lobby));
        self.show_dialog(Some(Dialog::Lobby));
    }

    fn destination(&self) -> Route {
        let model = self.model.get();
        model.heading_for.unwrap_or(model.route)
    }

    fn on_history_moved(&self) {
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
            self.request(Request::Inspect { text: String::new() });
        }
        self.change_preferences(|preferences| preferences.page = <&str>::from(entered).to_owned());
        // A game page can also be reached with Forward, after its game has been closed.
        if entered == Page::Home || entered == Page::Game && self.model.get().game.is_none() {
            self.request(Request::Home);
        }
    }

    fn on_event(&self, event: Event) {
        let game = self.model.get().game.clone();
        match event {
            Event::Home { unfinished, preferences, open } => self.on_home(unfinished, preferences, open),
            Event::Opened { game } => {
                let manager = GameManager::connected(*game, self.clone());
                self.model.update(|model| model.game = Some(manager));
                self.go(Page::Game.into());
            }
            Event::Updated { game: id, patches, table } => {
                let followed = game.filter(|game| game.id() == id).map(|game| game.follow(&patches, *table));
                if let Some(Err(_)) = followed {
                    self.request(Request::Open { game: id });
                }
            }
            Event::Pong => game.iter().for_each(GameManager::settle),
            Event::Reaction { seat, reaction, .. } if !self.model.get().preferences.mute_reactions => {
                game.iter().for_each(|game| game.show_reaction(seat, reaction));
            }
            Event::Nearby { games } => self.model.update(|model| model.nearby = games),
            Event::Matches { games } => self.model.update(|model| model.matches = games),
            Event::Invitation { lobby: Some(lobby) } if self.destination().page == Page::Join => {
                self.model.update(|model| model.invitation = Invitation::None);
                self.show_lobby(lobby);
            }
            Event::Incoming { text } if self.model.get().is_loaded => self.open_invite(text),
            Event::Incoming { text } => self.model.update(|model| model.incoming = Some(text)),
            Event::Problem { problem } => self.on_problem(problem),
            Event::Unavailable { problem } => self.model.update(|model| model.unavailable = Some(problem)),
            _ => {}
        }
    }

    fn on_home(&self, unfinished: Option<Box<GameSummary>>, preferences: Preferences, open: Option<String>) {
        let last_page = preferences.page.parse().unwrap_or_default();
        let is_first = self.model.update(|model| {
            (model.unfinished, model.unavailable) = (unfinished, None);
            if !model.is_loaded {
                model.preferences = preferences;
            }
            !std::mem::replace(&mut model.is_loaded, true)
        });
        if let Some(text) = self.model.update(|model| model.incoming.take()) {
            self.request(Request::Close);
            return self.open_invite(text);
        }
        match (open, self.destination().page) {
            (Some(game), _) if is_first => self.request(Request::Open { game }),
            (None, Page::Game) if self.model.get().game.is_none() => self.go(Page::Home.into()),
            // After a cold start a game comes back through Continue, and the network only when asked for.
            (None, Page::Home) if is_first && !matches!(last_page, Page::Game | Page::Join) => {
                self.go(last_page.into())
            }
            _ => {}
        }
    }

    fn on_problem(&self, problem: Problem) {
        use Code::*;
        let is_serious = matches!(problem.code, DiskFull | Unwritable | DatabaseKeptAside | DatabaseDamaged);
        if !is_serious && self.model.get().invitation == Invitation::Reaching {
            self.model.update(|model| model.invitation = Invitation::Failed(problem));
        } else {
            self.notify(words().problem(&problem), is_serious);
        }
    }
}
