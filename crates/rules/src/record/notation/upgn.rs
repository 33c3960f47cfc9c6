//! UPGN: a column A to I and a row 1 to 9 of the whole grid, with row 1 at the bottom, as in `1. E5 D6`.

use super::{Notation, foreign::Dialect};
use crate::TileId;

pub static UPGN: Dialect = Dialect { notation: Notation::Upgn, tile, is_mistyped };

fn tile(word: &str) -> Option<TileId> {
    let &[letter, digit @ b'1'..=b'9'] = word.as_bytes() else { return None };
    let letter @ b'A'..=b'I' = letter.to_ascii_uppercase() else { return None };
    let (column, row) = (letter - b'A', b'9' - digit);
    super::cell(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3)
}

pub fn is_mistyped(word: &str) -> bool {
    let letters = word.bytes().filter(u8::is_ascii_alphabetic).count();
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let is_two_columns =
        matches!(word.as_bytes(), [b'A'..=b'I', b'A'..=b'I']) && !["GG", "AI"].contains(&word);
    word.len() <= 3 && letters == 1 && digits > 0 || is_two_columns
}
