use std::sync::atomic::AtomicBool;

use uttt_engine::{Analysis, Engine, Level, Limits};
use uttt_rules::{
    GameState, Owner, RuleSet, Settings, TileId, initialize_game_manager, settings::SettingKey::*,
};

pub static NEVER: AtomicBool = AtomicBool::new(false);

pub fn settings(
    rules: RuleSet,
    size: i64,
    line: i64,
    depth: i64,
    players: i64,
    first: i64,
) -> Option<Settings> {
    let numbers = [(Size, size), (Line, line), (Depth, depth), (Players, players), (First, first)];
    let values = numbers.into_iter().map(|(key, number)| (key, number.into()));
    Settings::from_values(values.chain([(Rules, rules.into())])).ok()
}

pub fn usual(rules: RuleSet) -> Settings {
    settings(rules, 3, 3, 2, 2, 0).unwrap()
}

/// Every rule set, size, depth and player count, with the shortest and the longest line.
pub fn every_kind_of_settings() -> Vec<Settings> {
    let mut all = Vec::new();
    for rules in RuleSet::ALL {
        for size in 3..=6 {
            for depth in 1..=3 {
                for players in 2..=4 {
                    let line = if players == 3 { size } else { 3 };
                    all.extend(settings(rules, size, line, depth, players, size % players));
                }
            }
        }
    }
    all
}

/// Every state of a random game, the finished one included.
pub fn random_game(settings: Settings, seed: u64) -> Vec<GameState> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let next = |state: &GameState| Some(after(state, rng.choice(state.legal_clicks())?));
    std::iter::successors(Some(initialize_game_manager(settings)), next).collect()
}

pub fn after(state: &GameState, click: TileId) -> GameState {
    let mut next = state.clone();
    next.click(click).unwrap();
    next
}

/// The top level's analysis, limited by work rather than by the clock.
pub fn examine(engine: &mut Engine, state: &GameState, nodes: u64) -> Analysis {
    engine.think(state, Level::STRONGEST, Limits::nodes(nodes), &NEVER).analysis
}

/// Whether `seat` wins within `clicks` of their own, whatever all the others do.
pub fn forces_win(state: &GameState, seat: u8, clicks: u32) -> bool {
    if let Some(winner) = state.winner() {
        return winner == Owner::Player(seat);
    }
    let mut next = state.legal_clicks().into_iter().map(|click| after(state, click));
    if state.turn() == seat {
        clicks > 0 && next.any(|next| forces_win(&next, seat, clicks - 1))
    } else {
        next.all(|next| forces_win(&next, seat, clicks))
    }
}
