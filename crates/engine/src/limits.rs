use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use web_time::Instant;

/// A search ends at the first of these that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub time: Duration,
    pub depth: u32,
    /// Positions on the tuned path, and playouts elsewhere.
    pub nodes: u64,
}

impl Limits {
    pub const fn time(time: Duration) -> Self {
        Self { time, depth: u32::MAX, nodes: u64::MAX }
    }

    /// No clock is involved, so a seed decides the result.
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::time(Duration::MAX) }
    }
}

/// The limits of a search that has begun.
pub struct Budget<'a> {
    pub limits: Limits,
    started: Instant,
    stop: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn start(limits: Limits, stop: &'a AtomicBool) -> Self {
        Self { limits, started: Instant::now(), stop }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.limits.nodes || self.is_stopped() || self.started.elapsed() >= self.limits.time
    }
}
