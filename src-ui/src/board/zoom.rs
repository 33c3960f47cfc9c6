//! Boards with more cells across than a finger can hit are shown a part at a time.

use uttt_rules::{Settings, TileId};

use super::play::{Mode, Play};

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

/// The board in play, unless the player has chosen another, or the last move is still being shown.
pub fn board_shown(play: &Play) -> TileId {
    let state = play.shown();
    let is_about_another_board =
        play.overlay.outlined.zip(play.hinted()).is_some_and(|(board, cell)| !board.contains(cell));
    let focus = if play.shows_ending() || is_about_another_board {
        TileId::ROOT
    } else if let Some(past) = &play.viewport.past {
        past.last_move().unwrap_or_default()
    } else if play.mode == Mode::ReadOnly || play.viewport.looks_back {
        play.hinted().or(state.last_move()).unwrap_or_default()
    } else {
        play.hinted().and_then(TileId::parent).unwrap_or(state.focus())
    };
    play.viewport
        .looking_at
        .or(play.viewport.lingering)
        .unwrap_or_else(|| board_around(focus, state.settings()))
}

/// The board of the last mark, if the view is about to leave it.
pub fn board_left_by_last_move(play: &Play) -> Option<TileId> {
    let settings = play.game.state.settings();
    let cell = play.game.state.last_move().filter(|tile| tile.level() == settings.depth())?;
    let board = board_around(cell, settings);
    (board != board_shown(play)).then_some(board)
}

/// Whether a tap on `tile` zooms in on it.
pub fn opens(play: &Play, tile: TileId) -> bool {
    let is_pick = play.may_move() && play.game.state.check_click(tile).is_ok();
    tile.level() <= playable_level(play.game.state.settings()) && !is_pick
}
