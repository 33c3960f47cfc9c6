use std::{sync::atomic::AtomicBool, time::Duration};

use uttt_rules::{GameState, TileId};

use crate::{Analysis, Level, Limits, Proof, Thought, general, limits::Budget};

/// A computer player. It can serve any number of games, seats and levels, one search at a time.
pub struct Engine {
    pub(crate) rng: fastrand::Rng,
}

impl Engine {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed) }
    }

    /// A legal click for the seat in turn, or `None` if the game is over. Setting `stop` ends the search
    /// at once, with the best click so far.
    pub fn choose(&mut self, state: &GameState, level: Level, stop: &AtomicBool) -> Option<TileId> {
        if let [only] = state.legal_clicks()[..] {
            return Some(only);
        }
        self.think(state, level, Self::limits_of(level, state), stop).analysis.best
    }

    /// The full-strength view of a position, for hints and review.
    pub fn analyse(&mut self, state: &GameState, time: Duration, stop: &AtomicBool) -> Analysis {
        self.think(state, Level::STRONGEST, Limits::time(time), stop).analysis
    }

    /// The limits within which [`Self::choose`] searches `state`.
    pub fn limits_of(level: Level, _state: &GameState) -> Limits {
        level.general_limits()
    }

    /// Plays in the manner of `level`, but within `limits` rather than the level's own.
    pub fn think(&mut self, state: &GameState, level: Level, limits: Limits, stop: &AtomicBool) -> Thought {
        if let Some(winner) = state.winner() {
            let analysis = Analysis::proven(None, Proof { winner, moves: 0 }, state.settings().players());
            return Thought { analysis, depth: 0, nodes: 0 };
        }
        if level == Level::WEAKEST {
            return general::impulse(state, &mut self.rng);
        }
        general::search(state, &Budget::start(limits, stop), &mut self.rng)
    }
}
