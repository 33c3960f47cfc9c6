//! Reasons about lines in a small board that lack one mark.

use uttt_api::Reason;
use uttt_rules::{GameState, TileId};

use super::{Case, Explanation, allowed_reply};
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

/// The board in which `click` gives its player two cells that would each take it, where they had fewer.
fn board_forked(state: &GameState, click: TileId) -> Option<TileId> {
    let board = small_board(state, click)?;
    let seat = state.turn();
    (threats(state, board, seat) < 2 && threats(&after(state, click), board, seat) >= 2).then_some(board)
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

pub(super) fn missed_fork(case: &Case) -> Option<Explanation> {
    let board = board_forked(case.state, case.better.click)?;
    let played = case.played.click;
    if board_forked(case.state, played).or(board_taken(case.state, played)).is_some() {
        return None;
    }
    Some(Explanation { reason: Reason::MissedFork, board, shown_by: vec![case.better.click] })
}

pub(super) fn allowed_block(case: &Case) -> Option<Explanation> {
    let blocks = |state: &GameState, click: TileId| board_blocked(state, click, case.seat);
    allowed_reply(case, Reason::AllowedBlock, blocks)
}

pub(super) fn allowed_threat(case: &Case) -> Option<Explanation> {
    allowed_reply(case, Reason::AllowedThreat, board_threatened)
}
