//! What a front end is shown of saved games.

use serde::{Deserialize, Serialize};
use uttt_rules::{GameState, Owner, TileId, TimeControl};

use crate::{GameId, Level, Outcome};

/// A saved game, for lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameSummary {
    pub id: GameId,
    pub network: bool,
    pub state: GameState,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// By seat.
    pub names: Vec<String>,
    /// By seat.
    pub computers: Vec<Option<Level>>,
    /// The one seat that this device's player has, in a network match or against the computer.
    pub my_seat: Option<u8>,
    /// Whether every seat is taken.
    pub started: bool,
    /// Whether this device has moves left to make in it.
    pub unfinished: bool,
    pub outcome: Option<Outcome>,
    /// When it was last played, in seconds since 1970.
    pub played: i64,
    /// Whether it was begun with [`crate::Request::PlayFrom`], and so counts in no results.
    #[serde(default)]
    pub from_replay: bool,
}

/// This device's two-player games against one opponent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub name: String,
    pub computer: Option<Level>,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// One person's games against other named people on this phone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// What the engine makes of a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// `None` once the game is over.
    pub best: Option<TileId>,
    /// Each seat's expected score, in thousandths.
    pub chances: Vec<u16>,
    pub proof: Option<Proof>,
}

/// A win that no reply can prevent, or a draw that neither side can better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub winner: Owner,
    /// The winner needs at most this many more clicks.
    pub moves: u32,
}
