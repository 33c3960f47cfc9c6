//! The clocks as the core last told them, counted down from there.

use uttt_api::ClockView;
use uttt_rules::TimeControl;

/// What `seat` has left, `elapsed_ms` after the core sent `clocks`.
pub fn left_ms(clocks: &ClockView, seat: u8, elapsed_ms: u32) -> Option<u32> {
    let told = *clocks.left_ms.get(usize::from(seat))?;
    Some(if clocks.running == Some(seat) { told.saturating_sub(elapsed_ms) } else { told })
}

/// Time is low under an eighth of the whole, but from 10 to 60 seconds. Days are low in their last hour.
pub fn low_ms(control: TimeControl) -> u32 {
    if !control.is_live() {
        return 60 * 60 * 1000;
    }
    (u32::from(control.seconds()) * 1000 / 8).clamp(10_000, 60_000)
}
