//! Compass notation: the board, a slash and the cell, each as a point of the compass, as in `1 X C/NW`.

use super::{Notation, foreign::Dialect};
use crate::TileId;

pub static COMPASS: Dialect = Dialect { notation: Notation::Compass, tile, is_mistyped };

pub const POINTS: [&str; 9] = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"];

fn tile(word: &str) -> Option<TileId> {
    let (board, cell) = word.split_once('/')?;
    super::cell(index(board)?, index(cell)?)
}

fn index(point: &str) -> Option<u8> {
    (0..).zip(POINTS).find(|(_, known)| known.eq_ignore_ascii_case(point)).map(|(index, _)| index)
}

fn is_mistyped(word: &str) -> bool {
    let Some((board, cell)) = word.split_once(['/', '\\', '-']) else { return lacks_slash(word) };
    board.len() <= 3 && cell.len() <= 3 && (index(board).is_some() || index(cell).is_some())
}

fn lacks_slash(word: &str) -> bool {
    let is_point = |text: &str| POINTS.contains(&text);
    !is_point(word) && POINTS.iter().any(|board| word.strip_prefix(board).is_some_and(is_point))
}
