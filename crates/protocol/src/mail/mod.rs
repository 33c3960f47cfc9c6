//! What is said by post. A device has one channel for each match, and one for each opponent. Its letter
//! there replaces the one before it, so each holds all that its readers may still lack.

mod catching_up;
mod news;
mod reading;
mod writing;

pub use catching_up::{OwnLetters, catch_up};
pub use news::{News, TurnDate};
pub use reading::read;
use serde::{Deserialize, Serialize};
use uttt_sorted::SortedMap;
pub use writing::{Writer, write};

pub use crate::note::{Challenge, Note};
use crate::{PlayerKey, messages::PostedBatch};

/// A part of a letter that only some players can read: a sealed copy for each.
pub type Private = SortedMap<PlayerKey, String>;

/// A private part that is too long to copy. It is encrypted once, and only its key is sealed for each reader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrivateOnce {
    pub keys: Private,
    pub content: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Letter {
    News(Box<News>),
    Note(Note),
}

impl Letter {
    pub fn messages(&self) -> Option<&PostedBatch> {
        match self {
            Self::News(news) => news.messages.as_ref(),
            Self::Note(_) => None,
        }
    }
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
    /// Of all but its messages and their receipts.
    pub urgency: Urgency,
}

/// The parts of a match's news that a reader is waiting for. A change in any other is not worth a write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub log: bool,
    /// Only a copy of either player that is behind needs this alone.
    pub head: bool,
    pub seats: bool,
    pub addresses: bool,
    /// With how urgent they are.
    pub messages: Option<Urgency>,
    pub message_receipts: bool,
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
        self.urgency_beyond(Some(held)).is_none()
    }

    /// That of its most urgent part.
    pub fn greatest_urgency(&self) -> Urgency {
        self.urgency_beyond(None).unwrap_or(self.urgency)
    }

    /// That of the most urgent part that `held` lacks, if it lacks any.
    pub fn urgency_beyond(&self, held: Option<&Letter>) -> Option<Urgency> {
        self.game_urgency_beyond(held).max(self.message_urgency_beyond(held))
    }

    /// Whether all that is urgent in it, and is not in `held`, is messages.
    pub fn is_only_for_messages(&self, held: Option<&Letter>) -> bool {
        self.message_urgency_beyond(held) >= Some(Urgency::Soon)
            && self.game_urgency_beyond(held) < Some(Urgency::Soon)
    }

    fn game_urgency_beyond(&self, held: Option<&Letter>) -> Option<Urgency> {
        if held.is_some_and(|held| self.is_game_covered_by(held)) { None } else { Some(self.urgency) }
    }

    fn message_urgency_beyond(&self, held: Option<&Letter>) -> Option<Urgency> {
        let own = self.letter.messages()?;
        let held = held.and_then(Letter::messages);
        if self.needs.messages.is_some() && !held.is_some_and(|held| held.has_messages_of(own)) {
            return self.needs.messages;
        }
        let lacks_receipts =
            self.needs.message_receipts && !held.is_some_and(|held| held.has_receipts_of(own));
        lacks_receipts.then_some(Urgency::Courtesy)
    }

    fn is_game_covered_by(&self, held: &Letter) -> bool {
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
