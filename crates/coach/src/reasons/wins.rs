//! Reasons about the end of the game.

use uttt_api::Reason;
use uttt_engine::tuned::{Position, Solver};
use uttt_rules::{GameState, Owner, TileId};

use super::{Case, Explanation};
use crate::{capture::Capture, tactics::wins_at_once};

/// A longer win cannot be followed on the board.
const LONGEST_WIN: u32 = 8;
const SOLVER_WORK: u64 = 300_000;

pub(super) fn gave_game(case: &Case) -> Option<Explanation> {
    let opponent = case.opponent()?;
    let winning =
        |state: &GameState| state.legal_clicks().into_iter().find(|&click| wins_at_once(state, click));
    let reply = winning(&case.played.after)?;
    if case.better.after.turn() == opponent && winning(&case.better.after).is_some() {
        return None;
    }
    if case.better.after.winner() == Some(Owner::Player(case.seat)) {
        // The win that was missed is the plainer reason.
        return None;
    }
    Some(Explanation {
        reason: Reason::GaveGame,
        board: reply.parent()?,
        shown_by: case.played.then(&[reply]),
    })
}

pub(super) fn missed_win(case: &Case) -> Option<Explanation> {
    let moves = case.better.line.proof.filter(|proof| proof.winner == Owner::Player(case.seat))?.moves;
    let further = moves.min(LONGEST_WIN).checked_sub(1)?;
    let rest = win_only_after(&case.better.after, &case.played.after, case.seat, further)?;
    Some(Explanation { reason: Reason::MissedWin, board: TileId::ROOT, shown_by: case.better.then(&rest) })
}

pub(super) fn allowed_win(case: &Case) -> Option<Explanation> {
    let proof = case.played.line.proof?;
    let winner = proof.winner.player().filter(|winner| *winner != case.seat)?;
    let moves = proof.moves.min(LONGEST_WIN);
    let rest = win_only_after(&case.played.after, &case.better.after, winner, moves)?;
    Some(Explanation { reason: Reason::AllowedWin, board: TileId::ROOT, shown_by: case.played.then(&rest) })
}

/// How `seat` wins from `won` in at most `moves` of their own, if they have no win so quick from `other`.
fn win_only_after(won: &GameState, other: &GameState, seat: u8, moves: u32) -> Option<Vec<TileId>> {
    if let Some((won, other)) = Position::of(won).zip(Position::of(other)) {
        return solved_win(&won, &other, seat, moves);
    }
    let (clicks, rest) = Capture::new(seat, &[TileId::ROOT]).quickest(won, moves).ok()??;
    let wins_anyway = Capture::new(seat, &[TileId::ROOT]).is_forced(other, clicks).ok()?;
    (!wins_anyway).then_some(rest)
}

fn solved_win(won: &Position, other: &Position, seat: u8, moves: u32) -> Option<Vec<TileId>> {
    let is_in_turn = won.turn() == usize::from(seat);
    // Under `classic`, the last ply may be the loser's own.
    let plies_for = |moves: u32| 2 * moves + u32::from(!is_in_turn);
    let mut solver = Solver::new(seat.into(), SOLVER_WORK);
    let mut plies = solver.shortest_win(won, plies_for(moves)).ok()??;
    let moves = if is_in_turn { plies.div_ceil(2) } else { plies / 2 };
    if solver.wins_within(other, plies_for(moves)).ok()? {
        return None;
    }
    let mut position = *won;
    let mut clicks = Vec::new();
    while !position.is_over() {
        let step = if position.turn() == usize::from(seat) {
            *solver.winning_moves(&position, plies).ok()?.first()?
        } else {
            solver.longest_defence(&position, plies).ok()??
        };
        clicks.push(step.tile()?);
        position = position.after(step);
        plies -= 1;
    }
    Some(clicks)
}
