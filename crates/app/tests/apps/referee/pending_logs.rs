//! A phone shows all that it has signed, and may show what it has read of other guests' acts after that.

use std::collections::BTreeMap;

use uttt_protocol::{Digest, Log, Pending};
use uttt_store::GameRow;

use crate::fakes::disk::pending_in;

/// Each match's log as it would be with some of a phone's pending acts.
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

    /// `log`, and whatever has been signed to follow it.
    pub fn from<'a>(&'a self, log: &'a Log) -> impl Iterator<Item = &'a Log> {
        let known = self.0.get(&log.id()).into_iter().flatten();
        known.filter(|ahead| ahead.hash_at(log.seq()) == Some(log.head().hash)).chain([log])
    }

    /// What the phone that has saved `row` may show. Only a match that stands still leaves out its pending acts.
    pub fn showable<'a>(
        &'a self,
        log: &'a Log,
        row: &GameRow,
        stands_still: bool,
    ) -> impl Iterator<Item = &'a Log> {
        let pending = pending_in(row);
        self.from(log).filter(move |shown| match &pending {
            Some(pending) if !stands_still => {
                shown.entry(pending.seq).is_some_and(|entry| entry.action == pending.action)
            }
            _ => true,
        })
    }
}
