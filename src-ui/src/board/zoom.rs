//! Boards with more cells across than a finger can hit are shown a part at a time.

use uttt_rules::{Settings, TileId};

const MAX_CELLS_ACROSS: u32 = 9;

/// The level of the boards that are small enough to play on; 0 if the whole board is.
pub fn playable_level(settings: Settings) -> u8 {
    let fits =
        |level: &u8| u32::from(settings.size()).pow((settings.depth() - level).into()) <= MAX_CELLS_ACROSS;
    (0..settings.depth()).find(fits).unwrap_or(0)
}

/// The board to play on that holds `tile`, or `tile` itself if it is larger than that.
pub fn board_around(tile: TileId, settings: Settings) -> TileId {
    let level = playable_level(settings);
    std::iter::once(tile).chain(tile.ancestors()).find(|board| board.level() <= level).unwrap_or_default()
}
