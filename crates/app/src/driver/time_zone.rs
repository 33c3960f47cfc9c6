//! The player's calendar, for the dates of records.

const SECONDS_PER_DAY: i64 = 24 * 60 * 60;

/// Gives how many seconds the device's clocks are ahead of UTC at a time, which is in seconds since 1970.
#[derive(Clone, Copy, Debug)]
pub struct TimeZone(pub fn(i64) -> i32);

impl TimeZone {
    pub const UTC: Self = Self(|_| 0);

    pub(crate) fn at(self, time: i64) -> LocalMoment {
        LocalMoment { time, utc_offset: self.0(time) }
    }
}

/// Both are in seconds.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct LocalMoment {
    pub time: i64,
    pub utc_offset: i32,
}

impl LocalMoment {
    /// In days since 1970.
    pub fn day(self) -> i64 {
        self.time.saturating_add(self.utc_offset.into()).div_euclid(SECONDS_PER_DAY)
    }

    /// A time on that day here: this moment, or else noon, which summer time cannot move to another day.
    pub fn time_on(self, day: i64) -> i64 {
        if day == self.day() {
            return self.time;
        }
        day * SECONDS_PER_DAY + SECONDS_PER_DAY / 2 - i64::from(self.utc_offset)
    }
}
