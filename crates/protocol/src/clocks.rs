//! The time that each seat has left, as its signed clicks tell it.

use uttt_rules::TimeControl;

#[derive(Clone, Debug)]
pub struct Clocks {
    control: TimeControl,
    left_ms: [u32; 4],
    /// For each timed click on the board, its seat and what that had left before the increment.
    before_increments: Vec<(u8, u32)>,
}

impl Clocks {
    pub(crate) fn new(control: TimeControl) -> Self {
        Self { control, left_ms: [u32::from(control.seconds()) * 1000; 4], before_increments: Vec::new() }
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// As the turn in play began.
    pub fn left_ms(&self, seat: u8) -> u32 {
        self.left_ms.get(usize::from(seat)).copied().unwrap_or_default()
    }

    pub(crate) fn charge(&mut self, seat: u8, used_ms: u32) {
        let left = &mut self.left_ms[usize::from(seat)];
        *left = left.saturating_sub(used_ms);
    }

    pub(crate) fn add_increment(&mut self, seat: u8) {
        let left = &mut self.left_ms[usize::from(seat)];
        self.before_increments.push((seat, *left));
        *left = left.saturating_add(u32::from(self.control.increment()) * 1000);
    }

    /// The last `clicks` are taken back. Their time stays spent, and their increments go.
    pub(crate) fn take_back(&mut self, clicks: usize) {
        let kept = self.before_increments.len().saturating_sub(clicks);
        for (seat, before) in self.before_increments.drain(kept..) {
            let left = &mut self.left_ms[usize::from(seat)];
            *left = before.min(*left);
        }
    }
}
