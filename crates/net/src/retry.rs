use std::time::Duration;

use tokio::time::Instant;

/// How often the network looks for what is due.
pub(crate) const TICK: Duration = Duration::from_secs(1);
/// Something is tried at full pace for this long, and then ever more rarely.
const EAGER_FOR: Duration = Duration::from_secs(120);
/// The longest wait, as a multiple of the shortest.
const MOST_PATIENCE: u32 = 10;

/// When to try again what keeps failing.
#[derive(Clone, Copy)]
pub(crate) struct Retry {
    since: Instant,
    next: Instant,
}

impl Retry {
    pub fn at(first: Instant) -> Self {
        Self { since: first, next: first }
    }

    pub fn is_waiting(&self, now: Instant) -> bool {
        self.next > now
    }

    /// Whether a try is due. If so, the next is at least about `pace` later.
    pub fn take(&mut self, now: Instant, pace: Duration) -> bool {
        if self.is_waiting(now) {
            return false;
        }
        let overdue = (now - self.since).saturating_sub(EAGER_FOR);
        // Tries are made on ticks, and one that comes a moment early must not be missed.
        self.next = now + (pace + overdue / 2).min(MOST_PATIENCE * pace) - TICK.min(pace) / 2;
        true
    }

    /// Makes the next try due now, without starting the backing off over.
    pub fn skip_wait(&mut self, now: Instant) {
        self.next = now;
    }
}
