//! The endless run of puzzles, and the puzzle rating that picks each one.

use serde::{Deserialize, Serialize};
use skillratings::{Outcomes, glicko2::Glicko2Rating};
use uttt_api::Theme;
use uttt_puzzles::Choice;
use uttt_rules::RuleSet;

use super::glicko;

/// A newcomer gets the easiest puzzles.
const FIRST_RATING: u16 = 450;
/// Small enough that one easy success does not bring a hard puzzle.
const FIRST_DEVIATION: f64 = 250.0;
/// A puzzle this far below the player is solved two times in three.
const HEAD_START: u16 = 120;
const REMEMBERED: usize = 300;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Run {
    /// Release 2's measure of the player, in which 100 is one more move in a win. The first rating follows from it.
    skill: u16,
    /// The rating, its deviation and its volatility.
    rating: Option<[f64; 3]>,
    tries: u32,
    /// The ids of the last puzzles tried, the earliest first.
    recent: Vec<u32>,
    pub in_a_row: u32,
    pub best: u32,
}

impl Run {
    fn estimate(&self) -> Glicko2Rating {
        match self.rating {
            // A backup may hold any numbers.
            Some([rating, deviation, volatility]) => Glicko2Rating {
                rating: rating.clamp(0.0, 5000.0),
                deviation: deviation.clamp(1.0, FIRST_DEVIATION),
                volatility: volatility.clamp(0.001, 1.0),
            },
            None => glicko::estimate(f64::from(FIRST_RATING) + 2.0 * f64::from(self.skill), FIRST_DEVIATION),
        }
    }

    pub fn rating(&self) -> Option<u16> {
        (self.rating.is_some() || self.skill > 0).then(|| glicko::rounded(&self.estimate()))
    }

    /// It stays the same until it has been tried.
    pub fn next(&self, rules: RuleSet, theme: Option<Theme>) -> Choice {
        let rating = glicko::rounded(&self.estimate()).saturating_sub(HEAD_START);
        Choice::Rated { rules, theme, rating, recent: self.recent.clone() }
    }

    /// The run with more puzzles behind it goes on.
    pub fn merge(&mut self, other: &Self) {
        let best = self.best.max(other.best);
        if (other.tries, other.skill, other.in_a_row) > (self.tries, self.skill, self.in_a_row) {
            *self = other.clone();
        }
        self.best = best;
    }

    pub fn on_first_try(&mut self, puzzle: u32, puzzle_rating: u16, is_solved: bool) {
        let outcome = if is_solved { Outcomes::WIN } else { Outcomes::LOSS };
        let Glicko2Rating { rating, deviation, volatility } =
            glicko::after(&self.estimate(), puzzle_rating, outcome);
        self.rating = Some([rating, deviation, volatility]);
        self.tries = self.tries.saturating_add(1);
        self.recent.push(puzzle);
        self.recent.drain(..self.recent.len().saturating_sub(REMEMBERED));
        self.in_a_row = if is_solved { self.in_a_row.saturating_add(1) } else { 0 };
        self.best = self.best.max(self.in_a_row);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_rating_from_a_backup_can_be_saved_and_read_again() {
        for number in [-1e300, 0.0, 1e300] {
            let mut run = Run { rating: Some([number; 3]), ..Run::default() };
            run.on_first_try(1, 800, true);
            assert!(serde_json::from_value::<Run>(serde_json::to_value(run).unwrap()).is_ok());
        }
    }
}
