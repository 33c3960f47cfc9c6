//! Deleting games, and bringing them back.

use std::rc::Rc;

use uttt_api::{GameId, Request};

use crate::{app::App, notices::Notices, store::Store};

/// As many as the app keeps.
const MAX_RESTORABLE: usize = 32;

pub struct Trash {
    /// The games that Undo is on offer for, the one deleted last at the end.
    pub deleted: Store<Vec<GameId>>,
    app: Rc<App>,
    notices: Rc<Notices>,
}

impl Trash {
    pub fn new(app: Rc<App>, notices: Rc<Notices>) -> Self {
        Self { deleted: Store::default(), app, notices }
    }

    pub fn delete(self: &Rc<Self>, game: GameId) {
        let request = Request::Delete { game: game.clone() };
        if self.app.awaits(&request) || self.deleted.get().contains(&game) {
            return;
        }
        let trash = self.clone();
        self.app.ask(request, move |problem| match problem {
            Some(problem) => trash.notices.report(&problem),
            None => trash.offer_undo(game),
        });
    }

    /// Brings back the game deleted last. If that fails, it can be tried again.
    pub fn undo(self: &Rc<Self>) {
        let Some(game) = self.deleted.update(Vec::pop) else { return };
        let trash = self.clone();
        self.app.ask(Request::Restore { game: game.clone() }, move |problem| {
            if let Some(problem) = problem {
                trash.notices.report(&problem);
                trash.offer_undo(game);
            }
        });
    }

    pub fn forget(&self) {
        self.deleted.update(Vec::clear);
    }

    fn offer_undo(&self, game: GameId) {
        self.deleted.update(|deleted| {
            if deleted.len() == MAX_RESTORABLE {
                deleted.remove(0);
            }
            deleted.push(game);
        });
    }
}
