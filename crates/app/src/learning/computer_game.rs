//! A game that counts towards the ladder and the rating.

use uttt_api::Level;
use uttt_rules::RuleSet;

use crate::saved::Facts;

pub(super) const WIN: u8 = 2;

/// A whole game on the usual board against the computer, which has ended.
pub(super) struct ComputerGame {
    pub rules: RuleSet,
    pub level: Level,
    /// 2 for a win, 1 for a draw, or 0.
    pub points: u8,
    pub is_unaided: bool,
}

impl ComputerGame {
    pub fn of(game: &Facts<'_>) -> Option<Self> {
        let level = *game.metadata.options.computers.iter().flatten().next()?;
        if !game.settings().is_usual() {
            return None;
        }
        let (_, points) = game.tallied()?;
        Some(Self { rules: game.settings().rules(), level, points, is_unaided: game.is_unaided() })
    }
}
