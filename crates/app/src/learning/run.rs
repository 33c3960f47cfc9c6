//! The endless run of puzzles, which get longer as they are solved and shorter as they are missed.

use serde::{Deserialize, Serialize};
use uttt_puzzles::{Choice, LONGEST_WIN};
use uttt_rules::RuleSet;

const SKILL_PER_MOVE: u16 = 100;
// These settle where about two in three are solved.
const GAIN: u16 = 35;
const LOSS: u16 = 65;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Run {
    skill: u16,
    /// How many of each length have been tried.
    tried: [u32; LONGEST_WIN as usize],
    pub in_a_row: u32,
    pub best: u32,
}

impl Run {
    pub fn win_in(&self) -> u8 {
        (self.skill / SKILL_PER_MOVE + 1).min(LONGEST_WIN.into()) as u8
    }

    /// It stays the same until it has been tried.
    pub fn next(&self, rules: RuleSet) -> Choice {
        Choice::Puzzle { rules, win_in: self.win_in(), number: self.tried[usize::from(self.win_in() - 1)] }
    }

    /// The run with more puzzles behind it goes on.
    pub fn merge(&mut self, other: &Self) {
        let tries = |run: &Self| run.tried.iter().copied().map(u64::from).sum::<u64>();
        let best = self.best.max(other.best);
        if tries(other) > tries(self) {
            *self = other.clone();
        }
        self.best = best;
    }

    pub fn on_first_try(&mut self, is_solved: bool) {
        let tried = &mut self.tried[usize::from(self.win_in() - 1)];
        *tried = tried.wrapping_add(1);
        if is_solved {
            self.skill = self.skill.saturating_add(GAIN).min(u16::from(LONGEST_WIN) * SKILL_PER_MOVE);
            self.in_a_row = self.in_a_row.saturating_add(1);
        } else {
            self.skill = self.skill.saturating_sub(LOSS);
            self.in_a_row = 0;
        }
        self.best = self.best.max(self.in_a_row);
    }
}
