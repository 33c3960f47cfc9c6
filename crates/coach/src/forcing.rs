//! What a player can force in a few clicks, by trying them all on the reducer.

use uttt_rules::{GameState, Owner, TileId};

pub(crate) fn after(state: &GameState, click: TileId) -> GameState {
    let mut next = state.clone();
    next.click(click).expect("only legal clicks are tried");
    next
}

/// Whether `click` ends the game in its own player's favour.
pub(crate) fn wins_at_once(state: &GameState, click: TileId) -> bool {
    after(state, click).winner() == Some(Owner::Player(state.turn()))
}

/// A way for `seat` to take `board` within `clicks` of their own, against the longest defence that was tried.
/// `None` if the others can prevent it.
pub(crate) fn way_to_take(state: &GameState, seat: u8, board: TileId, clicks: u32) -> Option<Vec<TileId>> {
    if let Some(owner) = state.owner(board) {
        return (owner == Owner::Player(seat)).then(Vec::new);
    }
    if clicks == 0 {
        return None;
    }
    let through = |click: TileId, clicks: u32| {
        Some([vec![click], way_to_take(&after(state, click), seat, board, clicks)?].concat())
    };
    let options = state.legal_clicks().into_iter();
    if state.turn() == seat {
        let useful = options.filter(|click| clicks > 1 || board.contains(*click));
        useful.filter_map(|click| through(click, clicks - 1)).min_by_key(Vec::len)
    } else {
        let ways: Option<Vec<_>> = options.map(|click| through(click, clicks)).collect();
        ways?.into_iter().max_by_key(Vec::len)
    }
}
