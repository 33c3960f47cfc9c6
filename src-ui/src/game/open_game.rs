//! The one game that is open in the core.

use std::cell::RefCell;

use uttt_api::{Action, GameId, GameView, Reaction, Request, TableView, Verdict};
use uttt_rules::Patch;

use crate::{
    board::{GameManager, Play},
    client::{Page, Store, navigator, notices, requests, singleton},
    platform::{browser, now},
    text::t,
};

#[derive(Default)]
pub struct OpenGame {
    pub manager: Store<Option<GameManager>>,
    /// The game that the core opened last, whether or not the player was still there to see it.
    last_opened: RefCell<Option<GameId>>,
}

pub fn open_game() -> &'static OpenGame {
    singleton()
}

impl OpenGame {
    /// The game that is on screen, or that the player is just leaving.
    pub fn last_seen(&self) -> Option<GameId> {
        let is_open = self.manager.get().is_some() || requests().awaits(&Request::Close);
        if is_open { self.last_opened.borrow().clone() } else { None }
    }

    pub fn close(&self) {
        let is_ticking = |manager: &GameManager| manager.play.get().is_timed_match_of_mine();
        if self.manager.get().as_ref().is_some_and(is_ticking) {
            notices().say(t!("clock-left"));
        }
        self.manager.set(None);
        requests().send(Request::Close);
    }

    /// Gives the game up, and leaves its page unless that fails, or another game opens in its place.
    pub fn abandon(&'static self) {
        navigator().show_dialog(None);
        if requests().awaits(&Request::Abandon) {
            return;
        }
        let abandoned = self.manager.get().as_ref().map(GameManager::id);
        requests().ask(Request::Abandon, move |problem| match problem {
            Some(problem) => notices().report(&problem),
            None if abandoned.and_then(|id| self.with_id(&id)).is_some() => navigator().leave_page(),
            None => {}
        });
    }

    pub fn ask_for_hint(&self) {
        let Some(manager) = self.manager.get().clone() else { return };
        if manager.play.update(|play| std::mem::replace(&mut play.hint.is_awaited, true)) {
            return;
        }
        requests()
            .send_or_else(Request::Hint, move || manager.play.update(|play| play.hint.is_awaited = false));
    }

    pub fn on_opened(&self, game: GameView) {
        if browser::is_web_build() {
            browser::on_game_opened();
        }
        tell_browser_if_begun(&game.table);
        *self.last_opened.borrow_mut() = Some(game.id.clone());
        // The player has left, and the `Close` that goes with that closes this game too.
        let page = navigator().page();
        if requests().awaits(&Request::Close) {
            return;
        }
        // The core has taken back moves that it showed ahead of the host. The player may be in a dialog.
        if page == Page::Game
            && let Some(manager) = self.with_id(&game.id)
        {
            return manager.play.set(Play::new(game, now()));
        }
        let id = game.id.clone();
        self.manager.set(Some(GameManager::new(game, dispatch)));
        navigator().open_at(Page::Game, &id);
    }

    pub fn is_open(&self, id: &str) -> bool {
        self.with_id(id).is_some()
    }

    pub fn on_updated(&self, game: GameId, patches: &[Patch], table: TableView) {
        let Some(manager) = self.with_id(&game) else { return };
        tell_browser_if_begun(&table);
        if manager.update(patches, table).is_err() {
            requests().send_once(Request::Open { game });
        }
    }

    pub fn on_reaction(&self, game: &str, seat: u8, reaction: Reaction) {
        if let Some(manager) = self.with_id(game) {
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
}

fn tell_browser_if_begun(table: &TableView) {
    if browser::is_web_build() && table.has_started() {
        browser::on_game_begun();
    }
}

/// Sends an action of the open game to the core.
fn dispatch(manager: &GameManager, action: Action) {
    let request = Request::Dispatch { game: Some(manager.id()), action };
    let may_repeat = matches!(action, Action::Undo | Action::Redo | Action::Click { .. });
    if !may_repeat && requests().awaits(&request) {
        return;
    }
    let manager = manager.clone();
    requests().ask(request, move |problem| {
        if let Action::Click { tile_id } = action {
            manager.on_click_answered(tile_id);
        }
        if let Some(problem) = problem {
            notices().report(&problem);
        }
    });
}
