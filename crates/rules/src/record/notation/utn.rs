//! UTN: the board, a hyphen and the cell, each counted from 1, as in `1. 5-5 5-1`.

use super::{Notation, foreign::Dialect};
use crate::{TileId, record::syntax};

pub static UTN: Dialect = Dialect { notation: Notation::Utn, tile, is_mistyped };

fn tile(word: &str) -> Option<TileId> {
    let (board, cell) = word.split_once(syntax::DASHES)?;
    super::cell(index(board)?, index(cell)?)
}

fn index(digit: &str) -> Option<u8> {
    let &[digit] = digit.as_bytes() else { return None };
    digit.checked_sub(b'1')
}

fn is_mistyped(word: &str) -> bool {
    let Some((board, cell)) = word.split_once(syntax::DASHES) else { return false };
    board.len() <= 2 && cell.len() <= 2 && syntax::has_digit(word)
}
