use std::{sync::atomic::AtomicBool, time::Duration};

use uttt_rules::{GameState, TileId};

use crate::{
    Analysis, Level, Limits, Proof, Thought, general,
    limits::Budget,
    tuned::{
        Position, Searcher, Variant,
        network::Network,
        recipe::{self, ForcedWin},
    },
};

/// A computer player. It can serve any number of games, seats and levels, one search at a time.
pub struct Engine {
    pub(crate) rng: fastrand::Rng,
    searcher: Searcher,
}

impl Engine {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), searcher: Searcher::default() }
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
        self.assess(state, Limits::time(time), stop)
    }

    /// The limits within which [`Self::choose`] searches `state`.
    pub fn limits_of(level: Level, state: &GameState) -> Limits {
        level.limits(Variant::of(state.settings()).is_some())
    }

    /// Plays in the manner of `level`, but within `limits` rather than the level's own.
    pub fn think(&mut self, state: &GameState, level: Level, limits: Limits, stop: &AtomicBool) -> Thought {
        self.search(state, level, level.whim(state.moves()), &Budget::start(limits, stop))
    }

    pub(crate) fn assess(&mut self, state: &GameState, limits: Limits, stop: &AtomicBool) -> Analysis {
        self.search(state, Level::STRONGEST, 0.0, &Budget::start(limits, stop)).analysis
    }

    fn search(&mut self, state: &GameState, level: Level, whim: f32, budget: &Budget) -> Thought {
        if let Some(winner) = state.winner() {
            let analysis = Analysis::proven(None, Proof { winner, moves: 0 }, state.settings().players());
            return Thought { analysis, depth: 0, nodes: 0 };
        }
        if level == Level::WEAKEST {
            return general::impulse(state, &mut self.rng);
        }
        self.search_tuned(state, level, whim, budget)
            .unwrap_or_else(|| self.search_general(state, level, budget))
    }

    fn search_general(&mut self, state: &GameState, level: Level, budget: &Budget) -> Thought {
        let mut thought = general::search(state, budget, &mut self.rng);
        if thought.analysis.proof.is_none() {
            thought.analysis.best = self.slip(state, level).or(thought.analysis.best);
        }
        thought
    }

    /// Now and then, a careless click to make in place of the search's.
    fn slip(&mut self, state: &GameState, level: Level) -> Option<TileId> {
        let slips = level.slips(state.settings())?;
        let roll = self.rng.f32();
        if roll < slips.impulse {
            general::impulse(state, &mut self.rng).analysis.best
        } else if roll < slips.impulse + slips.reflex {
            general::hasty_click(state, &mut self.rng)
        } else {
            None
        }
    }

    fn search_tuned(
        &mut self,
        state: &GameState,
        level: Level,
        whim: f32,
        budget: &Budget,
    ) -> Option<Thought> {
        let position = Position::of(state)?;
        let forced_win = if level == Level::STRONGEST {
            recipe::forced_win(state, &position, budget, &mut self.rng)
        } else {
            // What a hint or a stronger seat left in the tables would lift the level.
            self.searcher.forget();
            None
        };
        if let Some(ForcedWin { proof, step: Some(step) }) = forced_win {
            return Some(Thought { analysis: Analysis::proven(step.tile(), proof, 2), depth: 0, nodes: 0 });
        }
        let network = Network::trained(Variant::of(state.settings())?);
        let verdict = self.searcher.search(network, &position, budget, whim, &mut self.rng)?;
        let best = verdict.best.tile();
        let first_seat = if state.turn() == 0 { verdict.chance() } else { 1.0 - verdict.chance() };
        let analysis = match verdict.proof(state.turn()).or(forced_win.map(|win| win.proof)) {
            Some(proof) => Analysis::proven(best, proof, 2),
            None => Analysis { best, chances: vec![first_seat, 1.0 - first_seat], proof: None },
        };
        Some(Thought { analysis, depth: verdict.depth, nodes: verdict.nodes })
    }
}
