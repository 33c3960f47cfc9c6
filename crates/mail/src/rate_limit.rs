//! How often one mailbox is written to, and how much is read from it. Both limits are leaky buckets.

use std::time::Duration;

/// The strictest mailboxes take five events a minute.
const SLOW_GAP: Duration = Duration::from_secs(12);
const BURST: u32 = 3;
/// Between two letters of one channel. Those of different channels go as fast as the mailbox takes them.
const HIGH_PRIORITY_GAP: Duration = Duration::from_secs(1);
const FIRST_PAUSE: Duration = Duration::from_secs(4);
const LONGEST_PAUSE: Duration = Duration::from_secs(30 * 60);

const FRAME_GAP: Duration = Duration::from_millis(20);
const FRAME_BURST: u32 = 1500;
/// A reading brings a letter from each player.
const FRAMES_PER_CHANNEL: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Priority {
    /// It leaves part of the burst for a move.
    Low,
    Normal,
    /// Only its messages are new. It goes as fast as a move, until the mailbox has said that it limits the rate.
    Message,
    /// Someone is waiting for it, and no mailbox has it yet.
    High,
}

#[derive(Default)]
pub(crate) struct WriteLimiter {
    last_write: Option<Duration>,
    /// Leaves out those that were only for messages.
    last_game_write: Option<Duration>,
    /// When the writes so far would have ended, at the slow rate.
    drained_at: Duration,
    has_been_too_fast: bool,
    pause: Duration,
    paused_until: Duration,
}

impl WriteLimiter {
    pub fn next_write(&self, priority: Priority, channel_written_at: Option<Duration>) -> Duration {
        let within = |burst: u32| self.drained_at.saturating_sub(SLOW_GAP * (burst - 1));
        let after = |last: Option<Duration>, gap: Duration| last.map_or(Duration::ZERO, |last| last + gap);
        let earliest = match priority {
            // Messages leave half of the slow rate for moves.
            Priority::Message if self.has_been_too_fast => after(self.last_write, SLOW_GAP * 2),
            Priority::High if self.has_been_too_fast => after(self.last_game_write, SLOW_GAP),
            _ if self.has_been_too_fast => after(self.last_write, SLOW_GAP),
            Priority::Low => within(BURST - 1),
            Priority::Normal => within(BURST),
            Priority::Message | Priority::High => {
                within(BURST).min(after(channel_written_at, HIGH_PRIORITY_GAP))
            }
        };
        earliest.max(self.paused_until)
    }

    pub fn on_write(&mut self, priority: Priority, now: Duration) {
        if priority != Priority::Message {
            self.last_game_write = Some(now);
        }
        self.last_write = Some(now);
        self.drained_at = (self.drained_at.max(now) + SLOW_GAP).min(now + SLOW_GAP * BURST);
    }

    pub fn on_taken(&mut self) {
        self.pause = Duration::ZERO;
    }

    pub fn on_refused(&mut self, was_too_fast: bool, now: Duration) {
        self.has_been_too_fast |= was_too_fast;
        // Letters that were under way together are one refusal.
        if now < self.paused_until {
            return;
        }
        self.pause = (self.pause * 2).clamp(FIRST_PAUSE, LONGEST_PAUSE);
        self.paused_until = now + self.pause;
    }

    /// The player is back, so a long pause is cut short.
    pub fn shorten_pause(&mut self, now: Duration) {
        self.paused_until = self.paused_until.min(now + SLOW_GAP);
    }
}

/// Counts what a mailbox sends.
#[derive(Default)]
pub(crate) struct ReadLimiter {
    drained_at: Duration,
}

impl ReadLimiter {
    /// Returns whether the frame is within the limit.
    pub fn admit(&mut self, channels: usize, now: Duration) -> bool {
        self.drained_at = self.drained_at.max(now) + FRAME_GAP;
        self.drained_at <= now + FRAME_GAP * (FRAME_BURST + FRAMES_PER_CHANNEL * channels as u32)
    }
}
