use uttt_rules::{GameState, TileId};

use crate::Analysis;

const MOST_TURNING_POINTS: usize = 4;
/// A smaller loss of expected score is within the noise of a short search.
const SMALLEST_LOSS: f32 = 0.1;

/// The indexes, in playing order, of the few clicks that threw most away where a better one was known.
/// `states` and `analyses` are those before each click, and after the last.
pub fn turning_points(states: &[GameState], clicks: &[TileId], analyses: &[Analysis]) -> Vec<usize> {
    let steps = states.iter().zip(clicks).zip(analyses.windows(2));
    let mut losses: Vec<(usize, f32)> = steps
        .enumerate()
        .filter_map(|(index, ((state, &click), around))| {
            let chance = |analysis: &Analysis| analysis.chances.get(usize::from(state.turn())).copied();
            let loss = chance(&around[0])? - chance(&around[1])?;
            (around[0].best? != click && loss >= SMALLEST_LOSS).then_some((index, loss))
        })
        .collect();
    losses.sort_by(|a, b| b.1.total_cmp(&a.1));
    losses.truncate(MOST_TURNING_POINTS);
    losses.sort_by_key(|&(index, _)| index);
    losses.into_iter().map(|(index, _)| index).collect()
}
