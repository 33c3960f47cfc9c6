use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use uttt_rules::Settings;
use web_time::Instant;

use crate::tuned::Variant;

/// What a desktop gets through.
const POSITIONS_PER_MS: u64 = 1_000;
/// A device that is slower than this does less of the work.
const MAX_SLOWDOWN: u32 = 5;

/// A search ends at the first of these that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// The work that a desktop does in `time`, so that a phone comes to the same view. A playout's cost depends
    /// on the board, so those get just that time.
    pub fn effort(time: Duration, settings: Settings) -> Self {
        match Variant::of(settings) {
            Some(_) => {
                Self { nodes: POSITIONS_PER_MS * time.as_millis() as u64, ..Self::time(time * MAX_SLOWDOWN) }
            }
            None => Self::time(time),
        }
    }

    pub fn times(self, factor: u32) -> Self {
        Self {
            time: self.time.saturating_mul(factor),
            nodes: self.nodes.saturating_mul(factor.into()),
            ..self
        }
    }

    pub fn divided_by(self, parts: u32) -> Self {
        Self { time: self.time / parts, nodes: self.nodes / u64::from(parts), ..self }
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
