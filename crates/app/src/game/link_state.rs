//! What one match remembers of its links and its invite while it is loaded.

use std::time::Duration;
use uttt_protocol::wire::TurnTime;
use uttt_sorted::SortedMap;

use uttt_address::Multiaddr;
use uttt_protocol::{Mailbox, PlayerKey, Takeover};

const REMINDER: Duration = Duration::from_secs(10);
/// Two phones' ideas of a running clock may differ by this much.
const CLOCK_TOLERANCE_MS: u64 = 500;
/// Someone whose letter has just come is taken to be playing for this long.
const LIVE_BY_POST: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub(super) struct LinkState {
    /// The addresses that each guest has been told on its present link.
    told: SortedMap<PlayerKey, Vec<Multiaddr>>,
    /// Likewise the mailboxes.
    told_mailboxes: SortedMap<PlayerKey, Vec<Mailbox>>,
    /// Likewise this device's takeover, and the player's own.
    told_takeovers: SortedMap<PlayerKey, [Takeover; 2]>,
    /// A guest whose link has been replaced counts as connected until then, while it says hello again.
    handover_ends: Option<Duration>,
    relay_wait: RelayWait,
    /// When a host next asks for a hello from guests that are linked, but silent about this match.
    remind_at: Option<Duration>,
    /// How each peer takes the clock to stand.
    told_clock: SortedMap<PlayerKey, TurnStart>,
    /// Since when the other players' acts would have reached this device.
    pub hearing_since: Option<Duration>,
    live_until: Option<Duration>,
    /// Until then, a restored match waits for a link before it offers a move.
    first_link_due: Option<Duration>,
}

/// When a turn's clock started, in milliseconds of uptime. `None` while it is held.
#[derive(Clone, Copy)]
struct TurnStart {
    turn: u32,
    at_ms: Option<i64>,
}

/// An online invite waits a while for a relay or a mailbox, and then goes without.
#[derive(Clone, Copy, Default, PartialEq)]
enum RelayWait {
    #[default]
    NotBegun,
    Until(Duration),
    Over,
}

impl LinkState {
    pub fn awaiting_first_link(until: Duration) -> Self {
        Self { first_link_due: Some(until), ..Self::default() }
    }

    pub fn awaits_first_link(&self) -> bool {
        self.first_link_due.is_some()
    }

    pub fn on_link_changed(&mut self, peer: &PlayerKey) {
        self.told.remove(peer);
        self.told_mailboxes.remove(peer);
        self.told_clock.remove(peer);
        self.told_takeovers.remove(peer);
    }

    /// Returns whether `addresses` are news to `guest`.
    pub fn tell(&mut self, guest: PlayerKey, addresses: &[Multiaddr]) -> bool {
        self.told.insert(guest, addresses.to_vec()).as_deref() != Some(addresses)
    }

    pub fn tell_mailboxes(&mut self, player: PlayerKey, mailboxes: &[Mailbox]) -> bool {
        self.told_mailboxes.insert(player, mailboxes.to_vec()).as_deref() != Some(mailboxes)
    }

    pub fn tell_takeovers(&mut self, player: PlayerKey, own: Takeover, theirs: Takeover) -> bool {
        self.told_takeovers.insert(player, [own, theirs]) != Some([own, theirs])
    }

    /// Returns whether `time` is news to `peer`, which takes each new turn to start as it gets the position.
    pub fn tell_clock(&mut self, peer: PlayerKey, time: TurnTime, now: Duration) -> bool {
        let now_ms = now.as_millis() as i64;
        let start = TurnStart { turn: time.turn, at_ms: time.ms.map(|ms| now_ms - i64::from(ms)) };
        let Some(told) = self.told_clock.insert(peer, start) else { return true };
        match (if told.turn == start.turn { told.at_ms } else { Some(now_ms) }, start.at_ms) {
            (Some(assumed), Some(at_ms)) => assumed.abs_diff(at_ms) > CLOCK_TOLERANCE_MS,
            (assumed, at_ms) => assumed != at_ms,
        }
    }

    /// A player's letter has come while this device was listening.
    pub fn on_live_letter(&mut self, now: Duration) {
        self.live_until = Some(now + LIVE_BY_POST);
    }

    pub fn is_live_by_post(&self) -> bool {
        self.live_until.is_some()
    }

    pub fn begin_handover(&mut self, until: Duration) {
        self.handover_ends = Some(until);
    }

    pub fn is_handing_over(&self) -> bool {
        self.handover_ends.is_some()
    }

    pub fn wait_for_relay(&mut self, until: Duration) {
        if self.relay_wait == RelayWait::NotBegun {
            self.relay_wait = RelayWait::Until(until);
        }
    }

    pub fn do_without_relay(&mut self) {
        self.relay_wait = RelayWait::Over;
    }

    pub fn has_waited_for_relay(&self) -> bool {
        self.relay_wait == RelayWait::Over
    }

    pub fn set_reminder(&mut self, is_needed: bool, now: Duration) {
        self.remind_at = is_needed.then(|| self.remind_at.unwrap_or(now + REMINDER));
    }

    pub fn is_reminder_due(&mut self, now: Duration) -> bool {
        self.remind_at.take_if(|due| *due <= now).is_some()
    }

    pub fn deadline(&self) -> Option<Duration> {
        let relay_due = if let RelayWait::Until(due) = self.relay_wait { Some(due) } else { None };
        [self.handover_ends, relay_due, self.remind_at, self.live_until, self.first_link_due]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn tick(&mut self, now: Duration) {
        self.handover_ends.take_if(|end| *end <= now);
        self.live_until.take_if(|end| *end <= now);
        self.first_link_due.take_if(|end| *end <= now);
        if matches!(self.relay_wait, RelayWait::Until(due) if due <= now) {
            self.relay_wait = RelayWait::Over;
        }
    }
}
