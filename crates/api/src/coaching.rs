//! What the coach says of a game, and the engine of a position.

use serde::{Deserialize, Serialize};
use uttt_rules::TileId;

use crate::{Proof, Theme};

/// It rises when the coach's judgement has changed so much that earlier reviews should be made again.
pub const COACH_EDITION: u8 = 1;

/// A game keeps at most this many variations, with this many clicks in all.
pub const MOST_VARIATIONS: usize = 200;
pub const MOST_VARIATION_CLICKS: usize = 20_000;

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
    /// The [`COACH_EDITION`] that made it.
    pub edition: u8,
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
    /// Another player can now force a win, in as many of their clicks as `shown_by` has.
    AllowedWin,
    /// The next player can now force the taking of the board.
    GaveBoard,
    /// The better click forces the taking of the board.
    MissedCapture,
    /// The next player can now force that the next board to be decided is theirs. In `shown_by`, that is the board.
    GaveNextBoard,
    /// The better click forces the same for the player.
    MissedNextBoard,
    /// The better click blocks the next player's only line in the board.
    MissedBlock,
    /// The reply sends the player to the board, where every move gives away a board or a free move.
    Cornered,
    /// The better click does that to the next player.
    MissedCorner,
    /// The reply blocks a line of the player's in the board.
    AllowedBlock,
    /// The better click leaves the player one mark from taking the board, and this one from taking none.
    MissedThreat,
    /// The reply leaves the next player one mark from taking the board.
    AllowedThreat,
    /// The better click sends the next player to the board, which is decided already.
    MissedWaste,
    /// The reply does that to the player.
    AllowedWaste,
    /// The reply is in the board, and sends the player to that same board.
    AllowedKeeping,
    /// The better click does that to the next player.
    MissedKeeping,
    /// The better click gives the player a second cell that would take the board, and this one does so in none.
    MissedFork,
    /// It picks the board, in which a tie completes the next player's line.
    PickedTheirLine,
}

impl Reason {
    /// The puzzles that teach not to make such a mistake.
    pub fn theme(self) -> Theme {
        match self {
            Self::MissedWin => Theme::Win,
            Self::MissedBoard
            | Self::MissedCapture
            | Self::MissedNextBoard
            | Self::MissedThreat
            | Self::MissedFork => Theme::TakeBoard,
            Self::GaveGame
            | Self::AllowedWin
            | Self::LostBoard
            | Self::GaveBoard
            | Self::GaveNextBoard
            | Self::MissedBlock => Theme::Defend,
            Self::FreeMove => Theme::FreeMove,
            Self::SentToBoard
            | Self::Cornered
            | Self::MissedCorner
            | Self::AllowedBlock
            | Self::AllowedThreat
            | Self::MissedWaste
            | Self::AllowedWaste
            | Self::AllowedKeeping
            | Self::MissedKeeping
            | Self::PickedTheirLine => Theme::Sending,
        }
    }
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
