use std::time::Duration;

use serde::{Deserialize, Serialize};
use uttt_rules::{GameState, RuleSet, Settings};

use crate::{Limits, tuned::Variant};

/// How strongly the computer plays, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Level(u8);

/// The top level thinks this long. The others count their work, and meet it only on a very slow device.
const THINKING_TIME: Duration = Duration::from_secs(1);
/// Even the top level chooses loosely among nearly equal moves at first, so that no two games are alike.
const OPENING_MOVES: u32 = 8;
const OPENING_NOISE: f32 = 0.02;

impl Level {
    pub const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];
    pub const WEAKEST: Self = Self(1);
    pub const STRONGEST: Self = Self(6);

    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.0 == number)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn limits(self, is_tuned: bool) -> Limits {
        let LevelParameters { plies, positions, playouts, .. } = self.parameters();
        let (depth, nodes) = if is_tuned { (plies, positions) } else { (u32::MAX, playouts) };
        Limits { time: THINKING_TIME, depth, nodes }
    }

    /// By how much the tuned search misjudges each move's log-odds.
    pub(crate) fn noise(self, state: &GameState) -> f32 {
        let LevelParameters { standard_noise, classic_noise, .. } = self.parameters();
        let is_classic = Variant::of(state.settings()) == Some(Variant::Classic);
        let noise = if is_classic { classic_noise } else { standard_noise };
        noise.max(if state.moves() < OPENING_MOVES { OPENING_NOISE } else { 0.0 })
    }

    /// In the usual game of `pick` a few hundred playouts tie every board, so the upper levels would only
    /// draw with each other if they never slipped.
    pub(crate) fn slips(self, settings: Settings) -> Option<SlipRates> {
        if settings.rules() != RuleSet::Pick || !settings.is_usual() {
            return None;
        }
        let (greedy, beginner) = match self.0 {
            2 => (0.3, 0.6),
            3 => (0.5, 0.3),
            4 => (0.55, 0.1),
            5 => (0.45, 0.0),
            _ => return None,
        };
        Some(SlipRates { greedy, beginner })
    }

    fn parameters(self) -> LevelParameters {
        let (plies, positions, standard_noise, classic_noise, playouts) = match self.0 {
            // Level 1 does not search at all.
            ..=2 => (1, 100, 0.83, 1.18, 20),
            3 => (2, 500, 0.40, 0.63, 120),
            4 => (4, 2_000, 0.23, 0.40, 800),
            5 => (8, 10_000, 0.125, 0.28, 6_000),
            _ => (u32::MAX, u64::MAX, 0.0, 0.0, u64::MAX),
        };
        LevelParameters { plies, positions, standard_noise, classic_noise, playouts }
    }
}

/// The shares of clicks that are made without the search.
pub(crate) struct SlipRates {
    /// These take a board or block a line if they can, but see no fork coming.
    pub greedy: f32,
    /// These are the weakest level's.
    pub beginner: f32,
}

/// `playouts` governs the general search, and the rest the tuned one. The noise makes each level as strong as it was
/// in release 2, so that stars and ratings keep their meaning.
struct LevelParameters {
    plies: u32,
    positions: u64,
    standard_noise: f32,
    classic_noise: f32,
    playouts: u64,
}
