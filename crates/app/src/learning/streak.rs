//! Days in a row with a solved daily puzzle.

use std::time::Duration;

use serde::{Deserialize, Serialize};

const SECONDS_PER_DAY: i64 = 24 * 60 * 60;
/// No two time zones' dates are further apart. A solved day that lies further ahead was by a wrong clock.
const MOST_DAYS_APART: i64 = 2;

/// A moment, and the time zone that the player is in.
#[derive(Clone, Copy)]
pub(super) struct LocalTime {
    pub date: i64,
    pub utc_offset_minutes: i16,
}

impl LocalTime {
    /// The calendar day, counted from 1970.
    pub fn day(self) -> i64 {
        self.seconds().div_euclid(SECONDS_PER_DAY)
    }

    pub fn until_midnight(self) -> Duration {
        Duration::from_secs((SECONDS_PER_DAY - self.seconds().rem_euclid(SECONDS_PER_DAY)).unsigned_abs())
    }

    fn seconds(self) -> i64 {
        self.date.saturating_add(60 * i64::from(self.utc_offset_minutes))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Streak {
    days: u32,
    last_day: i64,
    /// Of the time zone in which that day's puzzle was opened.
    utc_offset_minutes: i16,
}

impl Streak {
    pub fn has_begun(&self) -> bool {
        self.days > 0
    }

    pub fn includes(&self, now: LocalTime) -> bool {
        self.days > 0 && (now.day()..=now.day() + MOST_DAYS_APART).contains(&self.last_day)
    }

    /// Someone who flies east may never see a date, so it stands until a day is missed in both time zones.
    pub fn days(&self, now: LocalTime) -> u32 {
        let day_back_there = LocalTime { utc_offset_minutes: self.utc_offset_minutes, ..now }.day();
        if now.day().min(day_back_there) - 1 <= self.last_day { self.days } else { 0 }
    }

    /// Two streaks that touch or overlap become one. Otherwise the later holds.
    pub fn merge(&mut self, other: &Self) {
        let mut both = [self.clone(), other.clone()];
        both.sort_by_key(|streak| (streak.days > 0, streak.last_day));
        let [earlier, later] = both;
        let apart = u32::try_from(later.last_day.saturating_sub(earlier.last_day)).unwrap_or(u32::MAX);
        *self = later;
        if earlier.days > 0 && apart <= self.days {
            self.days = self.days.max(earlier.days.saturating_add(apart));
        }
    }

    /// A puzzle counts for the day on which it was `opened`, so midnight may pass meanwhile.
    pub fn add(&mut self, opened: LocalTime) {
        if !self.includes(opened) {
            let days = self.days(opened).saturating_add(1);
            *self = Self { days, last_day: opened.day(), utc_offset_minutes: opened.utc_offset_minutes };
        }
    }
}
