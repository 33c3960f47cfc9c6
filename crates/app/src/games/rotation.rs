//! A link needs its match to be loaded. When too many matches want one for all to be, they take turns.

use std::time::Duration;

use uttt_protocol::Digest;

/// Long enough to reach a host through a relay.
const TURN: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Rotation {
    current: Vec<Digest>,
    ends_at: Duration,
}

impl Rotation {
    pub fn next_turn_at(&self) -> Duration {
        self.ends_at
    }

    pub fn includes(&self, id: &Digest, now: Duration) -> bool {
        now < self.ends_at && self.current.contains(id)
    }

    pub fn begin_turn(&mut self, matches: Vec<Digest>, now: Duration) {
        self.current = matches;
        self.ends_at = now + TURN;
    }
}
