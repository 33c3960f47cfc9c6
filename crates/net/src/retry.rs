//! When to try again what keeps failing.

use std::time::Duration;

use libp2p::Multiaddr;
use tokio::time::Instant;
use uttt_address as address;

/// How often the network looks for what is due.
pub(crate) const TICK: Duration = Duration::from_secs(1);
/// How long something that has just been lost is looked for at full pace.
pub(crate) const EAGER_FOR: Duration = Duration::from_secs(120);

/// A try that nobody answers costs about 0.5 KB.
const BY_TCP: Backoff =
    Backoff { shortest: TICK, eager_for: EAGER_FOR, growth: 0.5, longest: Duration::from_secs(30) };
/// A try that nobody answers costs about 6 KB, since QUIC pads its first packet and repeats it.
const BY_QUIC: Backoff = Backoff::doubling(TICK, Duration::from_secs(600));

#[derive(Clone, Copy)]
pub(crate) struct Backoff {
    pub shortest: Duration,
    pub eager_for: Duration,
    /// The share of the time since `eager_for` that is added to each wait.
    pub growth: f32,
    pub longest: Duration,
}

impl Backoff {
    pub const fn doubling(shortest: Duration, longest: Duration) -> Self {
        Self { shortest, eager_for: Duration::ZERO, growth: 1.0, longest }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Retry {
    backoff: Backoff,
    /// The first and the latest of the tries that have failed in a row.
    tried: Option<(Instant, Instant)>,
    next: Instant,
}

impl Retry {
    pub fn at(first: Instant, backoff: Backoff) -> Self {
        Self { backoff, tried: None, next: first }
    }

    pub fn next(&self) -> Instant {
        self.next
    }

    pub fn is_waiting(&self, now: Instant) -> bool {
        self.next > now
    }

    /// Whether a try is due. If so, it counts as made.
    pub fn take(&mut self, now: Instant) -> bool {
        if self.is_waiting(now) {
            return false;
        }
        let Backoff { shortest, eager_for, growth, longest } = self.backoff;
        let first = self.tried.map_or(now, |(first, _)| first);
        let overdue = (now - first).saturating_sub(eager_for);
        self.tried = Some((first, now));
        // Tries are made on ticks, and one that comes a moment early must not be missed.
        self.next = now + (shortest + overdue.mul_f32(growth)).min(longest) - TICK / 2;
        true
    }

    /// Starts the backing off over. What fails as soon as it has worked is still not tried in a tight loop.
    pub fn succeed(&mut self) {
        if let Some((_, latest)) = self.tried.take() {
            self.next = latest + self.backoff.shortest - TICK / 2;
        }
    }

    /// Makes the next try due now, without starting the backing off over.
    pub fn skip_wait(&mut self, now: Instant) {
        self.next = now;
    }

    pub fn wait_until(&mut self, time: Instant) {
        self.next = self.next.max(time);
    }
}

/// Direct dials to one peer. TCP finds out cheaply that it is back, so QUIC backs off sooner.
#[derive(Clone, Copy)]
pub(crate) struct Redial {
    tcp: Retry,
    quic: Retry,
}

impl Redial {
    pub fn at(first: Instant) -> Self {
        Self { tcp: Retry::at(first, BY_TCP), quic: Retry::at(first, BY_QUIC) }
    }

    pub fn is_waiting(&self, now: Instant) -> bool {
        self.tcp.is_waiting(now)
    }

    /// Those of `addrs` that are due, which count as tried.
    pub fn take(&mut self, now: Instant, mut addrs: Vec<Multiaddr>) -> Vec<Multiaddr> {
        if addrs.is_empty() || !self.tcp.take(now) {
            return Vec::new();
        }
        if !self.quic.take(now) && !addrs.iter().all(address::is_quic) {
            addrs.retain(|addr| !address::is_quic(addr));
        }
        addrs
    }

    pub fn succeed(&mut self) {
        self.tcp.succeed();
        self.quic.succeed();
    }
}
