//! One click beside the best one, after a search of both.

use std::sync::atomic::AtomicBool;

use uttt_engine::{Engine, Limits, Line, Ranking, Wanted, tuned::Variant};
use uttt_rules::{GameState, TileId};

use crate::tactics::wins_at_once;

/// The least loss of expected score that is worth a remark.
pub(crate) const INACCURATE: f32 = 0.08;
const NEARLY_AS_GOOD: f32 = 0.04;
const DECIDED: f32 = 0.05;

pub(crate) struct Comparison {
    pub best: Line,
    pub played: Line,
    /// The expected score that the click threw away.
    pub loss: f32,
    /// The clicks that are nearly as good as the best, and that one.
    pub good: Vec<TileId>,
}

impl Comparison {
    /// `None` if the search was stopped before it had tried the click.
    pub fn of(
        engine: &mut Engine,
        state: &GameState,
        played: TileId,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Option<Self> {
        let is_sampled = Variant::of(state.settings()).is_none();
        let wanted = Wanted::Near { margin: if is_sampled { 1.0 } else { NEARLY_AS_GOOD }, also: played };
        let Ranking { lines, nodes, .. } = engine.rank_moves(state, wanted, limits, stop, |_| ());
        let doubt = if is_sampled { noise(&lines, nodes) } else { 0.0 };
        let best = lines.first()?;
        let loss_of =
            |line: &Line| (best.chance - line.chance - doubt).max(least_loss(state, line.click, best.click));
        let played = lines.iter().find(|line| line.click == played)?;
        Some(Self {
            loss: loss_of(played),
            good: lines
                .iter()
                .filter(|line| loss_of(line) <= NEARLY_AS_GOOD)
                .map(|line| line.click)
                .collect(),
            best: best.clone(),
            played: played.clone(),
        })
    }

    /// Whether the search has all but decided one of the two.
    pub fn is_near_the_end(&self) -> bool {
        let is_decided =
            |line: &Line| line.proof.is_some() || !(DECIDED..1.0 - DECIDED).contains(&line.chance);
        is_decided(&self.best) || is_decided(&self.played)
    }

    /// Whether no longer search can change the loss.
    pub fn is_proven(&self) -> bool {
        self.best.proof.is_some() && self.played.proof.is_some()
    }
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
