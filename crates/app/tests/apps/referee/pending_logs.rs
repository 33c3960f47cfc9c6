//! A guest may show its own saved acts before the host has confirmed them, by post or with a clock.

use std::collections::BTreeMap;

use uttt_protocol::{Digest, Log, Pending};

use crate::fakes::phone::Phone;

/// Each match's log as it would be with some of a guest's pending acts.
#[derive(Default)]
pub struct PendingLogs(BTreeMap<Digest, Vec<Log>>);

impl PendingLogs {
    pub fn add(&mut self, log: &Log, pending: &Pending) {
        let known = self.0.entry(log.id()).or_default();
        let mut ahead = log.clone();
        for action in pending.run() {
            if ahead.append(action.clone()).is_ok() && known.iter().all(|log| log.head() != ahead.head()) {
                known.push(ahead.clone());
            }
        }
    }

    /// What `phone` may show for `log`, besides that itself.
    pub fn ahead_of<'a>(&'a self, log: &'a Log, phone: &Phone) -> impl Iterator<Item = &'a Log> {
        let is_guest = log.header().host() != Some(phone.key);
        let runs_ahead = is_guest && (phone.has_mailboxes || log.header().clock.is_some());
        let known = if runs_ahead { self.0.get(&log.id()) } else { None };
        known.into_iter().flatten().filter(|ahead| ahead.hash_at(log.seq()) == Some(log.head().hash))
    }
}
