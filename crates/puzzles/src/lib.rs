//! The puzzles and lessons that are shipped. `examples/make` makes the puzzles, and `docs/learning.md` says how.
//!
//! This crate is internal: its items may change in any release.

mod lessons;
pub mod text;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use uttt_api::{Exercise, Theme};
use uttt_rules::{RuleSet, Settings};

use self::text::Row;

pub const LONGEST_WIN: u8 = 6;
const DAILY_WINS: RangeInclusive<u8> = 2..=4;
/// A prime that does not divide their number, so each has its day before any comes again.
const DAILY_STRIDE: i64 = 277;
/// Puzzles whose ratings differ by less are equally hard, and come in a mixed order.
const RATING_STEP: u16 = 40;
/// A win in one move with a rating up to this is for someone who has only just learnt the rules.
const EASY: u16 = 550;

const SETS: [(RuleSet, &str); 4] = [
    (RuleSet::Standard, include_str!("../data/standard-wins.txt")),
    (RuleSet::Classic, include_str!("../data/classic-wins.txt")),
    (RuleSet::Standard, include_str!("../data/standard-themes.txt")),
    (RuleSet::Classic, include_str!("../data/classic-themes.txt")),
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Choice {
    /// `day` counts from 1970.
    Daily {
        day: i64,
    },
    /// An easy win in one move, under the rules that a newcomer has learnt.
    FirstDaily {
        day: i64,
    },
    /// The one nearest to `rating`, passing over those whose [`id`] is among `recent`, the earliest first.
    Rated {
        rules: RuleSet,
        theme: Option<Theme>,
        rating: u16,
        recent: Vec<u32>,
    },
    Lesson {
        rules: RuleSet,
        number: u8,
    },
}

impl Choice {
    pub fn exercise(&self) -> Option<Exercise> {
        match *self {
            Self::Daily { day } => {
                of_day(day, |row| row.win_in.is_some_and(|win_in| DAILY_WINS.contains(&win_in)))
            }
            Self::FirstDaily { day } => of_day(day, |row| {
                row.rules == Settings::default().rules() && row.win_in == Some(1) && row.rating <= EASY
            }),
            Self::Rated { rules, theme, rating, ref recent } => rated(rules, theme, rating, recent),
            Self::Lesson { rules, number } => lessons::lesson(rules, number),
        }
    }
}

fn of_day(day: i64, is_wanted: impl Fn(&Row) -> bool) -> Option<Exercise> {
    let wanted: Vec<Row> = rows().filter(is_wanted).collect();
    wanted[day.wrapping_mul(DAILY_STRIDE).checked_rem_euclid(wanted.len() as i64)? as usize].exercise()
}

fn rated(rules: RuleSet, theme: Option<Theme>, rating: u16, recent: &[u32]) -> Option<Exercise> {
    let rules = if rules == RuleSet::Pick { RuleSet::Standard } else { rules };
    let is_wanted = |row: &Row| row.rules == rules && theme.is_none_or(|theme| theme == row.theme);
    let mut wanted: Vec<(u32, Row)> = (0..).zip(rows().filter(is_wanted)).collect();
    // The rows are grouped by task, which an odd multiplier scatters.
    wanted.sort_by_key(|(place, row)| {
        (row.rating.abs_diff(rating) / RATING_STEP, place.wrapping_mul(0x9e37_79b9))
    });
    // Half of them are always left to choose from, however few there are.
    let recent = &recent[recent.len().saturating_sub(wanted.len() / 2)..];
    wanted.into_iter().filter_map(|(_, row)| row.exercise()).find(|puzzle| !recent.contains(&id(puzzle)))
}

/// Tells one puzzle from another, wherever it stands in the files.
pub fn id(puzzle: &Exercise) -> u32 {
    let digits = puzzle.clicks.iter().flat_map(|click| click.digits());
    digits.fold(0, |id: u32, &digit| id.wrapping_mul(31).wrapping_add(digit.into()))
}

pub fn all() -> impl Iterator<Item = Exercise> {
    rows().filter_map(Row::exercise)
}

/// The puzzles that ask for a forced win.
pub fn wins() -> impl Iterator<Item = Exercise> {
    all().filter(|puzzle| puzzle.win_in.is_some())
}

fn rows() -> impl Iterator<Item = Row<'static>> {
    SETS.into_iter().flat_map(|(rules, rows)| rows.lines().filter_map(move |row| Row::read(rules, row)))
}
