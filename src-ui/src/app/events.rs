//! The pages' one way to the app. Each part keeps its own state, and the client routes between them.

mod analysis;
mod consent;
mod home;
mod import;
mod joining;
mod learning;
mod list;
mod naming;
mod open_game;
mod people;
mod replays;
mod starting;
mod trash;

use std::{cell::RefCell, ops::Deref, rc::Rc};

pub use analysis::Found;
use futures::channel::mpsc;
use gloo_events::EventListener;
pub use import::ImportStep;
pub use joining::Invitation;
pub use learning::Practice;
pub use list::{Listing, is_narrowed};
pub use replays::{Replay, Review};
pub use starting::{host_request, host_seat, ladder_game};
use uttt_api::{Action, Event, GameId, GameSummary, ImportReport, Preferences, Problem, Request, Shelf};
use yew::prelude::*;

use crate::{
    app::App,
    bridge, browser,
    manager::GameManager,
    navigator::Navigator,
    notices::Notices,
    phone,
    preferences::Echo,
    route::{Dialog, Page},
    share,
    store::{Store, use_select},
    text::words,
};

pub struct Parts {
    pub app: Rc<App>,
    pub notices: Rc<Notices>,
    pub navigator: Rc<Navigator>,
    pub preferences: Rc<Echo>,
    pub consent: Rc<consent::Consent>,
    pub naming: Rc<naming::Naming>,
    pub starting: Rc<starting::Starting>,
    pub people: people::People,
    pub home: home::Home,
    pub game: Rc<open_game::OpenGame>,
    pub joining: Rc<joining::Joining>,
    pub list: Rc<list::List>,
    pub trash: Rc<trash::Trash>,
    pub import: Rc<import::Import>,
    pub replays: Rc<replays::Replays>,
    pub analysis: Rc<analysis::Analysis>,
    pub learning: Rc<learning::Learning>,
    pub is_loaded: Store<bool>,
    /// Text that was shared to the app before the page had loaded.
    incoming: RefCell<Option<String>>,
}

#[derive(Clone)]
pub struct Client(Rc<Parts>);

impl Deref for Client {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[hook]
pub fn use_client() -> Client {
    use_context().expect("the root provides the client")
}

#[hook]
pub fn use_preferences<S, F>(select: F) -> Rc<S>
where
    S: PartialEq + 'static,
    F: Fn(&Preferences) -> S + 'static,
{
    let client = use_client();
    use_select(&client.preferences.current, select)
}

impl Parts {
    fn new(app: Rc<App>, notices: Rc<Notices>) -> Self {
        let navigator = Rc::new(Navigator::new());
        let preferences = Rc::new(Echo::new(app.clone(), notices.clone()));
        let consent = Rc::new(consent::Consent::new(preferences.clone(), navigator.clone()));
        let naming = Rc::new(naming::Naming::new(preferences.clone(), navigator.clone()));
        let starting = starting::Starting::new(app.clone(), naming.clone(), consent.clone());
        let game =
            open_game::OpenGame::new(app.clone(), navigator.clone(), notices.clone(), preferences.clone());
        Self {
            starting: Rc::new(starting),
            people: people::People::new(navigator.clone(), notices.clone()),
            home: home::Home::new(navigator.clone(), notices.clone()),
            game: Rc::new(game),
            joining: Rc::new(joining::Joining::new(app.clone(), navigator.clone(), consent.clone())),
            list: Rc::new(list::List::new(app.clone(), notices.clone())),
            trash: Rc::new(trash::Trash::new(app.clone(), notices.clone())),
            import: Rc::new(import::Import::new(app.clone(), navigator.clone(), notices.clone())),
            replays: Rc::new(replays::Replays::new(app.clone(), notices.clone())),
            analysis: Rc::new(analysis::Analysis::new(app.clone(), notices.clone())),
            learning: Rc::new(learning::Learning::new(app.clone())),
            is_loaded: Store::default(),
            incoming: RefCell::new(browser::invite()),
            app,
            notices,
            navigator,
            preferences,
            consent,
            naming,
        }
    }
}

impl Client {
    pub fn connect() -> Self {
        let (requests, outbox) = mpsc::unbounded();
        let notices = Rc::new(Notices::default());
        let client = Self(Rc::new(Parts::new(Rc::new(App::new(requests, notices.clone())), notices)));

        let listener = client.clone();
        bridge::connect(outbox, move |event| listener.on_event(event));
        let listener = client.clone();
        client.navigator.start(move |left, entered| listener.on_page_changed(left, entered));
        // On Android the shell says this, from the activity's own lifecycle.
        if !phone::is_android() {
            let app = client.app.clone();
            let on_change = move |_: &_| {
                browser::show_in_title(None);
                app.request(if bridge::document().hidden() { Request::Pause } else { Request::Resume });
            };
            EventListener::new(&bridge::document(), "visibilitychange", on_change).forget();
        }

        let learning = client.learning.clone();
        let on_return = move |_: &_| {
            if !bridge::document().hidden() {
                learning.watch();
            }
        };
        EventListener::new(&bridge::document(), "visibilitychange", on_return).forget();

        client.load();
        client
    }

