//! A close look at one click, beside all the others that were legal.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};
use uttt_api::{Grade, Mistake, Reason};
use uttt_engine::{Engine, Limits, Line, Ranking, Wanted, tuned::Variant};
use uttt_rules::{GameState, TileId};

use crate::{forcing::wins_at_once, reason::Case};

/// The least loss of expected score for each grade.
const GRADES: [(f32, Grade); 3] =
    [(0.3, Grade::Blunder), (0.16, Grade::Mistake), (INACCURATE, Grade::Inaccuracy)];
const INACCURATE: f32 = 0.08;
const NEARLY_AS_GOOD: f32 = 0.04;
/// A click that seems to lose this much at a glance may turn out to be a mistake.
pub const WORTH_EXAMINING: f32 = 0.05;
/// A person can follow this many clicks on a board.
const LONGEST_LINE: usize = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    /// The expected score that the click threw away.
    pub loss: f32,
    pub mistake: Option<Mistake>,
}

pub fn examine(
    engine: &mut Engine,
    state: &GameState,
    played: TileId,
    limits: Limits,
    stop: &AtomicBool,
) -> Finding {
    let is_sampled = Variant::of(state.settings()).is_none();
    let wanted = Wanted::Near { margin: if is_sampled { 1.0 } else { NEARLY_AS_GOOD }, also: played };
    let Ranking { lines, nodes, .. } = engine.rank_moves(state, wanted, limits, stop, |_| ());
    let doubt = if is_sampled { noise(&lines, nodes) } else { 0.0 };
    let (Some(best), Some(own)) = (lines.first(), lines.iter().find(|line| line.click == played)) else {
        return Finding::default();
    };
    let loss = (best.chance - own.chance - doubt).max(least_loss(state, played, best.click));
    let Some((_, grade)) = GRADES.into_iter().find(|(least, _)| loss >= *least) else {
        return Finding { loss, mistake: None };
    };
    let better = [best.click].into_iter().chain(best.continuation.iter().copied()).take(LONGEST_LINE);
    let good = lines.iter().filter(|line| {
        line.chance >= best.chance - NEARLY_AS_GOOD - doubt
            && least_loss(state, line.click, best.click) == 0.0
    });
    let explanation = Case::new(state, own, best).explain();
    let reason = explanation.as_ref().map(|found| found.reason);
    let mistake = Mistake {
        moves: state.moves(),
        seat: state.turn(),
        played,
        // However poor the position was, to lose it on the spot is a blunder.
        grade: if reason == Some(Reason::GaveGame) { Grade::Blunder } else { grade },
        better: better.collect(),
        good: good.map(|line| line.click).collect(),
        reason,
        board: explanation.as_ref().map_or(TileId::ROOT, |found| found.board),
        shown_by: explanation.map(|found| found.shown_by).unwrap_or_default(),
    };
    Finding { loss, mistake: Some(mistake) }
}

/// What `played` costs whatever the engine makes of it. To pass up a win on the spot is an inaccuracy, however far
/// ahead its player stays.
pub fn least_loss(state: &GameState, played: TileId, best: TileId) -> f32 {
    if wins_at_once(state, best) && !wins_at_once(state, played) { INACCURATE } else { 0.0 }
}

/// How far apart playouts alone may put two equal moves: three standard errors, since the best of many is taken.
fn noise(lines: &[Line], playouts: u64) -> f32 {
    let sampled = lines.iter().filter(|line| line.proof.is_none()).count();
    3.0 * 0.5 * (2.0 * sampled as f32 / playouts.max(1) as f32).sqrt()
}
