use std::time::Duration;

use serde::{Deserialize, Serialize};
use uttt_rules::{RuleSet, Settings};

use crate::Limits;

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

    /// By how much the tuned search misjudges each move's log-odds, once `moves` have been played.
    pub(crate) fn noise(self, moves: u32) -> f32 {
        self.parameters().noise.max(if moves < OPENING_MOVES { OPENING_NOISE } else { 0.0 })
    }

    /// In the usual game of `pick` a few hundred playouts tie every board, so the upper levels would only
    /// draw with each other if they never slipped.
    pub(crate) fn slips(self, settings: Settings) -> Option<SlipRates> {
        if (settings.rules(), settings.players(), settings.size(), settings.depth())
            != (RuleSet::Pick, 2, 3, 2)
        {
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
        let (plies, positions, noise, playouts) = match self.0 {
            // Level 1 does not search at all.
            ..=2 => (1, 100, 0.5, 20),
            3 => (2, 500, 0.25, 120),
            4 => (4, 2_000, 0.12, 800),
            5 => (8, 10_000, 0.05, 6_000),
            _ => (u32::MAX, u64::MAX, 0.0, u64::MAX),
        };
        LevelParameters { plies, positions, noise, playouts }
    }
}

/// The shares of clicks that are made without the search.
pub(crate) struct SlipRates {
    /// These take a board or block a line if they can, but see no fork coming.
    pub greedy: f32,
    /// These are the weakest level's.
    pub beginner: f32,
}

/// The first three govern the tuned search, and `playouts` the general one.
struct LevelParameters {
    plies: u32,
    positions: u64,
    noise: f32,
    playouts: u64,
}
