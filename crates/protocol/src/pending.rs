//! This device's acts that are signed, but not in the log yet.
//!
//! An act is signed for one place in the log, and an entry's hash follows from its act. So a guest can sign for
//! a place beyond the log: after its own last act, or after another guest's. The host then takes the whole run,
//! or else something overtakes it. A host that cannot read its mail holds its own acts back in the same way,
//! so that they do not displace a move that has been posted.

use serde::{Deserialize, Serialize};
use uttt_rules::Patch;

use crate::{Act, Identity, Log, SeatAct};

/// How many acts a device may be ahead of its log.
pub(crate) const MAX_AHEAD: usize = 12;

/// This device's last act, signed to become entry `seq`.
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
}

/// A run of pending acts that has been moved onto a longer log.
pub(crate) struct Rebased {
    pub run: Vec<SeatAct>,
    /// The first of this device's acts that no longer applied.
    pub lapsed: Option<Act>,
}

/// What is left of `run` now that `log` has one more entry. A claim against this device is disputed if it crossed a
/// click that a live clock has timed, or with `disputes_claims`.
pub(crate) fn after_entry(
    mut run: Vec<SeatAct>,
    log: &Log,
    identity: &Identity,
    disputes_claims: bool,
) -> Rebased {
    let Some(entry) = log.entries().last() else { return Rebased { run, lapsed: None } };
    if run.first() == Some(&entry.action) {
        return Rebased { run: run.split_off(1), lapsed: None };
    }
    // It may have been signed for another place too.
    let place =
        run.iter().position(|action| action.seat == entry.action.seat && action.act == entry.action.act);
    let is_confirmed = place == Some(0);
    let my_seat = run.last().map(|action| action.seat).or(log.table().seat_of(&identity.key()));
    let Some(my_seat) = my_seat else { return Rebased { run, lapsed: None } };
    if let Some(place) = place
        && (is_confirmed || is_meant_anywhere(entry.action.act))
    {
        run.remove(place);
    }
    if entry.action.act == Act::Claim && log.table().check(my_seat, Act::Dispute).is_ok() {
        let own = || run.iter().filter(|action| action.seat == my_seat);
        let has_moved_in_time = own().any(|action| action.used_ms.is_some());
        if (has_moved_in_time || disputes_claims) && !own().any(|action| action.act == Act::Flag) {
            run.insert(0, SeatAct::unsigned(my_seat, Act::Dispute));
        }
    }
    sign_again(run, my_seat, log, identity, is_confirmed || entry.patch == Patch::default())
}

/// Signs this device's acts of `run` to follow `log`, as far as they still apply.
pub(crate) fn sign_again(
    run: Vec<SeatAct>,
    my_seat: u8,
    log: &Log,
    identity: &Identity,
    mut is_same_position: bool,
) -> Rebased {
    let mut rebased = Rebased { run: Vec::new(), lapsed: None };
    if run.is_empty() {
        return rebased;
    }
    let mut trial = log.clone();
    for old @ SeatAct { seat, act, .. } in run {
        // Another guest's signature is void now, and a seat is asked for afresh.
        if seat != my_seat || matches!(act, Act::Sit { .. }) {
            is_same_position = false;
            continue;
        }
        let has_seat = trial.table().seat_of(&identity.key()) == Some(seat);
        let action = old.sign(identity, trial.id(), trial.head().hash);
        if has_seat && (is_same_position || is_meant_anywhere(act)) && trial.append(action.clone()).is_ok() {
            rebased.run.push(action);
        } else {
            is_same_position = false;
            rebased.lapsed = rebased.lapsed.or(Some(act));
        }
    }
    rebased
}

/// Whether the player means it whatever the position.
fn is_meant_anywhere(act: Act) -> bool {
    matches!(act, Act::Resign | Act::Offer { .. })
}
