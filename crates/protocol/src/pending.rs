//! A guest's acts that the host has not ordered yet.
//!
//! An act is signed for one place in the log, and an entry's hash follows from its act. So by post, where
//! the host may be a day away, a guest can sign for a place beyond the log: after its own last act, or after
//! another guest's. It does the same with a clock, which must not run while the host is awaited. The host
//! then takes the whole run, or else something overtakes it.

use serde::{Deserialize, Serialize};
use uttt_rules::Patch;

use crate::{Act, Identity, Log, SeatAct};

/// How many acts a guest may be ahead of its log.
pub(crate) const MAX_AHEAD: usize = 12;

/// A guest's last act, signed to become entry `seq`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    pub seq: u32,
    #[serde(flatten)]
    pub action: SeatAct,
    /// The acts between the log and this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<SeatAct>,
}

impl Pending {
    /// `run` follows `log`, and ends with an act of this device.
    pub(crate) fn of(log: &Log, mut run: Vec<SeatAct>) -> Option<Self> {
        let seq = log.seq() + run.len() as u32;
        Some(Self { seq, action: run.pop()?, before: run })
    }

    pub fn run(&self) -> impl Iterator<Item = &SeatAct> {
        self.before.iter().chain([&self.action])
    }

    /// The act that would be the log's next, unless it is another guest's.
    pub(crate) fn next_if_own(&self) -> Option<&SeatAct> {
        self.run().next().filter(|first| first.seat == self.action.seat)
    }

    /// This device's first act, other than taking its seat.
    pub(crate) fn first_own_play(&self) -> Option<Act> {
        let own = self.run().filter(|action| action.seat == self.action.seat);
        own.map(|action| action.act).find(|act| !matches!(act, Act::Sit { .. }))
    }

    /// What is left now that `log` has one more entry, and the first of this device's acts that has lapsed.
    pub(crate) fn after_entry(self, log: &Log, identity: &Identity) -> (Option<Self>, Option<Act>) {
        let Some(entry) = log.entries().last() else { return (Some(self), None) };
        let my_seat = self.action.seat;
        let mut run: Vec<SeatAct> = self.run().cloned().collect();
        let is_confirmed = run[0].seat == entry.action.seat && run[0].act == entry.action.act;
        if is_confirmed && run.remove(0) == entry.action {
            return (Self::of(log, run), None);
        }

        let mut is_still_meant = is_confirmed || entry.patch == Patch::default();
        let mut trial = log.clone();
        let mut signed_again = Vec::new();
        let mut lapsed = None;
        for old @ SeatAct { seat, act, .. } in run {
            // Another guest's signature is void now, and a seat is asked for afresh.
            if seat != my_seat || matches!(act, Act::Sit { .. }) {
                is_still_meant = false;
                continue;
            }
            let has_seat = trial.table().seat_of(&identity.key()) == Some(seat);
            let action = old.sign(identity, trial.id(), trial.head().hash);
            // Only a resignation is meant whatever the position.
            if has_seat && (is_still_meant || act == Act::Resign) && trial.append(action.clone()).is_ok() {
                signed_again.push(action);
            } else {
                is_still_meant = false;
                lapsed = lapsed.or(Some(act));
            }
        }
        (Self::of(log, signed_again), lapsed)
    }
}

/// `log` with as much of `run` as applies.
pub(crate) fn extended<'a>(log: &Log, run: impl IntoIterator<Item = &'a SeatAct>) -> Log {
    let mut ahead = log.clone();
    for action in run {
        if ahead.append(action.clone()).is_err() {
            break;
        }
    }
    ahead
}
