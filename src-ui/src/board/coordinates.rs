//! Places as the pages name them: a letter for the column and a number for the row, counted from the top left.

use std::ops::Range;

use uttt_rules::{Settings, TileId};

/// The rows and the columns of cells that `tile` covers, from 0.
pub fn extent(tile: TileId, settings: Settings) -> (Range<u32>, Range<u32>) {
    let size = u32::from(settings.size());
    let span = size.pow((settings.depth() - tile.level()).into());
    let (mut row, mut column) = (0, 0);
    for &index in tile.digits() {
        row = row * size + u32::from(index) / size;
        column = column * size + u32::from(index) % size;
    }
    (row * span..(row + 1) * span, column * span..(column + 1) * span)
}

/// After `z` come `aa`, `ab` and so on.
pub fn column_name(column: u32) -> String {
    let letter = |index: u32| char::from(b'a' + index as u8);
    match column / 26 {
        0 => letter(column).into(),
        round => [letter(round - 1), letter(column % 26)].into_iter().collect(),
    }
}

/// A cell is like `e5`, and a board like `d4–f6`.
pub fn name(tile: TileId, settings: Settings) -> String {
    let (rows, columns) = extent(tile, settings);
    let first = format!("{}{}", column_name(columns.start), rows.start + 1);
    if rows.len() == 1 { first } else { format!("{first}–{}{}", column_name(columns.end - 1), rows.end) }
}
