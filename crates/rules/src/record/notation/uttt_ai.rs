//! uttt.ai links: each move is its mark, then nine times the board plus the cell.

use crate::TileId;

const LINK: &str = "https://www.uttt.ai/init?actions=";

/// The link to a `standard` game on the usual board that X opened.
pub fn link(moves: &[TileId]) -> String {
    let mut link = LINK.to_owned();
    for (tile, mark) in moves.iter().zip(['X', 'O'].into_iter().cycle()) {
        let index = tile.digits().iter().fold(0, |index, &digit| index * 9 + usize::from(digit));
        link.push(mark);
        link.push_str(&index.to_string());
    }
    link
}
