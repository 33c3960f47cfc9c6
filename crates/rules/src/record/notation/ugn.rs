//! UGN: a board A to I and a cell 1 to 9, both row by row from the top left, as in `E5 E1`.

use super::{Notation, foreign::Dialect, upgn};
use crate::TileId;

/// Its moves have the shape of UPGN's, so only a replay tells the two apart.
pub static UGN: Dialect = Dialect { notation: Notation::Ugn, tile, is_mistyped: upgn::is_mistyped };

/// Its tags for the players' names, each with ours.
pub const NAME_TAGS: [(&str, &str); 2] = [("PlayerX", "X"), ("PlayerO", "O")];

fn tile(word: &str) -> Option<TileId> {
    let &[letter, digit] = word.as_bytes() else { return None };
    super::cell(letter.to_ascii_uppercase().checked_sub(b'A')?, digit.checked_sub(b'1')?)
}
