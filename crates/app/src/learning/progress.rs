//! How far the player has come, as it is saved.

use serde::{Deserialize, Serialize};
use uttt_api::TOP_LEVEL;

use super::{drills::Drills, ladder::Ladder, ratings::Ratings, run::Run, streak::Streak};

/// The names of the fields are stored, here and in each part, so they never change.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    pub(super) ladder: Ladder,
    pub(super) streak: Streak,
    /// The day whose easy puzzle was the first that the player solved. It stays that day's puzzle.
    pub(super) first_daily: Option<i64>,
    pub(super) run: Run,
    pub(super) drills: Drills,
    pub(super) ratings: Ratings,
}

impl Progress {
    pub const KEY: &str = "learning";

    /// The best of this and a backup's.
    pub fn merged(&self, backup: &Self) -> Self {
        let mut merged = self.clone();
        for rung in backup.ladder.0.iter().filter(|rung| (1..=TOP_LEVEL).contains(&rung.level)) {
            merged.ladder.add(*rung);
        }
        merged.streak.merge(&backup.streak);
        merged.first_daily = self.first_daily.or(backup.first_daily);
        merged.run.merge(&backup.run);
        merged.drills.merge(&backup.drills);
        merged.ratings.merge(&backup.ratings);
        merged
    }

    pub(super) fn has_solved_a_puzzle(&self) -> bool {
        self.streak.has_begun() || self.run.best > 0
    }
}
