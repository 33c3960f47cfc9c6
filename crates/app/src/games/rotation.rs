//! Which saved matches are loaded to sync. When there are too many for all at once, they take turns.

use std::time::Duration;

use uttt_api::Problem;
use uttt_protocol::Digest;
use uttt_store::Query;

use crate::{driver::Io, saved::queries};

pub(crate) const BATCH_SIZE: usize = 32;
/// Long enough to reach a host through a relay.
const TURN: Duration = Duration::from_secs(10);

pub(crate) struct Rotation {
    current: Vec<Digest>,
    /// The order that the next turn starts below. `None` starts over, from the latest.
    next_below: Option<i64>,
    /// `None` while every waiting match is loaded.
    next_at: Option<Duration>,
}

impl Default for Rotation {
    /// The first turn is due at once.
    fn default() -> Self {
        Self { current: Vec::new(), next_below: None, next_at: Some(Duration::ZERO) }
    }
}

impl Rotation {
    pub fn deadline(&self) -> Option<Duration> {
        self.next_at
    }

    pub fn includes(&self, id: &Digest) -> bool {
        self.current.contains(id)
    }

    /// A waiting match is not loaded, so there must be another turn.
    pub fn schedule_next(&mut self, now: Duration) {
        self.next_at.get_or_insert(now + TURN);
    }

    /// The matches whose turn begins now.
    pub fn due(&mut self, io: &mut Io) -> Result<Vec<Digest>, Problem> {
        let now = io.now.uptime;
        if self.next_at.is_none_or(|due| now < due) {
            return Ok(Vec::new());
        }
        self.next_at = Some(now + TURN);
        let query = Query { before: self.next_below, limit: BATCH_SIZE as u32 + 1, ..queries::waiting() };
        let mut listed = io.storage(|storage| storage.list(&query))?;
        let has_more = listed.len() > BATCH_SIZE;
        listed.truncate(BATCH_SIZE);
        if !has_more && self.next_below.is_none() {
            self.next_at = None;
        }
        self.next_below = if has_more { listed.last().map(|game| game.order) } else { None };
        self.current = listed.iter().filter_map(|game| game.id.parse().ok()).collect();
        Ok(self.current.clone())
    }
}
