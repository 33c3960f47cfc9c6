//! The one game that is open in the app.

use std::{cell::RefCell, rc::Rc};

use uttt_api::{Action, GameId, GameView, Reaction, Request, TableView, Verdict};
use uttt_rules::Patch;

use crate::{
    app::App, manager::GameManager, navigator::Navigator, notices::Notices, play::Play, preferences::Echo,
    route::Page, store::Store, text::t,
};

pub struct OpenGame {
    pub manager: Store<Option<GameManager>>,
    /// The game that the app opened last, whether or not the player was still there to see it.
    last_opened: RefCell<Option<GameId>>,
    app: Rc<App>,
    navigator: Rc<Navigator>,
    notices: Rc<Notices>,
    preferences: Rc<Echo>,
}

impl OpenGame {
    pub fn new(app: Rc<App>, navigator: Rc<Navigator>, notices: Rc<Notices>, preferences: Rc<Echo>) -> Self {
        let (manager, last_opened) = Default::default();
        Self { manager, last_opened, app, navigator, notices, preferences }
    }

    /// The game that is on screen, or that the player is just leaving.
    pub fn last_seen(&self) -> Option<GameId> {
        let is_open = self.manager.get().is_some() || self.app.awaits(&Request::Close);
        if is_open { self.last_opened.borrow().clone() } else { None }
    }

    pub fn close(&self) {
        let is_ticking = |manager: &GameManager| manager.play.get().is_timed_match_of_mine();
        if self.manager.get().as_ref().is_some_and(is_ticking) {
            self.notices.say(t!("clock-left"));
        }
        self.manager.set(None);
        self.app.request(Request::Close);
    }

    /// Gives the game up, and leaves its page unless that fails, or another game opens in its place.
    pub fn abandon(self: &Rc<Self>) {
        self.navigator.show_dialog(None);
        if self.app.awaits(&Request::Abandon) {
            return;
        }
        let (open, abandoned) = (self.clone(), self.manager.get().as_ref().map(GameManager::id));
        self.app.ask(Request::Abandon, move |problem| match problem {
            Some(problem) => open.notices.report(&problem),
            None if abandoned.and_then(|id| open.with_id(&id)).is_some() => open.navigator.leave_page(),
            None => {}
        });
    }

    pub fn ask_for_hint(&self) {
        let Some(manager) = self.manager.get().clone() else { return };
        if manager.play.update(|play| std::mem::replace(&mut play.awaits_hint, true)) {
            return;
        }
        let notices = self.notices.clone();
        self.app.ask(Request::Hint, move |problem| {
            if let Some(problem) = problem {
                manager.play.update(|play| play.awaits_hint = false);
                notices.report(&problem);
            }
        });
    }

    pub fn on_opened(self: &Rc<Self>, game: GameView) {
        *self.last_opened.borrow_mut() = Some(game.id.clone());
        // The player has left, or is leaving, and the `Close` that goes with that closes this game too.
        let page = self.navigator.destination().page;
        let is_leaving = self.navigator.page().shows_game() && !page.shows_game();
        if is_leaving || self.app.awaits(&Request::Close) {
            return;
        }
        // The app has taken back moves that it showed ahead of the host. The player may be in a dialog.
        if page.shows_game()
            && let Some(manager) = self.with_id(&game.id)
        {
            return manager.play.set(Play::new(game, crate::clocks::now()));
        }
        let open = self.clone();
        let dispatch = move |manager: &GameManager, action| open.dispatch(manager, action);
        let manager = GameManager::new(game, self.preferences.clone(), self.notices.clone(), dispatch);
        self.manager.set(Some(manager));
        self.navigator.open(if page.is_within(Page::Games) {
            Page::SavedGame
        } else if page.is_within(Page::Learn) {
            Page::LadderGame
        } else {
            Page::Game
        });
    }

    pub fn on_updated(&self, game: GameId, patches: &[Patch], table: TableView) {
        let Some(manager) = self.with_id(&game) else { return };
        if manager.follow(patches, table).is_err() {
            self.app.request_once(Request::Open { game });
        }
    }

    pub fn on_reaction(&self, game: &str, seat: u8, reaction: Reaction) {
        let is_muted = self.preferences.current.get().mute_reactions;
        if !is_muted && let Some(manager) = self.with_id(game) {
            manager.show_reaction(seat, reaction);
        }
    }

    pub fn on_hint(&self, game: &str, moves: u32, verdict: &Verdict) {
        if let Some(manager) = self.with_id(game) {
            manager.show_hint(moves, verdict);
        }
    }

    fn with_id(&self, id: &str) -> Option<GameManager> {
        self.manager.get().clone().filter(|manager| manager.play.get().game.id == id)
    }

    fn dispatch(&self, manager: &GameManager, action: Action) {
        let request = Request::Dispatch { game: Some(manager.id()), action };
        let may_repeat = matches!(action, Action::Undo | Action::Redo | Action::Click { .. });
        if !may_repeat && self.app.awaits(&request) {
            return;
        }
        let (manager, notices) = (manager.clone(), self.notices.clone());
        self.app.ask(request, move |problem| {
            if let Action::Click { tile_id } = action {
                manager.on_click_answered(tile_id);
            }
            if let Some(problem) = problem {
                notices.report(&problem);
            }
        });
    }
}
