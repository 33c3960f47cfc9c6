//! The clocks as the core last told them, counted down from there.

use uttt_api::ClockView;
use uttt_rules::TimeControl;

/// The page's own time stands still while the phone sleeps, and the date can be put back. So both are kept.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Timestamp {
    pub date_ms: f64,
    pub page_ms: f64,
}

impl Timestamp {
    pub fn ms_since(self, earlier: Self) -> u32 {
        (self.date_ms - earlier.date_ms).max(self.page_ms - earlier.page_ms) as u32
    }
}

pub fn now() -> Timestamp {
    let page_ms = crate::bridge::window().performance().map_or(0.0, |page| page.now());
    Timestamp { date_ms: js_sys::Date::now(), page_ms }
}

/// What `seat` has left, `elapsed_ms` after the core sent `clocks`.
pub fn left_ms(clocks: &ClockView, seat: u8, elapsed_ms: u32) -> Option<u32> {
    let told = *clocks.left_ms.get(usize::from(seat))?;
    Some(if clocks.running == Some(seat) { told.saturating_sub(elapsed_ms) } else { told })
}

/// Time is low under an eighth of the whole, but from 10 to 60 seconds.
pub fn low_ms(control: TimeControl) -> u32 {
    (u32::from(control.seconds()) * 1000 / 8).clamp(10_000, 60_000)
}
