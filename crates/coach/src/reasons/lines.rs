//! Reasons about lines in a small board that lack one mark.

use uttt_api::Reason;
use uttt_rules::{GameState, TileId};

use super::{Case, Explanation};
use crate::tactics::{after, board_taken, completes_line, small_board, threats};

/// The board in which `click` fills a cell that would have taken it for `seat`.
fn board_blocked(state: &GameState, click: TileId, seat: u8) -> Option<TileId> {
    small_board(state, click).filter(|_| completes_line(state, click, seat))
}

/// The board that `click` leaves its player one mark from taking, where they were further.
fn board_threatened(state: &GameState, click: TileId) -> Option<TileId> {
    let board = small_board(state, click)?;
    let seat = state.turn();
    (threats(state, board, seat) == 0 && threats(&after(state, click), board, seat) > 0).then_some(board)
}

pub(super) fn missed_block(case: &Case) -> Option<Explanation> {
    let opponent = case.opponent()?;
    let board = board_blocked(case.state, case.better.click, opponent)?;
    if threats(&case.better.after, board, opponent) > 0 || threats(&case.played.after, board, opponent) == 0 {
        return None;
    }
    Some(Explanation { reason: Reason::MissedBlock, board, shown_by: vec![case.better.click] })
}

pub(super) fn missed_threat(case: &Case) -> Option<Explanation> {
    let board = board_threatened(case.state, case.better.click)?;
    let played = case.played.click;
    if board_threatened(case.state, played).or(board_taken(case.state, played)).is_some() {
        return None;
    }
    Some(Explanation { reason: Reason::MissedThreat, board, shown_by: vec![case.better.click] })
}

pub(super) fn allowed_block(case: &Case) -> Option<Explanation> {
    let blocks = |state: &GameState, click: TileId| board_blocked(state, click, case.seat);
    allowed_reply(case, Reason::AllowedBlock, blocks)
}

pub(super) fn allowed_threat(case: &Case) -> Option<Explanation> {
    allowed_reply(case, Reason::AllowedThreat, board_threatened)
}

/// If the engine's reply does something to a board, and no reply to the better click does that to any.
fn allowed_reply(
    case: &Case,
    reason: Reason,
    board_of: impl Fn(&GameState, TileId) -> Option<TileId>,
) -> Option<Explanation> {
    case.opponent()?;
    let reply = case.played.reply()?;
    let board = board_of(&case.played.after, reply)?;
    let better = &case.better.after;
    if better.legal_clicks().into_iter().any(|click| board_of(better, click).is_some()) {
        return None;
    }
    Some(Explanation { reason, board, shown_by: case.played.then(&[reply]) })
}
