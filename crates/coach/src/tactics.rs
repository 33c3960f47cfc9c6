//! Facts about a position, found by trying clicks on the reducer.

use uttt_rules::{GameState, Owner, TileId};

pub fn after(state: &GameState, click: TileId) -> GameState {
    let mut next = state.clone();
    next.click(click).expect("only legal clicks are tried");
    next
}

/// Whether `click` ends the game in its own player's favour.
pub fn wins_at_once(state: &GameState, click: TileId) -> bool {
    after(state, click).winner() == Some(Owner::Player(state.turn()))
}

/// The small board that a click wins for its player.
pub fn board_taken(state: &GameState, click: TileId) -> Option<TileId> {
    let board = small_board(state, click).filter(|board| state.owner(*board).is_none())?;
    completes_line(state, click, state.turn()).then_some(board)
}

/// The board that `click` marks a cell of, unless that is the whole board.
pub fn small_board(state: &GameState, click: TileId) -> Option<TileId> {
    click.parent().filter(|board| *board != TileId::ROOT && click.level() == state.settings().depth())
}

/// Whether the player in turn can take a small board with their next click.
pub fn can_take_board(state: &GameState) -> bool {
    state.legal_clicks().into_iter().any(|click| board_taken(state, click).is_some())
}

/// Whether the player in turn may mark a cell in more than one board.
pub fn has_choice_of_boards(state: &GameState) -> bool {
    let clicks = state.legal_clicks();
    clicks.iter().any(|click| click.parent() != clicks[0].parent())
}

/// Whether every move of the player in turn gives the next one a board to take, or a free move.
pub fn is_cornered(state: &GameState) -> bool {
    let gives_way = |click: TileId| {
        let next = after(state, click);
        can_take_board(&next) || has_choice_of_boards(&next)
    };
    let takes_nothing = state.winner().is_none() && !can_take_board(state);
    takes_nothing && state.legal_clicks().into_iter().all(gives_way)
}

/// Whether `tile` is open, and would win the open board around it for `seat`.
pub fn completes_line(state: &GameState, tile: TileId, seat: u8) -> bool {
    let settings = state.settings();
    let (Some(parent), Some(&index)) = (tile.parent(), tile.digits().last()) else { return false };
    let size = i16::from(settings.size());
    let counts = |row: i16, column: i16| {
        let is_inside = (0..size).contains(&row) && (0..size).contains(&column);
        let owner = parent.child((row * size + column) as u8).and_then(|tile| state.owner(tile));
        let is_wild = owner == Some(Owner::Tied) && settings.rules().ties_are_wild();
        is_inside && (owner == Some(Owner::Player(seat)) || is_wild)
    };
    let (row, column) = (i16::from(index) / size, i16::from(index) % size);
    let reach =
        |down: i16, right: i16| (1..size).take_while(|n| counts(row + n * down, column + n * right)).count();
    let is_long_enough =
        |(down, right): (i16, i16)| reach(down, right) + 1 + reach(-down, -right) >= settings.line().into();
    state.owner(tile).is_none()
        && state.owner(parent).is_none()
        && [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(is_long_enough)
}

/// How many cells would each take `board` for `seat`.
pub fn threats(state: &GameState, board: TileId, seat: u8) -> usize {
    state.settings().children(board).filter(|&cell| completes_line(state, cell, seat)).count()
}

/// Whether the player in turn must play in a board that is decided, where under `classic` a mark gains nothing.
pub fn must_waste_mark(state: &GameState) -> bool {
    state.owner(state.focus()).is_some() && state.winner().is_none()
}
