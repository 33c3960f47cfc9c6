//! The time, for the core. A browser's steady clock may stand still while the device sleeps.

use std::time::Duration;

use n0_future::time::Instant;
use uttt_app::Now;

/// The date may run this far ahead of the steady clock before that is taken for sleep.
const JITTER_MS: f64 = 500.0;

pub(crate) struct Clock {
    started: Instant,
    /// The date less the steady clock, when both were last read.
    offset_ms: f64,
    slept: Duration,
}

impl Clock {
    pub fn start() -> Self {
        Self { started: Instant::now(), offset_ms: js_sys::Date::now(), slept: Duration::ZERO }
    }

    pub fn now(&mut self) -> Now {
        let steady = self.started.elapsed();
        let date_ms = js_sys::Date::now();
        let offset_ms = date_ms - steady.as_secs_f64() * 1000.0;
        let jump_ms = offset_ms - std::mem::replace(&mut self.offset_ms, offset_ms);
        if jump_ms > JITTER_MS {
            self.slept += Duration::from_millis(jump_ms as u64);
        }
        Now { uptime: steady + self.slept, date: (date_ms / 1000.0) as i64 }
    }
}
