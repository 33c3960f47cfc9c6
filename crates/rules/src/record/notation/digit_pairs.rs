//! Digit pairs: the board and then the cell, each counted from 1, as in `55 51`.

use crate::TileId;

pub fn tile(word: &str) -> Option<TileId> {
    let &[board, cell] = word.as_bytes() else { return None };
    super::cell(board.checked_sub(b'1')?, cell.checked_sub(b'1')?)
}
