//! A game as it is stored. A browser stores fields and variants by their places, so those never change.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use crate::StoreError;

/// The names are stored, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// Hosted, and nobody has joined.
    Lobby,
    Unfinished,
    /// Over for this device, but a peer has yet to hear so.
    Settling,
    Finished,
    Abandoned,
    /// Seen as a spectator.
    Watched,
    /// Being watched, and not ended.
    Watching,
    /// Deleted by the player, and kept out of sight until its ending is delivered.
    Deleted,
}

/// What is kept of a game besides its entries. Every write stores all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRow {
    pub id: String,
    pub network: bool,
    pub status: Status,
    pub header: Vec<u8>,
    pub pending: Option<Vec<u8>>,
    /// The metadata: what is saved beside the log.
    pub metadata: Vec<u8>,
    /// Of a finished game against one opponent: who, and 2 for a win, 1 for a draw or 0.
    pub result: Option<(String, u8)>,
    /// Whether it has an ending or a message that the player has not seen.
    pub unseen: bool,
    /// Words that lists are narrowed by, without control characters. Database version 1 has none.
    pub labels: Vec<String>,
    /// In seconds since 1970. The store reads no clock.
    pub created: i64,
    pub updated: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameWrite {
    pub row: GameRow,
    /// To append, with their numbers.
    pub entries: Vec<(u32, Vec<u8>)>,
    /// Whether this makes it the game played last. A new game always is.
    pub played: bool,
    /// Whether the stored entries are dropped first, so that `entries` start from 1.
    pub replaces_entries: bool,
}

impl GameWrite {
    /// Refuses a write that cannot follow `stored` entries. Returns how many the game will have.
    pub(crate) fn check(&self, stored: u32) -> Result<u32, StoreError> {
        if self.row.labels.iter().any(|label| label.contains(char::is_control)) {
            return Err(StoreError::Unwritable("a label has a control character".into()));
        }
        let mut length = if self.replaces_entries { 0 } else { stored };
        for &(seq, _) in &self.entries {
            if length.checked_add(1) != Some(seq) {
                return Err(StoreError::Unwritable(format!("entry {seq} cannot follow entry {length}")));
            }
            length = seq;
        }
        Ok(length)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    pub row: GameRow,
    pub entries: Vec<Vec<u8>>,
    /// Higher for a game played later. No two games share one.
    pub order: i64,
}

impl SavedGame {
    pub(crate) fn to_write(&self) -> GameWrite {
        let entries = (1..).zip(self.entries.iter().cloned()).collect();
        GameWrite { row: self.row.clone(), entries, played: true, replaces_entries: true }
    }
}
