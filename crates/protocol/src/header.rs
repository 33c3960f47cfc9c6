use serde::{Deserialize, Serialize};
use uttt_rules::{Settings, TileId, TimeControl};

use crate::{Digest, PlayerKey, Secret};

/// All that is fixed about a game before its first entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub version: u8,
    pub settings: Settings,
    pub nonce: Digest,
    /// Who is seated from the start: the host alone, or everyone in a rematch. Nobody in a local game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<PlayerKey>,
    /// Clicks that are on the board before play begins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<TileId>,
    /// Each seat's wins in the earlier games of this series, then the draws. Empty in a first game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub score: Vec<u32>,
    /// Every version but 1 has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
}

impl Header {
    /// That of every game without a clock, so that an app that knows only version 1 can play it.
    pub const VERSION: u8 = 1;
    /// No new match has it, but a saved one plays on by its rules, and so do its rematches.
    pub const FIRST_TIMED_VERSION: u8 = 2;
    pub const TIMED_VERSION: u8 = 3;

    /// A first game: local if there is no `host`.
    pub fn new(settings: Settings, nonce: Digest, host: Option<PlayerKey>) -> Self {
        let seats = host.into_iter().collect();
        Self {
            version: Self::VERSION,
            settings,
            nonce,
            seats,
            opening: Vec::new(),
            score: Vec::new(),
            clock: None,
        }
    }

    pub fn with_clock(self, clock: Option<TimeControl>) -> Self {
        Self { version: if clock.is_some() { Self::TIMED_VERSION } else { Self::VERSION }, clock, ..self }
    }

    /// A first network game. Its nonce follows from the secret, so an invite need not carry it.
    pub fn hosted(settings: Settings, opening: Vec<TileId>, host: PlayerKey, secret: &Secret) -> Self {
        Self { opening, ..Self::new(settings, secret.first_nonce(), Some(host)) }
    }

    pub fn has_live_clock(&self) -> bool {
        self.clock.is_some_and(TimeControl::is_live)
    }

    pub fn host(&self) -> Option<PlayerKey> {
        self.seats.first().copied()
    }

    /// The match id, which is also the hash that the first entry follows.
    pub fn id(&self) -> Digest {
        let count = |items: usize| (items as u32).to_be_bytes();
        let mut bytes = vec![self.version];
        bytes.extend(self.settings.canonical_bytes());
        bytes.extend(self.nonce.0);
        bytes.extend(count(self.seats.len()));
        bytes.extend(self.seats.iter().flat_map(|key| key.0));
        bytes.extend(count(self.opening.len()));
        for tile in &self.opening {
            bytes.push(tile.level());
            bytes.extend(tile.digits());
        }
        bytes.extend(count(self.score.len()));
        bytes.extend(self.score.iter().flat_map(|games| games.to_be_bytes()));
        bytes.extend(self.clock.into_iter().flat_map(clock_bytes));
        Digest::of(&[b"uttt/1/header", &bytes])
    }
}

pub(crate) fn clock_bytes(clock: TimeControl) -> Vec<u8> {
    // A live clock never has no seconds.
    let second = clock.days().map_or(clock.increment(), u16::from);
    [clock.seconds().to_be_bytes(), second.to_be_bytes()].concat()
}

pub(crate) fn clock_from_bytes([a, b, c, d]: [u8; 4]) -> Option<TimeControl> {
    match (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])) {
        (0, days) => TimeControl::with_days(days.try_into().ok()?).ok(),
        (seconds, increment) => TimeControl::new(seconds, increment).ok(),
    }
}
