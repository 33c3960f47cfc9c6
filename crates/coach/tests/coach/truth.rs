//! Every reason is replayed on the reducer, with nothing of the coach's own code.

use uttt_api::{Mistake, Reason};
use uttt_engine::tuned::{Position, Solver};
use uttt_rules::{GameState, Owner, Patch, TileId};

use crate::after;

/// Whether `seat` gets whichever of `boards` is decided first, within so many clicks of their own.
fn can_force(state: &GameState, seat: u8, boards: &[TileId], clicks: usize) -> bool {
    let owner = boards.iter().find_map(|board| state.owner(*board));
    if owner.is_some() || state.winner().is_some() {
        return owner == Some(Owner::Player(seat));
    }
    let mut next = state.legal_clicks().into_iter().map(|click| after(state, &[click]));
    if state.turn() == seat {
        clicks > 0 && next.any(|next| can_force(&next, seat, boards, clicks - 1))
    } else {
        next.all(|next| can_force(&next, seat, boards, clicks))
    }
}

/// The engine's tests check its solver, which alone is quick enough for a long win.
fn can_win(state: &GameState, seat: u8, clicks: usize) -> bool {
    match Position::of(state) {
        Some(position) if clicks > 3 => {
            let plies = 2 * clicks as u32 + u32::from(state.turn() != seat);
            Solver::new(seat.into(), u64::MAX).wins_within(&position, plies).unwrap()
        }
        _ => can_force(state, seat, &[TileId::ROOT], clicks),
    }
}

fn clicks_by(seat: u8, state: &GameState, line: &[TileId]) -> usize {
    (0..line.len()).filter(|&made| after(state, &line[..made]).turn() == seat).count()
}

/// Gives `seat` all of `board` but one cell, lets them mark it, and sees whether that wins the board around.
fn would_complete_a_line(state: &GameState, board: TileId, seat: u8) -> bool {
    let owner = Some(Owner::Player(seat));
    let mut state = state.clone();
    let cells: Vec<TileId> = state.settings().children(board).collect();
    let mut patch = Patch { focus: Some(board), turn: Some(seat), ..Patch::default() };
    patch.owners = cells.iter().map(|&cell| (cell, if cell == cells[0] { None } else { owner })).collect();
    state.apply(&patch).unwrap();
    after(&state, &cells[..1]).owner(board.parent().unwrap()) == owner
}

fn takes(state: &GameState, click: TileId) -> bool {
    let board = click.parent().unwrap();
    (state.owner(board), after(state, &[click]).owner(board)) == (None, Some(Owner::Player(state.turn())))
}

/// The cells that would take `board` for `seat`, if it were their move there.
fn taking_cells(state: &GameState, board: TileId, seat: u8) -> Vec<TileId> {
    let mut state = state.clone();
    state.apply(&Patch { focus: Some(board), turn: Some(seat), ..Patch::default() }).unwrap();
    let mut cells = if state.owner(board).is_none() { state.legal_clicks() } else { Vec::new() };
    cells.retain(|&cell| takes(&state, cell));
    cells
}

fn is_cell(state: &GameState, click: TileId) -> bool {
    click.level() == state.settings().depth()
}

fn threatens(state: &GameState, click: TileId) -> bool {
    let has_threat =
        |position: &GameState| !taking_cells(position, click.parent().unwrap(), state.turn()).is_empty();
    is_cell(state, click) && !has_threat(state) && has_threat(&after(state, &[click]))
}

fn forks(state: &GameState, click: TileId) -> bool {
    let ways = |position: &GameState| taking_cells(position, click.parent().unwrap(), state.turn()).len();
    is_cell(state, click) && ways(state) < 2 && ways(&after(state, &[click])) >= 2
}

fn keeps(state: &GameState, click: TileId) -> bool {
    let replies = after(state, &[click]).legal_clicks();
    !replies.is_empty()
        && replies.iter().all(|reply| reply.parent() == click.parent())
        && click.destination() == click.parent().unwrap()
}

fn makes_waste(state: &GameState, click: TileId) -> bool {
    let next = after(state, &[click]);
    next.winner().is_none() && next.owner(next.focus()).is_some()
}

fn blocks(state: &GameState, click: TileId, seat: u8) -> bool {
    is_cell(state, click) && taking_cells(state, click.parent().unwrap(), seat).contains(&click)
}

fn is_free(state: &GameState) -> bool {
    state.legal_clicks().iter().any(|click| click.parent() != state.legal_clicks()[0].parent())
}

fn is_cornered(state: &GameState) -> bool {
    let can_take = |state: &GameState| state.legal_clicks().into_iter().any(|click| takes(state, click));
    let mut next = state.legal_clicks().into_iter().map(|click| after(state, &[click]));
    state.winner().is_none() && !can_take(state) && next.all(|next| can_take(&next) || is_free(&next))
}

