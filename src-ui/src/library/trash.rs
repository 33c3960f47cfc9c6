//! Deleting games, and bringing them back.

use uttt_api::{GameId, Request};

use crate::client::{Store, notices, requests, singleton};

/// As many as the core keeps.
const MAX_RESTORABLE: usize = 32;

#[derive(Default)]
pub struct Trash {
    /// The games that Undo is on offer for, the one deleted last at the end.
    pub deleted: Store<Vec<GameId>>,
}

pub fn trash() -> &'static Trash {
    singleton()
}

impl Trash {
    pub fn delete(&'static self, game: GameId) {
        let request = Request::Delete { game: game.clone() };
        if requests().awaits(&request) || self.deleted.get().contains(&game) {
            return;
        }
        requests().ask(request, move |problem| match problem {
            Some(problem) => notices().report(&problem),
            None => self.offer_undo(game),
        });
    }

    /// Brings back all the games that the notice counts. Any that fails can be tried again.
    pub fn undo(&'static self) {
        for game in self.deleted.update(std::mem::take) {
            requests().send_or_else(Request::Restore { game: game.clone() }, || self.offer_undo(game));
        }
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
