//! Whether to spend the radio on noticing things quickly: only for a while after someone goes missing.

use std::collections::BTreeSet;

use libp2p::PeerId;
use tokio::time::Instant;

use crate::{plan::Plan, retry::EAGER_FOR};

#[derive(Default)]
pub(crate) struct Urgency {
    missing: BTreeSet<PeerId>,
    since: Option<Instant>,
}

impl Urgency {
    pub fn start_over(&mut self) {
        self.since = None;
    }

    pub fn is_urgent(&mut self, plan: &Plan, is_linked: impl Fn(&PeerId) -> bool, now: Instant) -> bool {
        let expected: BTreeSet<&PeerId> = plan.dial.keys().chain(&plan.keep).collect();
        let missing: BTreeSet<PeerId> =
            expected.iter().filter(|peer| !is_linked(peer)).map(|p| **p).collect();
        if !missing.is_subset(&self.missing) {
            self.start_over();
        }
        self.missing = missing;
        // A host that is alone in its lobby waits for someone whom it does not know yet.
        let is_everyone_linked = !expected.is_empty() && self.missing.is_empty();
        let since = *self.since.get_or_insert(now);
        plan.browse || !is_everyone_linked && now < since + EAGER_FOR
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_is_urgent_for_two_minutes_after_a_loss_and_while_browsing() {
        let mut urgency = Urgency::default();
        let mut plan = Plan::default();
        let start = Instant::now();
        let mut at = |second, plan: &Plan, is_linked| {
            urgency.is_urgent(plan, |_| is_linked, start + Duration::from_secs(second))
        };
        assert!(at(0, &plan, false), "alone in a lobby");
        plan.keep.insert(PeerId::random());
        assert!(!at(1, &plan, true));
        assert_eq!([500, 619, 620].map(|second| at(second, &plan, false)), [true, true, false]);
        plan.browse = true;
        assert!(at(900, &plan, true));
    }
}
