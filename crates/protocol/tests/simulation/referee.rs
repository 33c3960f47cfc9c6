//! What must hold at every moment, whatever has gone wrong.

use std::collections::BTreeMap;

use uttt_protocol::{Act, Entry, Halt, SeatAct, wire::MatchMessage};
use uttt_rules::Patch;

use crate::device::Device;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    DifferentEntriesConfirmed,
    ConfirmedEntryLost,
    AppliedTwice,
    ReleasedBeforeSaved,
    SignedTwoActsOnOneHead,
    SpectatorActed,
    HonestMatchHalted(usize, Halt),
    NoConvergence,
    RematchesDiffer,
}

pub type Verdict = Result<(), Violation>;

pub fn require(holds: bool, violation: Violation) -> Verdict {
    if holds { Ok(()) } else { Err(violation) }
}

/// How often each of [`EVENTS`] has happened.
pub type Tally = BTreeMap<&'static str, u64>;

pub const EVENTS: [&str; 20] = [
    "seats taken",
    "clicks",
    "resignations",
    "offers",
    "offers accepted",
    "offers declined",
    "take-backs",
    "rematches",
    "acts overtaken",
    "strangers admitted",
    "spectators",
    "tables of four",
    "messages lost",
    "messages duplicated",
    "messages reordered",
    "partitions",
    "crashes before a write",
    "crashes after a write",
    "failed writes",
    "slow writes",
];

pub struct Referee<'a> {
    tally: &'a mut Tally,
    confirmed: BTreeMap<u32, Entry>,
    submitted: BTreeMap<(usize, u32), SeatAct>,
}

impl<'a> Referee<'a> {
    pub fn new(tally: &'a mut Tally) -> Self {
        Self { tally, confirmed: BTreeMap::new(), submitted: BTreeMap::new() }
    }

    pub fn count(&mut self, event: &'static str) {
        *self.tally.entry(event).or_default() += 1;
    }

    /// An entry reaches a device's disk.
    pub fn on_stored(&self, device: &Device, entry: &Entry) -> Verdict {
        require(entry.seq as usize > device.entries.len(), Violation::AppliedTwice)
    }

    /// A device shows its player an entry.
    pub fn on_confirmed(&mut self, device: &mut Device, entry: Entry) -> Verdict {
        require(device.entries.get(entry.seq as usize - 1) == Some(&entry), Violation::ReleasedBeforeSaved)?;
        device.confirmed = entry.seq;
        if let Some(first) = self.confirmed.get(&entry.seq) {
            return require(*first == entry, Violation::DifferentEntriesConfirmed);
        }
        self.count(match entry.action.act {
            Act::Sit { .. } => "seats taken",
            Act::Click { .. } => "clicks",
            Act::Resign | Act::Flag | Act::Claim | Act::Dispute => "resignations",
            Act::Offer { .. } => "offers",
            Act::Accept if entry.patch == Patch::default() => "offers accepted",
            Act::Accept | Act::Undo | Act::Reopen => "take-backs",
            Act::Decline => "offers declined",
        });
        self.confirmed.insert(entry.seq, entry);
        Ok(())
    }

    /// An entry reaches the host's disk: it must use up something that its player did.
    pub fn on_ordered(&mut self, author: &mut Device, act: Act) -> Verdict {
        require(!author.is_spectator(), Violation::SpectatorActed)?;
        if !matches!(act, Act::Sit { .. }) {
            let index =
                author.intents.iter().position(|intent| *intent == act).ok_or(Violation::AppliedTwice)?;
            author.intents.drain(..=index);
        }
        Ok(())
    }

    pub fn on_sent(&mut self, index: usize, device: &Device, message: &MatchMessage) -> Verdict {
        let seq = match message {
            MatchMessage::Hello { head, .. }
            | MatchMessage::Welcome { head, .. }
            | MatchMessage::Head(head) => head.seq,
            MatchMessage::Entries { entries } => entries.last().map_or(0, |entry| entry.seq),
            MatchMessage::Submit { seq, action } => {
                let first = self.submitted.entry((index, *seq)).or_insert_with(|| action.clone());
                require(first == action, Violation::SignedTwoActsOnOneHead)?;
                let is_saved =
                    device.pending.as_ref().is_some_and(|pending| pending.run().any(|saved| saved == action));
                return require(is_saved, Violation::ReleasedBeforeSaved);
            }
            _ => 0,
        };
        require(seq as usize <= device.entries.len(), Violation::ReleasedBeforeSaved)
    }

    pub fn on_boot(&self, device: &Device) -> Verdict {
        require(device.entries.len() >= device.confirmed as usize, Violation::ConfirmedEntryLost)
    }

    pub fn at_rest(&self, device: &Device) -> Verdict {
        let has = |(seq, entry): (&u32, &Entry)| device.entries.get(*seq as usize - 1) == Some(entry);
        require(self.confirmed.iter().all(has), Violation::ConfirmedEntryLost)
    }
}
