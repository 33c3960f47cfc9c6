//! How much time each player has.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const SECONDS_PER_DAY: u32 = 24 * 60 * 60;

/// A time for the whole game and an increment for each click, or else some days for each move. As text it is
/// minutes, a plus and seconds, such as `3+2`; or days, such as `3d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
pub struct TimeControl {
    seconds: u16,
    increment: u16,
    days: u8,
}

#[derive(Default, Serialize, Deserialize)]
struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    increment: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    days: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a clock is MINUTES+SECONDS, such as 3+2: from one second to 180 minutes, plus at most 180 seconds; or 1d, 3d or 7d for each move"
)]
pub struct BadTimeControl;

impl TimeControl {
    pub const MAX_SECONDS: u16 = 180 * 60;
    pub const MAX_INCREMENT: u16 = 180;
    pub const DAYS: [u8; 3] = [1, 3, 7];

    /// Both are in seconds.
    pub fn new(seconds: u16, increment: u16) -> Result<Self, BadTimeControl> {
        if !(1..=Self::MAX_SECONDS).contains(&seconds) || increment > Self::MAX_INCREMENT {
            return Err(BadTimeControl);
        }
        Ok(Self { seconds, increment, days: 0 })
    }

    pub fn with_days(days: u8) -> Result<Self, BadTimeControl> {
        if Self::DAYS.contains(&days) {
            Ok(Self { seconds: 0, increment: 0, days })
        } else {
            Err(BadTimeControl)
        }
    }

    /// For each move. `None` for a live clock.
    pub fn days(self) -> Option<u8> {
        (self.days > 0).then_some(self.days)
    }

    /// The same in seconds.
    pub fn seconds_per_move(self) -> Option<u32> {
        self.days().map(|days| u32::from(days) * SECONDS_PER_DAY)
    }

    pub fn is_live(self) -> bool {
        self.days == 0
    }

    /// Of a live clock, and otherwise 0.
    pub fn seconds(self) -> u16 {
        self.seconds
    }

    pub fn increment(self) -> u16 {
        self.increment
    }

    /// As a record's `TimeControl` tag has it, which is in seconds as in chess: `180+2`, or `1/86400`.
    pub fn to_tag(self) -> String {
        match self.seconds_per_move() {
            Some(seconds) => format!("1/{seconds}"),
            None => format!("{}+{}", self.seconds, self.increment),
        }
    }

    pub fn from_tag(text: &str) -> Result<Self, BadTimeControl> {
        if text.contains('/') {
            let mut all = Self::DAYS.into_iter().flat_map(Self::with_days);
            return all.find(|control| control.to_tag() == text.trim()).ok_or(BadTimeControl);
        }
        let (seconds, increment) = split(text)?;
        Self::new(seconds.parse().map_err(|_| BadTimeControl)?, increment)
    }
}

/// The increment may be left out.
fn split(text: &str) -> Result<(&str, u16), BadTimeControl> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok((time.trim(), increment.trim().parse().map_err(|_| BadTimeControl)?))
}

impl TryFrom<Fields> for TimeControl {
    type Error = BadTimeControl;

    fn try_from(fields: Fields) -> Result<Self, BadTimeControl> {
        match fields {
            Fields { seconds: Some(seconds), increment, days: None } => {
                Self::new(seconds, increment.unwrap_or(0))
            }
            Fields { seconds: None, increment: None, days: Some(days) } => Self::with_days(days),
            _ => Err(BadTimeControl),
        }
    }
}

impl From<TimeControl> for Fields {
    fn from(control: TimeControl) -> Self {
        match control.days() {
            Some(days) => Self { days: Some(days), ..Self::default() },
            None => Self { seconds: Some(control.seconds), increment: Some(control.increment), days: None },
        }
    }
}

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<Self, BadTimeControl> {
        if let Some(days) = text.trim().strip_suffix(['d', 'D']) {
            return Self::with_days(days.trim().parse().map_err(|_| BadTimeControl)?);
        }
        let (minutes, increment) = split(text)?;
        let minutes: f64 = minutes.replace(',', ".").parse().map_err(|_| BadTimeControl)?;
        // The cast saturates, so whatever is out of range stays so.
        Self::new((minutes * 60.0).round() as u16, increment)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(days) = self.days() {
            return write!(f, "{days}d");
        }
        // Two places tell every second apart.
        let hundredths = (u32::from(self.seconds % 60) * 100 + 30) / 60;
        let minutes = format!("{}.{hundredths:02}", self.seconds / 60);
        write!(f, "{}+{}", minutes.trim_end_matches('0').trim_end_matches('.'), self.increment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_read_as_people_type_it_and_written_so_that_it_reads_back() {
        for (text, seconds, increment) in
            [("3+2", 180, 2), (" 10 + 0 ", 600, 0), ("0.1+0", 6, 0), ("1,5", 90, 0)]
        {
            assert_eq!(text.parse(), TimeControl::new(seconds, increment), "{text}");
        }
        for text in [
            "", "0+5", "-1+0", "181+0", "3+181", "3+-2", "3+2+1", "NaN+0", "inf", "3:00", "0d", "2d", "d",
            "3d+2",
        ] {
            assert_eq!(text.parse::<TimeControl>(), Err(BadTimeControl), "{text}");
        }
        for seconds in 1..=TimeControl::MAX_SECONDS {
            let control = TimeControl::new(seconds, 2).unwrap();
            assert_eq!(control.to_string().parse(), Ok(control));
            assert_eq!(TimeControl::from_tag(&control.to_tag()), Ok(control));
        }
        assert_eq!(TimeControl::new(600, 0).unwrap().to_string(), "10+0");
    }

    #[test]
    fn days_have_one_form_as_text_as_a_tag_and_in_json() {
        let control: TimeControl = " 3 D".parse().unwrap();
        assert_eq!((control.to_string(), control.to_tag()), ("3d".into(), "1/259200".into()));
        assert_eq!(TimeControl::from_tag("1/259200"), Ok(control));
        assert_eq!(serde_json::to_string(&control).unwrap(), r#"{"days":3}"#);
        assert!(serde_json::from_str::<TimeControl>(r#"{"days":3,"seconds":60}"#).is_err());
    }
}
