//! Bringing two logs level. It is the same in both directions: whoever is ahead pushes.

use super::{Output, Session};
use crate::{
    Entry, Fault, Head, PlayerKey,
    wire::{MAX_ENTRIES, MAX_MESSAGE_BYTES, MatchMessage},
};

/// A patch that takes moves back can be large, so batches are cut by size too.
const BYTES_PER_ENTRY: usize = 400;
const BYTES_PER_OWNER: usize = 12;

#[derive(Default)]
pub(super) struct Link {
    /// How far the peer's log goes, as last heard. `None` until it has greeted us.
    pub heard: Option<u32>,
    sent: u32,
    pub visit: u32,
    pub name: crate::Name,
    pub watch: bool,
}

impl Link {
    pub fn new(visit: u32) -> Self {
        Self { visit, ..Self::default() }
    }

    pub fn has_all(&self, seq: u32) -> bool {
        self.heard.is_some_and(|heard| heard >= seq)
    }

    /// Forgets what was queued for sending beyond `seq`.
    pub fn rewind(&mut self, seq: u32) {
        self.sent = self.sent.min(seq);
    }
}

impl Session {
    /// Whether `peer` has greeted us on the present connection.
    pub fn is_linked_to(&self, peer: &PlayerKey) -> bool {
        self.links.get(peer).is_some_and(|link| link.heard.is_some())
    }

    /// Whether `peer` has greeted us, and our logs are level.
    pub fn is_level_with(&self, peer: &PlayerKey) -> bool {
        self.links.get(peer).is_some_and(|link| link.heard == Some(self.log.seq()))
    }

    pub(super) fn greeted_peers(&self) -> Vec<PlayerKey> {
        self.links.iter().filter(|(_, link)| link.heard.is_some()).map(|(peer, _)| *peer).collect()
    }

    /// Compares a peer's head with our log, as far as ours goes.
    pub(super) fn check_head(&self, head: Head) -> Result<(), Fault> {
        if self.log.hash_at(head.seq).is_some_and(|hash| hash != head.hash) {
            Err(Fault::Diverged)
        } else {
            Ok(())
        }
    }

    pub(super) fn hear_head(&mut self, peer: PlayerKey, head: Head) -> Result<(), Fault> {
        self.check_head(head)?;
        if let Some(link) = self.links.get_mut(&peer) {
            link.heard = link.heard.map(|heard| heard.max(head.seq));
        }
        if let Some(seat) = self.log.table().seat_of(&peer).filter(|_| head.seq <= self.log.seq()) {
            let acknowledged = &mut self.acknowledged[usize::from(seat)];
            *acknowledged = head.seq.max(*acknowledged);
        }
        Ok(())
    }

    pub(super) fn push_entries(&mut self, peer: PlayerKey) {
        let Some(link) = self.links.get_mut(&peer) else { return };
        let Some(heard) = link.heard else { return };
        let from = link.sent.max(heard);
        let until = self.log.seq().min(heard.saturating_add(MAX_ENTRIES));
        let unsent = self.log.entries().get(from as usize..until as usize).unwrap_or_default();
        let mut bytes = 0;
        let fits = |entry: &&Entry| {
            let is_first = bytes == 0;
            bytes += BYTES_PER_ENTRY + BYTES_PER_OWNER * entry.patch.owners.len();
            is_first || bytes < MAX_MESSAGE_BYTES
        };
        let entries: Vec<Entry> = unsent.iter().take_while(fits).cloned().collect();
        if let Some(last) = entries.last() {
            link.sent = last.seq;
            self.send(peer, MatchMessage::Entries { entries });
        }
    }

    pub(super) fn resend_entries(&mut self, peer: PlayerKey) {
        if let Some(link) = self.links.get_mut(&peer) {
            link.rewind(0);
        }
    }

    /// Verifies and saves what is new in `entries`, up to the first that is wrong.
    pub(super) fn take_entries(&mut self, from: PlayerKey, entries: Vec<Entry>) -> Result<(), Fault> {
        let last = entries.last().map(|entry| Head { seq: entry.seq, hash: entry.hash });
        let before = self.log.seq();
        self.append_entries(entries)?;
        last.map_or(Ok(()), |head| self.hear_head(from, head))?;
        self.send(from, MatchMessage::Head(self.log.head()));
        if self.log.seq() > before {
            self.send_pending();
        }
        Ok(())
    }

    pub(super) fn append_entries(&mut self, entries: Vec<Entry>) -> Result<(), Fault> {
        let mut lapsed = None;
        let verdict = entries.into_iter().try_for_each(|entry| {
            match self.log.entry(entry.seq) {
                Some(ours) if *ours != entry => return Err(Fault::Diverged),
                None if entry.seq == self.log.seq() + 1 => {
                    self.log.verify_and_append(entry)?;
                    lapsed = lapsed.or(self.reconsider_pending());
                }
                // A repeat, or an entry beyond a gap: our head tells the sender what we need.
                _ => {}
            }
            Ok(())
        });
        self.outputs.extend(lapsed.map(Output::Lapsed));
        verdict
    }
}
