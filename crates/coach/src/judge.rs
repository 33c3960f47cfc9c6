//! The verdict on an answer that an exercise does not list as right.

use std::{sync::atomic::AtomicBool, time::Duration};

use uttt_api::{Exercise, Judgement};
use uttt_engine::{
    Engine, Limits, Wanted,
    tuned::{Position, Solver},
};
use uttt_rules::{GameState, Owner, Record, TileId};

use crate::{
    comparison::{Comparison, INACCURATE},
    reasons::explanations,
    tactics::{after, board_taken, wins_at_once},
};

/// Each effort, with the loss at which the answer is refused without more thought.
const LOOKS: [(Duration, f32); 3] = [
    (Duration::from_millis(150), 0.4),
    (Duration::from_millis(600), 0.2),
    (Duration::from_millis(1500), INACCURATE),
];
/// However slow the device, the player waits no longer than this for one look.
const LONGEST_LOOK: Duration = Duration::from_secs(2);
/// The reply, the player's best try, and the answer to that.
const REFUTATION: usize = 3;
const SOLVER_WORK: u64 = 2_000_000;

/// `answer` has the right clicks so far, with their replies, and then the one to judge. `None` if those are not legal.
pub fn judge(
    engine: &mut Engine,
    exercise: &Exercise,
    answer: &[TileId],
    stop: &AtomicBool,
) -> Option<Judgement> {
    let (&click, made) = answer.split_last()?;
    let moves = [&exercise.clicks, made].concat();
    let state = Record { settings: exercise.settings, tags: Vec::new(), moves }.replay().ok()?;
    state.check_click(click).ok()?;
    if exercise.lines.iter().any(|line| line.starts_with(answer)) {
        return Some(right());
    }
    let next = after(&state, click);
    let refutation = match (exercise.win_in, &exercise.lesson) {
        (Some(win_in), _) => {
            let moves_left = u32::from(win_in).saturating_sub(answer.len().div_ceil(2) as u32);
            escape(engine, &next, state.turn(), moves_left, stop).into_iter().collect()
        }
        (None, Some(_)) => plain_reply(engine, &next, stop).into_iter().collect(),
        (None, None) if exercise.rules_out(click) => {
            let found = Comparison::of(engine, &state, click, look(LOOKS[0].0, &state), stop);
            return Some(found.map(|found| refuted(&state, found)).unwrap_or_default());
        }
        (None, None) => return Some(by_search(engine, &state, click, stop)),
    };
    Some(Judgement { refutation, ..Judgement::default() })
}

fn right() -> Judgement {
    Judgement { is_right: true, ..Judgement::default() }
}

/// A reason about what was missed would give the answer away, so it takes one about what the click allows.
fn refuted(state: &GameState, Comparison { best, played, .. }: Comparison) -> Judgement {
    let harm =
        explanations(state, &played, &best).find(|found| found.shown_by.first() == Some(&played.click));
    let shown = harm.as_ref().map(|harm| harm.shown_by[1..].to_vec()).filter(|shown| !shown.is_empty());
    Judgement {
        is_right: false,
        refutation: shown.unwrap_or_else(|| played.continuation.iter().copied().take(REFUTATION).collect()),
        reason: harm.as_ref().map(|harm| harm.reason),
        board: harm.map_or(TileId::ROOT, |harm| harm.board),
    }
}

fn look(effort: Duration, state: &GameState) -> Limits {
    let limits = Limits::effort(effort, state.settings());
    Limits { time: limits.time.min(LONGEST_LOOK), ..limits }
}

/// In doubt, the answer is right.
fn by_search(engine: &mut Engine, state: &GameState, click: TileId, stop: &AtomicBool) -> Judgement {
    for (effort, clear_loss) in LOOKS {
        let Some(found) = Comparison::of(engine, state, click, look(effort, state), stop) else { break };
        let least_refused = if found.is_proven() { INACCURATE } else { clear_loss };
        // Near the end, a longer look may prove the best move to be no better.
        let may_be_overturned = found.is_near_the_end() && !found.is_proven() && clear_loss > INACCURATE;
        if found.loss >= least_refused && !may_be_overturned {
            return refuted(state, found);
        }
        if found.is_proven() || found.good.contains(&click) {
            break;
        }
    }
    right()
}

/// Every legal click, the engine's best first.
fn replies(
    engine: &mut Engine,
    state: &GameState,
    stop: &AtomicBool,
) -> impl Iterator<Item = TileId> + use<> {
    let limits = Limits::effort(LOOKS[0].0, state.settings());
    let ranking = engine.rank_moves(state, Wanted::Best(usize::MAX), limits, stop, |_| ());
    ranking.lines.into_iter().map(|line| line.click)
}

/// The best reply after which `seat` is proven to have no win in `moves`.
fn escape(engine: &mut Engine, state: &GameState, seat: u8, moves: u32, stop: &AtomicBool) -> Option<TileId> {
    let mut solver = Solver::new(seat.into(), SOLVER_WORK);
    replies(engine, state, stop).find(|&reply| {
        let next = after(state, reply);
        let still_wins = Position::of(&next).map(|position| solver.wins_within(&position, 2 * moves));
        next.winner() != Some(Owner::Player(seat)) && still_wins == Some(Ok(false))
    })
}

/// A lesson says that the reply wins the game or takes a board, so such a one comes before the engine's choice.
fn plain_reply(engine: &mut Engine, state: &GameState, stop: &AtomicBool) -> Option<TileId> {
    replies(engine, state, stop)
        .min_by_key(|&reply| (!wins_at_once(state, reply), board_taken(state, reply).is_none()))
}
