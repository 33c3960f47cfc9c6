//! Random openings that favour neither player.

use std::sync::atomic::AtomicBool;

use uttt_rules::{GameState, Settings, TileId, initialize_game_manager};

use crate::{Engine, Limits};

pub const FAIR_START_MOVES: usize = 4;
const ATTEMPTS: usize = 8;
/// One search may find an opening even by chance, so each of these must.
const SEARCHES: [u64; 3] = [10_000, 40_000, 100_000];
/// Most openings are plainly uneven, so each attempt takes the most even of this many, at a glance.
const GLANCES: usize = 12;
const GLANCE_NODES: u64 = 2_000;
/// How far from a half the expected score of an even opening may be.
const TOLERANCE: f32 = 0.03;

impl Engine {
    /// A few random clicks after which the engine rates the game as even, and the `classic` recipe is ruled out.
    pub fn fair_start(&mut self, settings: Settings) -> Option<Vec<TileId>> {
        if !settings.has_fair_start() {
            return None;
        }
        let mut fairest: Option<(f32, Vec<TileId>)> = None;
        for _ in 0..ATTEMPTS {
            let (state, clicks) = self.promising_opening(settings)?;
            let bias = SEARCHES.into_iter().map(|nodes| self.bias(&state, nodes)).fold(0.0, f32::max);
            if bias <= TOLERANCE {
                return Some(clicks);
            }
            if fairest.as_ref().is_none_or(|(least, _)| bias < *least) {
                fairest = Some((bias, clicks));
            }
        }
        fairest.map(|(_, clicks)| clicks)
    }

    fn promising_opening(&mut self, settings: Settings) -> Option<(GameState, Vec<TileId>)> {
        let openings: Vec<_> = (0..GLANCES).filter_map(|_| self.random_opening(settings)).collect();
        let judged = openings.into_iter().map(|opening| (self.bias(&opening.0, GLANCE_NODES), opening));
        judged.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, opening)| opening)
    }

    fn bias(&mut self, state: &GameState, nodes: u64) -> f32 {
        (self.analyse(state, Limits::nodes(nodes), &AtomicBool::new(false)).chances[0] - 0.5).abs()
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
