//! The time that the turn in play has taken, as this phone has measured it. It is saved with the game's metadata.

use std::time::Duration;
use uttt_protocol::is_default;

use serde::{Deserialize, Serialize};

use crate::driver::Now;

/// The names of the fields are stored, so they never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stopwatch {
    /// The table's count of turns that this is about.
    pub turn: u32,
    /// Until `since`.
    used_ms: u32,
    /// `None` while it stands still.
    since: Option<Moment>,
    /// Whether the phone in turn is known to have the position.
    pub has_arrived: bool,
    /// Time for which another phone may have been waiting, though it is on nobody's clock.
    pub in_transit_ms: u32,
    /// How much of the time this phone could not hear in, until `deaf_from`.
    #[serde(skip_serializing_if = "is_default")]
    unheard_ms: u32,
    /// What it had counted when the phone stopped hearing. `None` while it hears.
    #[serde(skip_serializing_if = "is_default")]
    deaf_from: Option<u32>,
    /// The unheard time of the turn before, and from before the position arrived.
    #[serde(skip_serializing_if = "is_default")]
    unheard_before_ms: u32,
    /// The phone in turn has said that its clock waits for its player to look.
    #[serde(skip_serializing_if = "is_default")]
    pub is_held: bool,
    /// This phone's own turn began later than the others will think.
    #[serde(skip_serializing_if = "is_default")]
    pub is_late: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Moment {
    uptime_ms: u64,
    date: i64,
}

impl Moment {
    fn of(now: Now) -> Self {
        Self { uptime_ms: now.uptime.as_millis() as u64, date: now.date }
    }
}

impl Stopwatch {
    pub fn for_turn(turn: u32) -> Self {
        Self { turn, ..Self::default() }
    }

    /// That of a later turn.
    pub fn next(&self, turn: u32, in_transit_ms: u32, now: Now) -> Self {
        Self { in_transit_ms, unheard_before_ms: self.unheard_ms(now), ..Self::for_turn(turn) }
    }

    pub fn is_running(&self) -> bool {
        self.since.is_some()
    }

    pub fn used_ms(&self, now: Now) -> u32 {
        let running = self.since.map_or(0, |since| Moment::of(now).uptime_ms.saturating_sub(since.uptime_ms));
        self.used_ms.saturating_add(running.try_into().unwrap_or(u32::MAX))
    }

    /// When it will have counted this much, if that is still to come.
    pub fn reaches(&self, ms: u32, now: Now) -> Option<Duration> {
        let to_go = ms.checked_sub(self.used_ms(now)).filter(|&to_go| to_go > 0 && self.is_running())?;
        Some(now.uptime + Duration::from_millis(to_go.into()))
    }

    /// When it counts this much, be that past or to come. It does not change from call to call.
    pub fn moment_of(&self, ms: u32) -> Option<Duration> {
        let at_ms = self.since?.uptime_ms.saturating_add(ms.into()).saturating_sub(self.used_ms.into());
        Some(Duration::from_millis(at_ms))
    }

    pub fn set_running(&mut self, runs: bool, now: Now) {
        if runs != self.is_running() {
            self.used_ms = self.used_ms(now);
            self.since = runs.then(|| Moment::of(now));
        }
    }

    /// The position has reached the phone in turn, whose time counts only from now.
    pub fn on_arrival(&mut self, now: Now) {
        let in_transit_ms = self.in_transit_ms.saturating_add(self.used_ms(now));
        *self = Self {
            has_arrived: true,
            in_transit_ms,
            unheard_before_ms: self.absent_ms(now),
            ..Self::for_turn(self.turn)
        };
    }

    /// The phone in turn has said how long it has taken, or with `None` that it has not begun.
    pub fn on_told(&mut self, used_ms: Option<u32>, now: Now) {
        let heard_ms = self.used_ms(now).saturating_sub(self.unheard_ms(now));
        self.on_arrival(now);
        self.is_held = used_ms.is_none();
        self.used_ms = used_ms.unwrap_or(0);
        self.unheard_ms = self.used_ms.saturating_sub(heard_ms);
        self.in_transit_ms = self.in_transit_ms.saturating_sub(self.used_ms);
        self.set_running(!self.is_held, now);
    }

    pub fn is_deaf(&self) -> bool {
        self.deaf_from.is_some()
    }

    pub fn set_hearing(&mut self, hears: bool, now: Now) {
        if hears == self.is_deaf() {
            self.unheard_ms = self.unheard_ms(now);
            self.deaf_from = (!hears).then(|| self.used_ms(now));
        }
    }

    /// The app has not run for `time`, so it heard nothing.
    pub fn count_sleep(&mut self, time: Duration, now: Now) {
        let asleep_ms = time.as_millis().try_into().unwrap_or(u32::MAX);
        self.deaf_from.get_or_insert(self.used_ms(now).saturating_sub(asleep_ms));
    }

    /// How much of this turn's time this phone could not hear in.
    pub fn unheard_ms(&self, now: Now) -> u32 {
        self.unheard_ms
            .saturating_add(self.deaf_from.map_or(0, |from| self.used_ms(now).saturating_sub(from)))
    }

    /// The same with the turn before: for how long the others may have called in vain.
    pub fn absent_ms(&self, now: Now) -> u32 {
        self.unheard_before_ms.saturating_add(self.unheard_ms(now))
    }

    /// Records what it has counted, for a later run that has only the date to go by.
    pub fn take_reading(&mut self, now: Now) {
        if self.is_running() {
            self.set_running(false, now);
            self.set_running(true, now);
        }
    }

    /// A game on one phone stood still while the app was closed.
    pub fn forget_time_away(&mut self, seconds_used: u32) {
        self.used_ms = self.used_ms.max(seconds_used.saturating_mul(1000));
        self.since = None;
    }

    /// A match did not. Its time away is the most that the uptime or the date shows, so that no change of
    /// the date gives any back.
    pub fn count_time_away(&mut self, now: Now) {
        let (Some(then), now) = (self.since, Moment::of(now)) else { return };
        let seconds = now.date.saturating_sub(then.date);
        let by_date = |seconds: i64| u64::try_from(seconds).unwrap_or(0).saturating_mul(1000);
        let away_ms = match now.uptime_ms.checked_sub(then.uptime_ms) {
            // A date is only good to the second at each end.
            Some(by_uptime) if by_uptime >= by_date(seconds.saturating_sub(2)) => by_uptime,
            Some(_) => by_date(seconds),
            // The uptime has started afresh. With the date put back too, there is no telling.
            None if seconds < 0 => u64::MAX,
            None => now.uptime_ms.max(by_date(seconds.saturating_add(1))),
        };
        self.deaf_from.get_or_insert(self.used_ms);
        self.used_ms = self.used_ms.saturating_add(away_ms.try_into().unwrap_or(u32::MAX));
        self.since = Some(now);
    }
}
