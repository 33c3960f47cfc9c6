//! How much time each player has.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A time for the whole game, and an increment for each click. As text it is minutes, a plus and seconds: `3+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct TimeControl {
    seconds: u16,
    increment: u16,
}

#[derive(Deserialize)]
struct Unchecked {
    seconds: u16,
    #[serde(default)]
    increment: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a clock is MINUTES+SECONDS, such as 3+2: from one second to 180 minutes, plus at most 180 seconds")]
pub struct BadTimeControl;

impl TimeControl {
    pub const MAX_SECONDS: u16 = 180 * 60;
    pub const MAX_INCREMENT: u16 = 180;

    /// Both are in seconds.
    pub fn new(seconds: u16, increment: u16) -> Result<Self, BadTimeControl> {
        if !(1..=Self::MAX_SECONDS).contains(&seconds) || increment > Self::MAX_INCREMENT {
            return Err(BadTimeControl);
        }
        Ok(Self { seconds, increment })
    }

    pub fn seconds(self) -> u16 {
        self.seconds
    }

    pub fn increment(self) -> u16 {
        self.increment
    }

    /// As a record's `TimeControl` tag has it, which is in seconds as in chess: `180+2`.
    pub fn to_tag(self) -> String {
        format!("{}+{}", self.seconds, self.increment)
    }

    pub fn from_tag(text: &str) -> Result<Self, BadTimeControl> {
        let (seconds, increment) = split(text)?;
        Self::new(seconds.parse().map_err(|_| BadTimeControl)?, increment)
    }
}

/// The increment may be left out.
fn split(text: &str) -> Result<(&str, u16), BadTimeControl> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok((time.trim(), increment.trim().parse().map_err(|_| BadTimeControl)?))
}

impl TryFrom<Unchecked> for TimeControl {
    type Error = BadTimeControl;

    fn try_from(Unchecked { seconds, increment }: Unchecked) -> Result<Self, BadTimeControl> {
        Self::new(seconds, increment)
    }
}

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<Self, BadTimeControl> {
        let (minutes, increment) = split(text)?;
        let minutes: f64 = minutes.replace(',', ".").parse().map_err(|_| BadTimeControl)?;
        // The cast saturates, so whatever is out of range stays so.
        Self::new((minutes * 60.0).round() as u16, increment)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        for text in ["", "0+5", "-1+0", "181+0", "3+181", "3+-2", "3+2+1", "NaN+0", "inf", "3:00"] {
            assert_eq!(text.parse::<TimeControl>(), Err(BadTimeControl), "{text}");
        }
        for seconds in 1..=TimeControl::MAX_SECONDS {
            let control = TimeControl::new(seconds, 2).unwrap();
            assert_eq!(control.to_string().parse(), Ok(control));
            assert_eq!(TimeControl::from_tag(&control.to_tag()), Ok(control));
        }
        assert_eq!(TimeControl::new(600, 0).unwrap().to_string(), "10+0");
    }
}