    /// The inbox, the challenges and the streak come first, so that the main screen is drawn once, whole.
    pub fn load(&self) {
        self.app.request_once(Request::WatchInbox);
        self.app.request_once(Request::WatchPeople);
        self.learning.watch();
        self.app.request_once(Request::Home);
    }

    pub fn callback<E>(&self, act: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let client = self.clone();
        Callback::from(move |event| act(&client, event))
    }

    /// A callback that closes any dialog, and makes `request`.
    pub fn requests(&self, request: Request) -> Callback<MouseEvent> {
        self.callback(move |client, _| {
            client.navigator.show_dialog(None);
            client.app.request_once(request.clone());
        })
    }

    /// The same for an action in a game.
    pub fn dispatches(&self, manager: &GameManager, action: Action) -> Callback<MouseEvent> {
        let manager = manager.clone();
        self.callback(move |client, _| {
            client.navigator.show_dialog(None);
            manager.dispatch(action);
        })
    }

    /// The same for a request that may contact public nodes, which waits for the player's consent.
    pub fn requests_online(&self, request: Request) -> Callback<MouseEvent> {
        self.callback(move |client, _| {
            let (app, request) = (client.app.clone(), request.clone());
            client.consent.then(move || app.request_once(request));
        })
    }

    pub fn opens(&self, page: Page) -> Callback<MouseEvent> {
        self.callback(move |client, _| client.navigator.open(page))
    }

    pub fn shows(&self, dialog: Dialog) -> Callback<MouseEvent> {
        self.callback(move |client, _| client.navigator.show_dialog(Some(dialog)))
    }

    pub fn closes_dialog<E>(&self) -> Callback<E> {
        self.callback(|client, _| client.navigator.show_dialog(None))
    }

    fn on_event(&self, event: Event) {
        match event {
            Event::Done { id, problem } => self.app.on_done(&id, problem),
            Event::Problem { problem } if self.joining.takes(&problem) => {}
            Event::Problem { problem } => self.notices.report(&problem),
            Event::Unavailable { problem } => self.notices.set_unavailable(Some(problem)),
            Event::Home { unfinished, preferences, open } => self.on_home(unfinished, preferences, open),
            Event::Inbox { games } => self.home.on_inbox(games, self.game.last_seen().as_ref()),
            Event::People { people } => self.people.on_people(people),
            Event::Incoming { text } if *self.is_loaded.get() => self.on_incoming(text),
            Event::Incoming { text } => *self.incoming.borrow_mut() = Some(text),

            Event::Opened { game } => {
                if browser::is_in_one() {
                    browser::on_game_opened(&game.id);
                }
                self.game.on_opened(*game);
            }
            Event::Updated { game, patches, table } => self.game.on_updated(game, &patches, *table),
            Event::Reaction { game, seat, reaction } => self.game.on_reaction(&game, seat, reaction),
            Event::Hint { game, moves, verdict } => self.game.on_hint(&game, moves, &verdict),

            Event::Nearby { games } => self.joining.nearby.set(games),
            Event::Invitation { lobby: Some(lobby) } => self.joining.on_invitation(lobby),

            Event::List { list } => self.list.on_list(*list),
            Event::Results { opponents, standings } => {
                self.list.standings.set(standings);
                self.list.results.set(Some(opponents));
            }
            Event::Reading { done, total } => self.import.on_reading(done, total),
            Event::RecordsRead { preview } => self.import.on_read(*preview),
            Event::RecordsSaved { report } => self.on_imported(report),

            Event::Replay { game, clicks, clocks } => {
                self.list.prefer_shelf(if game.unfinished { Shelf::Playing } else { Shelf::Finished });
                self.analysis.is_engine_on.set(None);
                self.replays.on_replay(*game, clicks, clocks);
                self.navigator.open(Page::Replay);
            }
            Event::Reviewed { game, moves, verdict } => {
                self.replays.on_reviewed(&game, moves, verdict.chances)
            }
            Event::Coached { game, coaching } => self.replays.on_coached(&game, coaching),
            Event::Candidates { position, depth, candidates, is_last } => {
                self.analysis.found.set(Some(Found { position, depth, candidates, is_last }));
            }
            Event::Learning { learning } => self.learning.progress.set(learning),
            Event::Exercise { topic, exercise } => {
                self.learning.on_exercise(&topic, exercise.map(|boxed| *boxed))
            }

            Event::Record { text, .. } => share::share(&self.notices, text),
            Event::ConnectionReport { text } => share::copy(&self.notices, &text),

            Event::Records { text } if browser::is_in_one() => share::save(&text),
            Event::Device { needs } if browser::is_in_one() => browser::keep_screen_on(needs.screen_on),
            Event::Alert { alert } if browser::is_in_one() => {
                browser::show_in_title(Some(words().alert(&alert)))
            }
            Event::Restarted { problem } => self.on_restarted(&problem),
            _ => {}
        }
    }

