//! A close look at one click, and its grade.

use std::{sync::atomic::AtomicBool, time::Duration};

use serde::{Deserialize, Serialize};
use uttt_api::{Grade, Mistake};
use uttt_engine::{Engine, Limits, tuned::Variant};
use uttt_rules::{GameState, TileId};

use crate::{
    comparison::{Comparison, INACCURATE},
    reasons::explanations,
};

/// The least loss of expected score that is a mistake.
pub const MISTAKEN: f32 = 0.16;
const GRADES: [(f32, Grade); 3] =
    [(0.3, Grade::Blunder), (MISTAKEN, Grade::Mistake), (INACCURATE, Grade::Inaccuracy)];
/// A click that seems to lose this much at a glance may turn out to be a mistake.
pub const WORTH_EXAMINING: f32 = 0.05;
/// A longer search often moves a loss that is not proven by this much, so it must clear a grade's line by as much.
const MARGIN: f32 = 0.06;
/// The effort that a click deserves.
pub const CLOSE_LOOK: Duration = Duration::from_millis(150);
/// The first look takes one part in so many of the work. Only what then seems a mistake gets the rest.
const FIRST_LOOK: u32 = 4;
/// Near the end the best move may be lost as well, which this many times the work can mostly prove.
const LAST_LOOK: u32 = 8;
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
    let mut look = |limits: Limits| Comparison::of(engine, state, played, limits, stop);
    // Playouts start afresh at each look, so they get only one.
    let is_tuned = Variant::of(state.settings()).is_some();
    let Some(mut found) = look(if is_tuned { limits.divided_by(FIRST_LOOK) } else { limits }) else {
        return Finding::default();
    };
    let mut sure_loss = found.loss;
    for factor in [1, LAST_LOOK] {
        let needs_longer_look = if found.is_near_the_end() {
            found.loss >= INACCURATE
        } else {
            found.loss >= MISTAKEN && factor < LAST_LOOK
        };
        if !is_tuned || found.is_proven() || !needs_longer_look {
            break;
        }
        found = look(limits.times(factor)).unwrap_or(found);
        sure_loss = if found.is_proven() { found.loss } else { sure_loss.min(found.loss) };
    }
    // The network has learnt to like the recipe of `classic`, which no player can be expected to know.
    if !found.is_near_the_end() && engine.recipe_wins(state, limits, stop) {
        return Finding::default();
    }
    if sure_loss >= MISTAKEN && !found.is_proven() {
        sure_loss -= MARGIN;
    }
    let grade = GRADES.into_iter().find(|(least, _)| sure_loss >= *least);
    Finding { loss: found.loss, mistake: grade.map(|(_, grade)| mistake(state, found, grade)) }
}

fn mistake(state: &GameState, Comparison { best, played, good, .. }: Comparison, grade: Grade) -> Mistake {
    let explanation = explanations(state, &played, &best).next();
    Mistake {
        moves: state.moves(),
        seat: state.turn(),
        played: played.click,
        grade,
        better: [best.click].into_iter().chain(best.continuation).take(LONGEST_LINE).collect(),
        good,
        reason: explanation.as_ref().map(|found| found.reason),
        board: explanation.as_ref().map_or(TileId::ROOT, |found| found.board),
        shown_by: explanation.map(|found| found.shown_by).unwrap_or_default(),
    }
}
