//! Random openings that favour neither player.

use std::sync::atomic::AtomicBool;

use uttt_rules::{GameState, Settings, TileId, initialize_game_manager};

use crate::{Engine, Limits};

pub const FAIR_START_MOVES: usize = 4;
const ATTEMPTS: usize = 24;
const NODES: u64 = 50_000;
/// How far from a half the expected score of an even opening may be.
const TOLERANCE: f32 = 0.02;

impl Engine {
    /// A few random clicks after which the engine rates the game as even, and the `classic` recipe is ruled out.
    pub fn fair_start(&mut self, settings: Settings) -> Option<Vec<TileId>> {
        if !settings.has_fair_start() {
            return None;
        }
        let mut fairest: Option<(f32, Vec<TileId>)> = None;
        for _ in 0..ATTEMPTS {
            let (state, clicks) = self.random_opening(settings)?;
            let analysis = self.analyse(&state, Limits::nodes(NODES), &AtomicBool::new(false));
            let bias = (analysis.chances[0] - 0.5).abs();
            if bias <= TOLERANCE {
                return Some(clicks);
            }
            if fairest.as_ref().is_none_or(|(least, _)| bias < *least) {
                fairest = Some((bias, clicks));
            }
        }
        fairest.map(|(_, clicks)| clicks)
    }

    fn random_opening(&mut self, settings: Settings) -> Option<(GameState, Vec<TileId>)> {
        let mut state = initialize_game_manager(settings);
        let mut clicks = Vec::new();
        for _ in 0..FAIR_START_MOVES {
            // The recipe starts by sending the opponent to the board just played in, so nobody may.
            let mut options = state.legal_clicks();
            options.retain(|click| click.parent() != Some(click.destination()));
            let click = self.rng.choice(options)?;
            state.click(click).ok()?;
            clicks.push(click);
        }
        Some((state, clicks))
    }
}
