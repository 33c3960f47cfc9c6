//! Reasons about where a move sends the next player.

use uttt_api::Reason;
use uttt_rules::{GameState, TileId};

use super::{Case, Explanation, allowed_reply};
use crate::tactics::{after, board_taken, has_choice_of_boards, is_cornered, must_waste_mark};

fn sends_opponent(case: &Case) -> Option<u8> {
    if case.sends() { case.opponent() } else { None }
}

/// Only if the engine would take that board, or it would be no reason.
pub(super) fn sent_to_board(case: &Case) -> Option<Explanation> {
    sends_opponent(case)?;
    let (played, better) = (&case.played.after, &case.better.after);
    let reply = case.played.reply()?;
    let board = board_taken(played, reply).filter(|board| *board == played.focus())?;
    if better.legal_clicks().into_iter().any(|click| board_taken(better, click) == Some(board)) {
        return None;
    }
    Some(Explanation { reason: Reason::SentToBoard, board, shown_by: case.played.then(&[reply]) })
}

pub(super) fn free_move(case: &Case) -> Option<Explanation> {
    sends_opponent(case)?;
    if !has_choice_of_boards(&case.played.after) || has_choice_of_boards(&case.better.after) {
        return None;
    }
    let board = case.played.click.destination();
    Some(Explanation { reason: Reason::FreeMove, board, shown_by: vec![case.played.click] })
}

pub(super) fn cornered(case: &Case) -> Option<Explanation> {
    sends_opponent(case)?;
    let corners = |state: &GameState, reply: TileId| is_cornered(&after(state, reply));
    let reply = case.played.reply().filter(|reply| corners(&case.played.after, *reply))?;
    if case.better.after.legal_clicks().into_iter().any(|reply| corners(&case.better.after, reply)) {
        return None;
    }
    let board = after(&case.played.after, reply).focus();
    Some(Explanation { reason: Reason::Cornered, board, shown_by: case.played.then(&[reply]) })
}

pub(super) fn missed_corner(case: &Case) -> Option<Explanation> {
    sends_opponent(case)?;
    if !is_cornered(&case.better.after) || is_cornered(&case.played.after) {
        return None;
    }
    let board = case.better.after.focus();
    Some(Explanation { reason: Reason::MissedCorner, board, shown_by: vec![case.better.click] })
}

pub(super) fn missed_waste(case: &Case) -> Option<Explanation> {
    sends_opponent(case)?;
    if !must_waste_mark(&case.better.after) || must_waste_mark(&case.played.after) {
        return None;
    }
    let board = case.better.after.focus();
    Some(Explanation { reason: Reason::MissedWaste, board, shown_by: vec![case.better.click] })
}

pub(super) fn allowed_waste(case: &Case) -> Option<Explanation> {
    sends_opponent(case)?;
    let board_wasted_in = |state: &GameState, click: TileId| {
        Some(after(state, click)).filter(must_waste_mark).map(|next| next.focus())
    };
    allowed_reply(case, Reason::AllowedWaste, board_wasted_in)
}

/// The board that `click` is in, if the next player must play there too.
fn board_kept_in(state: &GameState, click: TileId) -> Option<TileId> {
    let next = after(state, click);
    click.parent().filter(|board| *board == next.focus() && next.winner().is_none())
}

pub(super) fn allowed_keeping(case: &Case) -> Option<Explanation> {
    sends_opponent(case)?;
    allowed_reply(case, Reason::AllowedKeeping, board_kept_in)
}

pub(super) fn missed_keeping(case: &Case) -> Option<Explanation> {
    sends_opponent(case)?;
    let board = board_kept_in(case.state, case.better.click)?;
    if board_kept_in(case.state, case.played.click).is_some() {
        return None;
    }
    Some(Explanation { reason: Reason::MissedKeeping, board, shown_by: vec![case.better.click] })
}