pub fn is_true(mistake: &Mistake, state: &GameState) -> bool {
    let Mistake { seat, board, ref shown_by, .. } = *mistake;
    let (played, better) = (after(state, &[mistake.played]), after(state, &mistake.better[..1]));
    let shown = after(state, shown_by);
    let other = played.turn();
    let no_reply_to_better = |does: &dyn Fn(&GameState, TileId) -> bool| {
        !better.legal_clicks().into_iter().any(|reply| does(&better, reply))
    };
    let only_played_allows = |does: &dyn Fn(&GameState, TileId) -> bool| {
        shown_by[0] == mistake.played && does(&played, shown_by[1]) && no_reply_to_better(does)
    };
    // What the line shows is forced after its first click, and not after the other one.
    let is_forced = |winner: u8, boards: &[TileId]| {
        let (first, second) = if winner == seat { (&better, &played) } else { (&played, &better) };
        let clicks = clicks_by(winner, first, &shown_by[1..]);
        let forces = |state: &GameState| match boards {
            [TileId::ROOT] => can_win(state, winner, clicks),
            _ => can_force(state, winner, boards, clicks),
        };
        after(state, &shown_by[..1]) == *first
            && shown.owner(board) == Some(Owner::Player(winner))
            && forces(first)
            && !forces(second)
    };
    let mut open = state.settings().tiles();
    open.retain(|&tile| tile.level() + 1 == state.settings().depth());
    open.retain(|&tile| played.owner(tile).or(better.owner(tile)).is_none());
    match mistake.reason.unwrap() {
        Reason::MissedWin => is_forced(seat, &[TileId::ROOT]),
        Reason::AllowedWin => shown
            .winner()
            .and_then(Owner::player)
            .is_some_and(|winner| winner != seat && is_forced(winner, &[TileId::ROOT])),
        Reason::GaveGame => {
            let wins =
                |state: &GameState, reply| after(state, &[reply]).winner() == Some(Owner::Player(other));
            other != seat && board.contains(shown_by[1]) && only_played_allows(&wins)
        }
        Reason::LostBoard => would_complete_a_line(state, board, seat) && is_forced(other, &[board]),
        Reason::GaveBoard => other != seat && is_forced(other, &[board]),
        Reason::MissedCapture => is_forced(seat, &[board]),
        Reason::GaveNextBoard => other != seat && is_forced(other, &open),
        Reason::MissedNextBoard => is_forced(seat, &open),
        Reason::MissedBoard => {
            board.contains(mistake.better[0])
                && takes(state, mistake.better[0])
                && !takes(state, mistake.played)
        }
        Reason::SentToBoard => {
            played.focus() == board
                && only_played_allows(&|state, reply| board.contains(reply) && takes(state, reply))
        }
        Reason::FreeMove => {
            is_free(&played)
                && !is_free(&better)
                && !played.legal_clicks().iter().any(|click| board.contains(*click))
        }
        Reason::Cornered => {
            shown.focus() == board && only_played_allows(&|state, reply| is_cornered(&after(state, &[reply])))
        }
        Reason::MissedCorner => better.focus() == board && is_cornered(&better) && !is_cornered(&played),
        Reason::MissedBlock => {
            blocks(state, mistake.better[0], other)
                && taking_cells(&better, board, other).is_empty()
                && !taking_cells(&played, board, other).is_empty()
        }
        Reason::AllowedBlock => {
            board.contains(shown_by[1]) && only_played_allows(&|state, reply| blocks(state, reply, seat))
        }
        Reason::MissedThreat => {
            board.contains(mistake.better[0])
                && threatens(state, mistake.better[0])
                && !threatens(state, mistake.played)
        }
        Reason::AllowedThreat => board.contains(shown_by[1]) && only_played_allows(&threatens),
        Reason::MissedWaste => {
            better.focus() == board && better.owner(board).is_some() && played.owner(played.focus()).is_none()
        }
        Reason::AllowedWaste => shown.focus() == board && only_played_allows(&makes_waste),
        Reason::AllowedKeeping => board.contains(shown_by[1]) && only_played_allows(&keeps),
        Reason::MissedKeeping => {
            board.contains(mistake.better[0])
                && keeps(state, mistake.better[0])
                && !keeps(state, mistake.played)
        }
        Reason::MissedFork => {
            board.contains(mistake.better[0])
                && forks(state, mistake.better[0])
                && !forks(state, mistake.played)
        }
        Reason::PickedTheirLine => {
            board == mistake.played
                && would_complete_a_line(state, board, other)
                && !would_complete_a_line(state, mistake.better[0], other)
        }
    }
}
