//! How often one mailbox is written to, and how much is read from it.

use std::time::Duration;

/// The strictest mailboxes take five events a minute.
const SLOW_GAP: Duration = Duration::from_secs(12);
const BURST: u32 = 3;
const PRESSING_GAP: Duration = Duration::from_secs(1);
const FIRST_PAUSE: Duration = Duration::from_secs(4);
const LONGEST_PAUSE: Duration = Duration::from_secs(30 * 60);

const FRAME_GAP: Duration = Duration::from_millis(20);
const FRAME_BURST: u32 = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Haste {
    /// It leaves part of the burst for a move.
    Leisurely,
    Usual,
    /// Someone is waiting for it, and no mailbox has it yet.
    Pressing,
}

#[derive(Default)]
pub(crate) struct Pace {
    last_write: Option<Duration>,
    /// When the writes so far would have ended, at the slow pace.
    paid_off_at: Duration,
    has_been_too_fast: bool,
    pause: Duration,
    paused_until: Duration,
}

impl Pace {
    pub fn next_write(&self, haste: Haste) -> Duration {
        let within = |burst: u32| self.paid_off_at.saturating_sub(SLOW_GAP * (burst - 1));
        let after = |gap: Duration| self.last_write.map_or(Duration::ZERO, |last| last + gap);
        let earliest = match haste {
            _ if self.has_been_too_fast => after(SLOW_GAP),
            Haste::Leisurely => within(BURST - 1),
            Haste::Usual => within(BURST),
            Haste::Pressing => within(BURST).min(after(PRESSING_GAP)),
        };
        earliest.max(self.paused_until)
    }

    pub fn on_write(&mut self, now: Duration) {
        self.last_write = Some(now);
        self.paid_off_at = (self.paid_off_at.max(now) + SLOW_GAP).min(now + SLOW_GAP * BURST);
    }

    pub fn on_taken(&mut self) {
        self.pause = Duration::ZERO;
    }

    pub fn on_refused(&mut self, was_too_fast: bool, now: Duration) {
        self.has_been_too_fast |= was_too_fast;
        self.pause = (self.pause * 2).clamp(FIRST_PAUSE, LONGEST_PAUSE);
        self.paused_until = now + self.pause;
    }

    /// The player is back, so a long pause is cut short.
    pub fn hurry(&mut self, now: Duration) {
        self.paused_until = self.paused_until.min(now + SLOW_GAP);
    }
}

/// Counts what a mailbox sends.
#[derive(Default)]
pub(crate) struct Intake {
    paid_off_at: Duration,
}

impl Intake {
    /// Returns whether the frame is within the limit.
    pub fn admit(&mut self, now: Duration) -> bool {
        self.paid_off_at = self.paid_off_at.max(now) + FRAME_GAP;
        self.paid_off_at <= now + FRAME_GAP * FRAME_BURST
    }
}
