//! With days for each move, nobody accepts a loss on time before those days have truly passed.

use std::{collections::BTreeMap, time::Duration};

use uttt_protocol::{Digest, Ending, Log};

use crate::{
    fakes::phone::Phone,
    violation::{Violation, require},
};

/// The dates of two phones that agree may be this far apart.
const TOLERANCE: Duration = Duration::from_secs(30 * 60);

#[derive(Default)]
pub struct DaysCheck {
    /// When each turn's position was first saved anywhere.
    made: BTreeMap<(Digest, u32), Duration>,
}

impl DaysCheck {
    /// `signed` is what `phone` has just saved, with its pending acts. Returns whether it has accepted a loss.
    pub fn on_write(&mut self, phone: &Phone, signed: &Log, now: Duration) -> Result<bool, Violation> {
        let Some(seconds) = signed.header().clock.and_then(|clock| clock.seconds_per_move()) else {
            return Ok(false);
        };
        let table = signed.table();
        let made = *self.made.entry((signed.id(), table.turns())).or_insert(now);
        let Some(Ending::OutOfTime { seat, .. }) = table.ending() else { return Ok(false) };
        // A phone whose own date has been changed has nothing to judge a claim by.
        if table.seat_of(&phone.key) != Some(seat) || phone.has_had_wrong_date {
            return Ok(false);
        }
        let is_due = now - made + TOLERANCE >= Duration::from_secs(seconds.into());
        require(is_due, Violation::LostThoughInTime(format!("{} after {:?}", signed.id(), now - made)))?;
        Ok(true)
    }
}
