use std::sync::atomic::AtomicBool;

use uttt_rules::{GameState, TileId};

use crate::{
    Analysis, Level, Limits, Proof, Ranking, Thought, Wanted, general,
    limits::Budget,
    tuned::{
        Position, Searcher, Variant,
        network::Network,
        rank_moves,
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

    /// The full-strength view of a position. It leaves out the `classic` recipe, which would call every game
    /// lost or thrown away within a few moves.
    pub fn analyse(&mut self, state: &GameState, limits: Limits, stop: &AtomicBool) -> Analysis {
        self.search(state, Level::STRONGEST, 0.0, &Budget::start(limits, stop)).analysis
    }

    /// The same for several moves. `on_progress` is told each time that the search has deepened, and of the result.
    pub fn rank_moves(
        &mut self,
        state: &GameState,
        wanted: Wanted,
        limits: Limits,
        stop: &AtomicBool,
        on_progress: impl FnMut(&Ranking),
    ) -> Ranking {
        let budget = Budget::start(limits, stop);
        match Position::of(state).zip(Variant::of(state.settings())) {
            _ if state.winner().is_some() => Ranking::default(),
            Some((position, variant)) => {
                let search = self.searcher.begin(Network::trained(variant), &position, &budget);
                rank_moves::rank_moves(search, &position, wanted, on_progress)
            }
            None => general::rank_moves(state, wanted, &budget, &mut self.rng, on_progress),
        }
    }

    /// Whether the `classic` recipe wins from here, for the player who started.
    pub fn recipe_wins(&mut self, state: &GameState, limits: Limits, stop: &AtomicBool) -> bool {
        let budget = Budget::start(limits, stop);
        Position::of(state)
            .is_some_and(|position| recipe::forced_win(state, &position, &budget, &mut self.rng).is_some())
    }

    /// The limits within which [`Self::choose`] searches `state`.
    pub fn limits_of(level: Level, state: &GameState) -> Limits {
        level.limits(Variant::of(state.settings()).is_some())
    }

    /// Plays as `level` does, but within `limits` rather than the level's own.
    pub fn think(&mut self, state: &GameState, level: Level, limits: Limits, stop: &AtomicBool) -> Thought {
        let budget = Budget::start(limits, stop);
        let forced_win = match Position::of(state) {
            Some(position) if level == Level::STRONGEST => {
                recipe::forced_win(state, &position, &budget, &mut self.rng)
            }
            _ => None,
        };
        if let Some(ForcedWin { proof, step: Some(step) }) = forced_win {
            return Thought { analysis: Analysis::proven(step.tile(), proof, 2), depth: 0, nodes: 0 };
        }
        let mut thought = self.search(state, level, level.noise(state), &budget);
        if let (None, Some(win)) = (thought.analysis.proof, forced_win) {
            thought.analysis = Analysis::proven(thought.analysis.best, win.proof, 2);
        }
        thought
    }

    fn search(&mut self, state: &GameState, level: Level, noise: f32, budget: &Budget) -> Thought {
        if let Some(winner) = state.winner() {
            let analysis = Analysis::proven(None, Proof { winner, moves: 0 }, state.settings().players());
            return Thought { analysis, depth: 0, nodes: 0 };
        }
        if level == Level::WEAKEST {
            return general::beginner_click(state, &mut self.rng);
        }
        self.search_tuned(state, level, noise, budget)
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
        if roll < slips.beginner {
            general::beginner_click(state, &mut self.rng).analysis.best
        } else if roll < slips.beginner + slips.greedy {
            general::greedy_click(state, &mut self.rng)
        } else {
            None
        }
    }

    fn search_tuned(
        &mut self,
        state: &GameState,
        level: Level,
        noise: f32,
        budget: &Budget,
    ) -> Option<Thought> {
        let position = Position::of(state)?;
        if level != Level::STRONGEST {
            // What a hint or a stronger seat left in the tables would lift the level.
            self.searcher.forget();
        }
        let network = Network::trained(Variant::of(state.settings())?);
        let verdict = self.searcher.search(network, &position, budget, noise, &mut self.rng)?;
        let best = verdict.best.tile();
        let first_seat = if state.turn() == 0 { verdict.chance() } else { 1.0 - verdict.chance() };
        let analysis = match verdict.proof(state.turn()) {
            Some(proof) => Analysis::proven(best, proof, 2),
            None => Analysis { best, chances: vec![first_seat, 1.0 - first_seat], proof: None },
        };
        Some(Thought { analysis, depth: verdict.depth, nodes: verdict.nodes })
    }
}
