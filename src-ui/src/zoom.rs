//! Boards with more cells across than a finger can hit are shown a part at a time.

use uttt_rules::{Settings, TileId};

use crate::play::Play;

const MAX_CELLS_ACROSS: u32 = 9;

/// The level of the boards that are small enough to play on; 0 if the whole board is.
pub fn playable_level(settings: Settings) -> u8 {
    let fits =
        |level: &u8| u32::from(settings.size()).pow((settings.depth() - level).into()) <= MAX_CELLS_ACROSS;
    (0..settings.depth()).find(fits).unwrap_or(0)
}

/// The board in play, unless the player has chosen another.
pub fn board_shown(play: &Play) -> TileId {
    let state = &play.game.state;
    let focus = if play.is_read_only {
        play.hint.or(state.last_move()).filter(|_| play.game.table.outcome.is_none()).unwrap_or_default()
    } else if play.game.table.outcome.is_some() {
        TileId::ROOT
    } else {
        play.hint.and_then(TileId::parent).unwrap_or(state.focus())
    };
    let level = playable_level(state.settings());
    let in_play = std::iter::once(focus).chain(focus.ancestors()).find(|board| board.level() <= level);
    play.looking_at.or(in_play).unwrap_or_default()
}

/// Whether a tap on `tile` zooms in on it.
pub fn opens(play: &Play, tile: TileId) -> bool {
    let is_pick = play.game.is_my_turn() && play.game.state.check_click(tile).is_ok();
    tile.level() <= playable_level(play.game.state.settings()) && !is_pick
}
