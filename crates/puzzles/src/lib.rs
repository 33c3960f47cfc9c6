//! The puzzles and lessons that are shipped. `examples/make.rs` makes the puzzles, and `docs/learning.md` says how.
//!
//! This crate is internal: its items may change in any release.

mod lessons;
pub mod text;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use uttt_api::Exercise;
use uttt_rules::{RuleSet, Settings, settings::SettingKey};

pub const LONGEST_WIN: u8 = 6;
const DAILY_WINS: RangeInclusive<u8> = 2..=4;
/// A prime that does not divide their number, so each has its day before any comes again.
const DAILY_STRIDE: i64 = 277;

const SETS: [(RuleSet, &str); 2] = [
    (RuleSet::Standard, include_str!("../data/standard.txt")),
    (RuleSet::Classic, include_str!("../data/classic.txt")),
];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Choice {
    /// `day` counts from 1970.
    Daily {
        day: i64,
    },
    /// The puzzles of one length come round again after the last.
    Puzzle {
        rules: RuleSet,
        win_in: u8,
        number: u32,
    },
    Lesson {
        rules: RuleSet,
        number: u8,
    },
}

impl Choice {
    pub fn exercise(self) -> Option<Exercise> {
        match self {
            Self::Daily { day } => {
                let rows = rows(|_, win_in| DAILY_WINS.contains(&win_in));
                let (rules, row) =
                    rows[day.wrapping_mul(DAILY_STRIDE).checked_rem_euclid(rows.len() as i64)? as usize];
                text::read(rules, row)
            }
            Self::Puzzle { rules, win_in, number } => {
                let rules = if rules == RuleSet::Pick { RuleSet::Standard } else { rules };
                let rows = rows(|of, length| (of, length) == (rules, win_in));
                text::read(rules, rows[(number as usize).checked_rem(rows.len())?].1)
            }
            Self::Lesson { rules, number } => lessons::lesson(rules, number),
        }
    }
}

pub fn all() -> impl Iterator<Item = Exercise> {
    rows(|_, _| true).into_iter().filter_map(|(rules, row)| text::read(rules, row))
}

/// The usual board under those rules.
pub fn settings(rules: RuleSet) -> Settings {
    Settings::from_values([(SettingKey::Rules, rules.into())]).expect("every rule set fits the usual board")
}

/// `is_wanted` gets each one's rules and length.
fn rows(is_wanted: impl Fn(RuleSet, u8) -> bool) -> Vec<(RuleSet, &'static str)> {
    let all = SETS.into_iter().flat_map(|(rules, rows)| rows.lines().map(move |row| (rules, row)));
    all.filter(|(rules, row)| text::win_in(row).is_some_and(|win_in| is_wanted(*rules, win_in))).collect()
}
