//! The games that puzzles are taken from.

use std::{sync::atomic::AtomicBool, time::Duration};

use uttt_api::Exercise;
use uttt_engine::{Engine, Level, Limits};
use uttt_rules::{GameState, RuleSet, Settings, TileId, initialize_game_manager};

/// With fewer moves to choose from, a guess would do.
pub const FEWEST_CHOICES: usize = 4;
/// Levels that slip as people do.
const LEVELS: [u8; 3] = [2, 3, 4];

pub static NEVER: AtomicBool = AtomicBool::new(false);

/// With no clock, so that a seed decides it.
pub fn click(engine: &mut Engine, state: &GameState, level: Level) -> TileId {
    let limits = Limits { time: Duration::MAX, ..Engine::limits_of(level, state) };
    engine.think(state, level, limits, &NEVER).analysis.best.expect("the game is not over")
}

/// Every position of a game between two levels, but its last.
pub fn game(rules: RuleSet, engine: &mut Engine, rng: &mut fastrand::Rng) -> Vec<GameState> {
    let levels = [(); 2].map(|()| rng.choice(LEVELS).and_then(Level::new).expect("these are levels"));
    let mut state = initialize_game_manager(Settings::usual(rules));
    let mut states = Vec::new();
    while state.winner().is_none() {
        states.push(state.clone());
        let click = click(engine, &state, levels[usize::from(state.turn())]);
        state.click(click).expect("the engine's clicks are legal");
    }
    states
}

/// An exercise in the last of `states`, which has no task yet.
pub fn exercise(states: &[GameState], lines: Vec<Vec<TileId>>) -> Exercise {
    let clicks = states.iter().filter_map(GameState::last_move).collect();
    Exercise { settings: states[0].settings(), clicks, lines, ..Exercise::default() }
}
