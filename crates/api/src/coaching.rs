//! What the coach says of a game, and the engine of a position.

use serde::{Deserialize, Serialize};
use uttt_rules::TileId;

use crate::Proof;

/// A game's review. It is saved with the game in this form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Coaching {
    /// Each seat's expected score in thousandths, before each click and after the last.
    pub chances: Vec<Vec<u16>>,
    /// By seat, from 0 to 100. `None` for one that never had a choice.
    pub accuracy: Vec<Option<u8>>,
    /// In playing order.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mistake {
    /// The number of clicks before it.
    pub moves: u32,
    pub seat: u8,
    pub played: TileId,
    pub grade: Grade,
    /// The best click, and what is expected after it.
    pub better: Vec<TileId>,
    /// Every click that is nearly as good as that one.
    pub good: Vec<TileId>,
    /// `None` if no plain reason is true of it.
    pub reason: Option<Reason>,
    /// The board that the reason is about. For a missed win, that is the whole board.
    pub board: TileId,
    /// Clicks that show the reason, from the position before the mistake.
    pub shown_by: Vec<TileId>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Grade {
    #[default]
    Inaccuracy,
    Mistake,
    Blunder,
}

/// Each is true of the click that was played, and not of the better one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Reason {
    /// The better click forces a win, in as many of the player's clicks as `shown_by` has.
    MissedWin,
    /// The next player can win the game at once, in the board.
    GaveGame,
    /// The next player can now force the taking of a board that the player needed for a line.
    LostBoard,
    /// The better click takes the board, and this one takes none.
    MissedBoard,
    /// It sends the next player to the board, which they can take.
    SentToBoard,
    /// It sends the next player to a board that cannot be played in.
    FreeMove,
}

/// One of the best clicks in a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Candidate {
    pub click: TileId,
    /// The expected score of the player in turn, in thousandths.
    pub chance: u16,
    pub proof: Option<Proof>,
}
