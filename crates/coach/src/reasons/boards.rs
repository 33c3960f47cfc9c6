//! Reasons about who gets a small board.

use uttt_api::Reason;
use uttt_rules::{GameState, TileId};

use super::{Case, Choice, Explanation};
use crate::{
    capture::Capture,
    tactics::{after, board_taken, completes_line},
};

/// A capture that takes more clicks of one player cannot be followed on the board.
const LONGEST_CAPTURE: u32 = 6;

pub(super) fn lost_board(case: &Case) -> Option<Explanation> {
    let settings = case.state.settings();
    let small_boards = settings.tiles().into_iter().filter(|tile| tile.level() + 1 == settings.depth());
    let needed = small_boards.filter(|board| completes_line(case.state, *board, case.seat));
    let (board, way) = capture_only_after(&case.played, &case.better, case.opponent()?, needed)?;
    Some(Explanation { reason: Reason::LostBoard, board, shown_by: case.played.then(&way) })
}

pub(super) fn gave_board(case: &Case) -> Option<Explanation> {
    let opponent = case.opponent()?;
    let expected = boards_expected(case, &case.played, opponent);
    let (board, way) = capture_only_after(&case.played, &case.better, opponent, expected)?;
    Some(Explanation { reason: Reason::GaveBoard, board, shown_by: case.played.then(&way) })
}

pub(super) fn missed_board(case: &Case) -> Option<Explanation> {
    if board_taken(case.state, case.played.click).is_some() {
        return None;
    }
    let board = board_taken(case.state, case.better.click)?;
    Some(Explanation { reason: Reason::MissedBoard, board, shown_by: vec![case.better.click] })
}

pub(super) fn missed_capture(case: &Case) -> Option<Explanation> {
    let expected = boards_expected(case, &case.better, case.seat);
    let (board, way) = capture_only_after(&case.better, &case.played, case.seat, expected)?;
    Some(Explanation { reason: Reason::MissedCapture, board, shown_by: case.better.then(&way) })
}

pub(super) fn gave_next_board(case: &Case) -> Option<Explanation> {
    next_board(case, &case.played, &case.better, case.opponent()?, Reason::GaveNextBoard)
}

pub(super) fn missed_next_board(case: &Case) -> Option<Explanation> {
    next_board(case, &case.better, &case.played, case.seat, Reason::MissedNextBoard)
}

/// Where `seat` can force no one board, but leaves the other only the choice of which to give up.
fn next_board(case: &Case, choice: &Choice, other: &Choice, seat: u8, reason: Reason) -> Option<Explanation> {
    let mut open = case.state.settings().tiles();
    open.retain(|&board| [choice, other].iter().all(|choice| is_open_small_board(&choice.after, board)));
    let way = way_only_after(choice, other, seat, &open)?;
    Some(Explanation { reason, board: way.last()?.parent()?, shown_by: choice.then(&way) })
}

/// Under `pick`, a board that is picked is tied unless someone slips.
pub(super) fn picked_their_line(case: &Case) -> Option<Explanation> {
    let opponent = case.opponent()?;
    let is_theirs = |board: TileId| completes_line(case.state, board, opponent);
    let board = case.played.click;
    if !case.state.is_picking() || !is_theirs(board) || is_theirs(case.better.click) {
        return None;
    }
    Some(Explanation { reason: Reason::PickedTheirLine, board, shown_by: vec![board] })
}

/// The small boards that `seat` takes in the engine's line. Any other that they could force would be no reason.
fn boards_expected(case: &Case, choice: &Choice, seat: u8) -> Vec<TileId> {
    let mut state = case.state.clone();
    let mut boards = Vec::new();
    for click in choice.then(&choice.line.continuation) {
        if state.turn() == seat {
            boards.extend(board_taken(&state, click));
        }
        state = after(&state, click);
    }
    // A playout's line is short, but under `pick` only one board is in play.
    if !case.sends() {
        boards.extend(Some(choice.after.focus()).filter(|board| is_open_small_board(&choice.after, *board)));
    }
    boards
}

fn is_open_small_board(state: &GameState, board: TileId) -> bool {
    board != TileId::ROOT && board.level() + 1 == state.settings().depth() && state.owner(board).is_none()
}

/// The first of `boards` that `seat` can force after one choice, with the way to it. After the `other`, one more
/// click must not be enough.
fn capture_only_after(
    choice: &Choice,
    other: &Choice,
    seat: u8,
    boards: impl IntoIterator<Item = TileId>,
) -> Option<(TileId, Vec<TileId>)> {
    boards.into_iter().find_map(|board| Some((board, way_only_after(choice, other, seat, &[board])?)))
}

fn way_only_after(choice: &Choice, other: &Choice, seat: u8, boards: &[TileId]) -> Option<Vec<TileId>> {
    let (clicks, way) = Capture::new(seat, boards).quickest(&choice.after, LONGEST_CAPTURE).ok()??;
    let is_forced_anyway = Capture::new(seat, boards).is_forced(&other.after, clicks + 1).ok()?;
    (!is_forced_anyway).then_some(way)
}