    fn on_home(&self, unfinished: Option<Box<GameSummary>>, preferences: Preferences, open: Option<GameId>) {
        let last_page: Page = preferences.page.parse().unwrap_or_default();
        self.home.unfinished.set(unfinished);
        // Elsewhere the player may be typing a name, which the app would tidy under their fingers.
        if self.navigator.page() == Page::Home || !*self.is_loaded.get() {
            self.preferences.on_told(preferences);
        }
        self.notices.set_unavailable(None);
        if !self.is_loaded.update(|is_loaded| std::mem::replace(is_loaded, true)) {
            self.on_loaded(open, last_page);
        }
    }

    fn on_loaded(&self, open: Option<GameId>, last_page: Page) {
        if browser::is_in_one() {
            browser::keep_offline();
        }
        if let Some(text) = self.incoming.take() {
            self.game.close();
            return self.on_incoming(text);
        }
        if let Some(game) = open {
            return self.app.request(Request::Open { game });
        }
        let page = self.navigator.page();
        if let (true, Some(game)) = (page.shows_game(), browser::last_game()) {
            return self.open_linked(game);
        }
        if self.has_nothing_to_show(page) {
            return self.navigator.leave_page();
        }
        // After a cold start a game comes back through Continue, and Join looks around only when asked to.
        // In a browser, the address says where to be.
        let is_resumed = page == Page::Home && last_page != Page::Join && !browser::is_in_one();
        if is_resumed && !self.has_nothing_to_show(last_page) {
            self.navigator.open(last_page);
        }
    }

    /// The app has forgotten what was open and watched.
    fn on_restarted(&self, problem: &Problem) {
        self.notices.report(problem);
        self.load();
        self.list.show_again();
        self.replays.stop_review();
        self.learning.fetch();
        if self.navigator.page() == Page::Join {
            self.joining.start();
        }
        let open = self.game.manager.update(Option::take);
        if let Some(open) = open {
            self.open_linked(open.id());
        }
    }

    fn on_incoming(&self, text: String) {
        if let Some(game) = share::linked_game(&text) {
            self.open_linked(game.to_owned());
        } else if share::holds_invite(&text) {
            self.joining.open_invite(text);
        } else {
            self.import.open_with(text);
        }
    }

    /// Opens a game from outside the lists: a notification has been tapped, or the page reloaded.
    fn open_linked(&self, game: GameId) {
        if self.people.is_challenge(&game) {
            return self.navigator.open(Page::Home);
        }
        self.navigator.show_dialog(None);
        let client = self.clone();
        self.app.ask(Request::Open { game }, move |problem| {
            let Some(problem) = problem else { return };
            client.notices.report(&problem);
            if client.has_nothing_to_show(client.navigator.page()) {
                client.navigator.leave_page();
            }
        });
    }

    fn on_imported(&self, report: ImportReport) {
        if !self.import.on_saved(&report) {
            return;
        }
        let games = [report.added, report.known].concat();
        let are_all_unfinished = report.unfinished as usize == games.len();
        self.list.show_whole_shelf(if are_all_unfinished { Shelf::Playing } else { Shelf::Finished });
        if let [game] = games.as_slice() {
            self.app.request(Request::Replay { game: game.clone() });
        }
    }

    /// Such a page is reached with Forward, or by loading again.
    fn has_nothing_to_show(&self, page: Page) -> bool {
        page.shows_game() && self.game.manager.get().is_none()
            || page.is_within(Page::Replay) && self.replays.shown.get().is_none()
    }

    fn on_page_changed(&self, left: Page, entered: Page) {
        if left.shows_game() && !entered.shows_game() {
            self.game.close();
        }
        if left == Page::Join {
            self.joining.stop();
            browser::forget_invite();
        }
        if left.is_within(Page::Replay) && !entered.is_within(Page::Replay) {
            self.replays.close();
        }
        // The list lives on under a game that was opened from it, so that Back finds it as it was.
        if !left.is_within(Page::Games) || !entered.is_within(Page::Games) {
            self.list.hide();
        }
        if entered != Page::Games && entered != Page::Home {
            self.trash.forget();
        }
        if self.has_nothing_to_show(entered) {
            return self.navigator.leave_page();
        }
        if !browser::is_in_one() {
            self.preferences.remember_page(entered);
        }
        if entered == Page::Home {
            self.app.request(Request::Home);
        }
    }
}
