//! Holds what the phones say of the time against the true time.

use std::{collections::BTreeMap, time::Duration};

use uttt_protocol::{Act, Digest, Log, Pending};

use crate::{
    fakes::phone::Phone,
    violation::{Violation, require},
};

/// In thousandths.
pub const MOST_DRIFT: u32 = 20;
pub const GRACE_MS: u32 = 30_000;
/// Over a reboot a phone has only the date to go by, which is good to the second at each end.
const DOUBT_PER_REBOOT_MS: u32 = 2000;

/// A turn as one phone has it.
struct Turn {
    number: u32,
    since: Duration,
    reboots: u32,
    left_ms: u32,
    /// A player's first turn waits until they look.
    is_first: bool,
    is_judged: bool,
}

#[derive(Default)]
pub struct Timekeeper {
    turns: BTreeMap<(usize, Digest), Turn>,
}

impl Timekeeper {
    /// Returns whether the write ended a turn, by that phone's own act.
    pub fn on_write(
        &mut self,
        index: usize,
        phone: &Phone,
        log: &Log,
        pending: Option<Pending>,
        now: Duration,
    ) -> Result<bool, Violation> {
        let mut tip = log.clone();
        for action in pending.iter().flat_map(Pending::run) {
            tip.append(action.clone()).ok();
        }
        let table = tip.table();
        let own = tip.entries().last().map(|entry| &entry.action);
        let own = own.filter(|action| table.seat_of(&phone.key) == Some(action.seat));
        let mut is_timed = false;
        if let Some(action) = own
            && let Some(turn) = self.turns.get_mut(&(index, log.id()))
            && !turn.is_judged
        {
            let true_ms = (now - turn.since).as_millis() as u32;
            let doubt = (u64::from(true_ms) * u64::from(MOST_DRIFT) / 1000) as u32
                + 2
                + (phone.reboots - turn.reboots) * DOUBT_PER_REBOOT_MS;
            let least = true_ms.saturating_sub(doubt);
            let most = true_ms + doubt;
            let is_right = match (action.act, action.used_ms) {
                (Act::Click { .. }, Some(used)) if table.turns() == turn.number + 1 => {
                    Some(used <= most && (turn.is_first || used >= least))
                }
                (Act::Flag, _) => Some(most >= turn.left_ms),
                (Act::Claim, _) => Some(most >= turn.left_ms + GRACE_MS),
                _ => None,
            };
            is_timed = is_right.is_some();
            turn.is_judged = is_timed;
            let details = format!("phone {index}: {action:?} after {true_ms} ms, with {} left", turn.left_ms);
            require(is_right != Some(false), Violation::Mistimed(details))?;
        }
        let is_known = self.turns.get(&(index, log.id())).is_some_and(|turn| turn.number == table.turns());
        if table.has_started() && !is_known {
            let seat = table.state().turn();
            let turn = Turn {
                number: table.turns(),
                since: now,
                reboots: phone.reboots,
                left_ms: table.clocks().unwrap().left_ms(seat),
                is_first: table.last_click_of(seat).is_none(),
                is_judged: table.ending().is_some(),
            };
            self.turns.insert((index, log.id()), turn);
        }
        Ok(is_timed)
    }
}
