use std::time::Duration;

use crate::Limits;

/// How strongly the computer plays, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// The top level thinks this long. The others count their work, and meet it only on a very slow device.
const THINKING_TIME: Duration = Duration::from_secs(1);

impl Level {
    pub const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];
    pub const WEAKEST: Self = Self(1);
    pub const STRONGEST: Self = Self(6);

    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.0 == number)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn general_limits(self) -> Limits {
        let playouts = match self.0 {
            ..=2 => 20,
            3 => 120,
            4 => 800,
            5 => 6_000,
            _ => u64::MAX,
        };
        Limits { nodes: playouts, ..Limits::time(THINKING_TIME) }
    }
}
