//! What is said by post. A device has one channel for each match, and one for each opponent. Its letter
//! there replaces the one before it, so each holds all that its readers may still lack.

mod news;
mod reading;
mod writing;

use std::collections::BTreeMap;

pub use news::{News, TurnDate};
pub use reading::read;
use serde::{Deserialize, Serialize};
pub use writing::{Writer, write};

use crate::PlayerKey;
pub use crate::note::{Challenge, Note};

/// A part of a letter that only some players can read: a sealed copy for each.
pub type Private = BTreeMap<PlayerKey, String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Letter {
    News(Box<News>),
    Note(Note),
}

/// The latest news of one writer.
#[derive(Clone, Copy)]
pub struct Arrived<'a> {
    pub from: PlayerKey,
    pub news: &'a News,
    /// Whether it has not been read before.
    pub is_fresh: bool,
}

/// A letter that should be in the mailboxes, and how much that matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outgoing {
    pub letter: Letter,
    pub needs: Needs,
    pub urgency: Urgency,
}

/// The parts of a match's news that a reader is waiting for. A change in any other is not worth a write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub log: bool,
    pub seats: bool,
    pub addresses: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Only of use while this app stays open.
    IfStaying,
    /// Nobody is held up by it, as with a receipt.
    Courtesy,
    /// It must go, but the player is about to add to it.
    Soon,
    Now,
}

impl Outgoing {
    /// Whether a mailbox that holds `held` has all that matters of this.
    pub fn is_covered_by(&self, held: &Letter) -> bool {
        match (&self.letter, held) {
            (Letter::News(news), Letter::News(held)) => news.is_covered_by(held, self.needs),
            (Letter::Note(note), Letter::Note(held)) => {
                let game = |note: &Note| note.challenge.as_ref().map(|challenge| challenge.game);
                game(note) == game(held)
                    && (note.declined.is_none() || note.declined == held.declined)
                    && (note.received.is_none() || note.received == held.received)
            }
            _ => false,
        }
    }
}
