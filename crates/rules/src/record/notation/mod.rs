//! The ways of writing a game that the reader knows.

mod compass;
pub(super) mod digit_pairs;
pub(super) mod foreign;
pub(super) mod ids;
mod upgn;
mod utn;
pub(super) mod uttt_ai;

use crate::TileId;

/// How a game was written. All but `Ours` mean `standard` rules, unless a `Rules` tag says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    /// Tile ids: `44 40`.
    Ours,
    /// Tile ids with no `Rules` tag, which are legal only under `standard`.
    Standard,
    /// Board and cell, counted from 1: `55 51`.
    DigitPairs,
    /// A link: `https://www.uttt.ai/init?actions=X40O36`.
    UtttAi,
    /// `1. 5-5 5-1`
    Utn,
    /// `1. E5 D6`
    Upgn,
    /// `C/C C/NW`
    Compass,
}

impl Notation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::Standard => "standard",
            Self::DigitPairs => "digit-pairs",
            Self::UtttAi => "uttt-ai",
            Self::Utn => "utn",
            Self::Upgn => "upgn",
            Self::Compass => "compass",
        }
    }
}

/// A cell of the usual board, by its two digits.
fn cell(board: u8, cell: u8) -> Option<TileId> {
    if board > 8 || cell > 8 {
        return None;
    }
    TileId::ROOT.child(board)?.child(cell)
}
