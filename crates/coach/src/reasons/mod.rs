//! The plain reason for a mistake. The engine only suggests where to look: each reason is checked on the rules,
//! as true of the click that was played and false of the better one.

mod boards;
mod lines;
mod sending;
mod wins;

use uttt_api::Reason;
use uttt_engine::Line;
use uttt_rules::{GameState, RuleSet, TileId};

use crate::tactics::after;

/// The gravest first.
const CHECKS: [fn(&Case) -> Option<Explanation>; 23] = [
    wins::gave_game,
    wins::missed_win,
    wins::allowed_win,
    boards::picked_their_line,
    boards::lost_board,
    boards::missed_board,
    sending::sent_to_board,
    sending::free_move,
    boards::gave_board,
    boards::missed_capture,
    sending::cornered,
    sending::missed_corner,
    boards::gave_next_board,
    boards::missed_next_board,
    lines::missed_block,
    lines::allowed_block,
    lines::missed_threat,
    lines::allowed_threat,
    sending::missed_waste,
    sending::allowed_waste,
    sending::allowed_keeping,
    lines::missed_fork,
    sending::missed_keeping,
];

pub(crate) struct Explanation {
    pub reason: Reason,
    pub board: TileId,
    pub shown_by: Vec<TileId>,
}

/// One of the two clicks that are compared.
struct Choice<'a> {
    click: TileId,
    line: &'a Line,
    after: GameState,
}

struct Case<'a> {
    state: &'a GameState,
    seat: u8,
    played: Choice<'a>,
    better: Choice<'a>,
}

/// Every reason that holds, the gravest first.
pub(crate) fn explanations<'a>(
    state: &'a GameState,
    played: &'a Line,
    better: &'a Line,
) -> impl Iterator<Item = Explanation> {
    let [played, better] =
        [played, better].map(|line| Choice { click: line.click, line, after: after(state, line.click) });
    let case = Case { state, seat: state.turn(), played, better };
    CHECKS.iter().filter_map(move |check| check(&case))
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

impl Choice<'_> {
    /// The answer that the engine expects.
    fn reply(&self) -> Option<TileId> {
        self.line.continuation.first().copied()
    }

    /// The click, and then `rest`.
    fn then(&self, rest: &[TileId]) -> Vec<TileId> {
        [&[self.click], rest].concat()
    }
}

impl Case<'_> {
    /// Whoever is in turn after the mistake, if that is someone else.
    fn opponent(&self) -> Option<u8> {
        let next = self.played.after.turn();
        (self.played.after.winner().is_none() && next != self.seat).then_some(next)
    }

    /// Whether a move decides where the next must be.
    fn sends(&self) -> bool {
        self.state.settings().rules() != RuleSet::Pick && self.state.settings().depth() > 1
    }
}
