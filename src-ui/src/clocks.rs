//! The clocks as the app last told them, counted down from there.

use uttt_api::ClockView;

use crate::bridge::window;

#[derive(Clone, PartialEq)]
pub struct Clocks {
    pub view: ClockView,
    /// The page's own time stands still while the phone sleeps, and the date can be put back. So both are kept.
    told_at: [f64; 2],
}

fn now() -> [f64; 2] {
    [js_sys::Date::now(), window().performance().map_or(0.0, |page| page.now())]
}

impl Clocks {
    pub fn new(view: ClockView) -> Self {
        Self { view, told_at: now() }
    }

    pub fn left_ms(&self, seat: u8) -> Option<u32> {
        let told = *self.view.left_ms.get(usize::from(seat))?;
        if self.view.running != Some(seat) {
            return Some(told);
        }
        let [date, page] = now();
        let since = (date - self.told_at[0]).max(page - self.told_at[1]);
        Some(told.saturating_sub(since as u32))
    }

    /// Time is low under an eighth of the whole, but from 10 to 60 seconds.
    pub fn low_ms(&self) -> u32 {
        self.view.control.map_or(0, |control| (u32::from(control.seconds()) * 1000 / 8).clamp(10_000, 60_000))
    }
}
