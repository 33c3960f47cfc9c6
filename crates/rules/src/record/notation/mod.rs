//! The ways of writing a game that the reader knows.

mod compass;
pub(super) mod digit_pairs;
pub(super) mod foreign;
pub(super) mod ids;
pub(super) mod ugn;
pub(super) mod upgn;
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
    /// `E5 E1`
    Ugn,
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
            Self::Ugn => "ugn",
            Self::Compass => "compass",
        }
    }

    /// The centre cell, as an example of a move.
    pub fn example(self) -> &'static str {
        match self {
            Self::Ours | Self::Standard => "44",
            Self::DigitPairs => "55",
            Self::UtttAi => "X40",
            Self::Utn => "5-5",
            Self::Upgn | Self::Ugn => "E5",
            Self::Compass => "C/C",
        }
    }

    /// What this notation calls a board. Where it names only cells, this is the board's first and last.
    pub fn board_name(self, board: TileId) -> String {
        let &[index @ 0..9] = board.digits() else { return board.to_string() };
        let letter = |index: u8| char::from(b'A' + index);
        match self {
            Self::Ours | Self::Standard => board.to_string(),
            Self::DigitPairs | Self::Utn => (index + 1).to_string(),
            Self::UtttAi => format!("{}–{}", index * 9, index * 9 + 8),
            Self::Upgn => {
                let (left, bottom) = (index % 3 * 3, 7 - index / 3 * 3);
                format!("{}{bottom}–{}{}", letter(left), letter(left + 2), bottom + 2)
            }
            Self::Ugn => letter(index).to_string(),
            Self::Compass => compass::POINTS[usize::from(index)].to_owned(),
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
