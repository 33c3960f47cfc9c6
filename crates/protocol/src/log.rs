//! A header and its chain of entries.

use serde::{Deserialize, Serialize};
use uttt_rules::{Owner, Patch};

use crate::{Act, ActRefusal, Digest, Fault, Header, PlayerKey, SeatAct, Table};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Counts from 1.
    pub seq: u32,
    #[serde(flatten)]
    pub action: SeatAct,
    pub patch: Patch,
    /// Chains the entries so far and the resulting state.
    pub hash: Digest,
}

impl Entry {
    pub(crate) fn head(&self) -> Head {
        Head { seq: self.seq, hash: self.hash }
    }
}

/// How far a log goes. An empty one has `seq` 0 and the match id as its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    pub seq: u32,
    pub hash: Digest,
}

#[derive(Clone, Debug)]
pub struct Log {
    header: Header,
    id: Digest,
    entries: Vec<Entry>,
    table: Table,
    ended_at: Option<u32>,
    unsigned_until: u32,
}

impl Log {
    pub fn new(header: Header) -> Result<Self, Fault> {
        Ok(Self {
            table: Table::new(&header)?,
            id: header.id(),
            header,
            entries: Vec::new(),
            ended_at: None,
            unsigned_until: 0,
        })
    }

    /// Replays entries from this device's own disk. Their signatures were checked before they were
    /// saved, and the hashes cover them.
    pub fn restore(header: Header, entries: impl IntoIterator<Item = Entry>) -> Result<Self, Fault> {
        Self::new(header)?.restore_more(entries)
    }

    /// The same, after the entries that it has.
    pub fn restore_more(mut self, entries: impl IntoIterator<Item = Entry>) -> Result<Self, Fault> {
        for saved in entries {
            compare(self.append(saved.action.clone())?, &saved)?;
        }
        Ok(self)
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn id(&self) -> Digest {
        self.id
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn seq(&self) -> u32 {
        self.entries.len() as u32
    }

    pub fn head(&self) -> Head {
        Head { seq: self.seq(), hash: self.entries.last().map_or(self.id, |entry| entry.hash) }
    }

    pub fn entry(&self, seq: u32) -> Option<&Entry> {
        self.entries.get(seq.checked_sub(1)? as usize)
    }

    /// `None` beyond the log, and where an abridged one has lost the hash.
    pub fn hash_at(&self, seq: u32) -> Option<Digest> {
        if seq == 0 {
            return Some(self.id);
        }
        let entry = self.entry(seq)?;
        (entry.action.signature.is_some() || seq >= self.unsigned_until).then_some(entry.hash)
    }

    /// In an abridged match, the last entry that has lost its signature. Otherwise 0.
    pub fn unsigned_until(&self) -> u32 {
        self.unsigned_until
    }

    /// Appends an act of an abridged match. Without its signature, its `hash` cannot be worked out.
    pub(crate) fn append_unsigned(&mut self, action: SeatAct, hash: Digest) -> Result<(), ActRefusal> {
        let head = self.head();
        let entry = next_entry(&mut self.table, head, action)?;
        self.unsigned_until = entry.seq;
        self.push(Entry { hash, ..entry });
        Ok(())
    }

    /// Appends entries that have been verified before, and may have lost their signatures.
    pub(crate) fn append_verified(&mut self, entries: &[Entry]) -> Result<(), ActRefusal> {
        for Entry { action, hash, .. } in entries {
            if action.signature.is_none() && !self.table.is_local() {
                self.append_unsigned(action.clone(), *hash)?;
            } else {
                self.append(action.clone())?;
            }
        }
        Ok(())
    }

    /// The hash of the game itself: talk of a rematch after the end does not move it.
    pub fn game_hash(&self) -> Digest {
        self.ended_at.and_then(|seq| self.hash_at(seq)).unwrap_or(self.head().hash)
    }

    /// Each seat's wins in this series, then the draws, with this game if it is over. A game that one of several
    /// players gave up is neither.
    pub fn score(&self) -> Vec<u32> {
        let players = usize::from(self.header.settings.players());
        let mut score = self.header.score.clone();
        score.resize(players + 1, 0);
        if let Some(winner) = self.table.winner()
            && !self.table.has_only_a_loser()
        {
            let games = &mut score[Owner::player(winner).map_or(players, usize::from)];
            *games = games.saturating_add(1);
        }
        score
    }

    /// Whether the rematch's header counts this game as a draw, though it had only a loser. Versions 1 and 2 do so,
    /// and every peer must derive the same header.
    pub fn passes_on_false_draw(&self) -> bool {
        self.table.has_only_a_loser() && !self.table.is_local() && self.header.version < Header::TIMED_VERSION
    }

    /// The next game of the series. Every peer derives the same one.
    pub fn next_header(&self) -> Header {
        let mut score = self.score();
        if self.passes_on_false_draw()
            && let Some(draws) = score.last_mut()
        {
            *draws = draws.saturating_add(1);
        }
        let mut next = Header::new(self.header.settings.with_next_first(), self.head().hash, None)
            .with_clock(self.header.clock);
        if !self.table.is_local() {
            next.version = self.header.version;
        }
        Header { seats: self.table.seats().to_vec(), score, ..next }
    }

    /// This log with as much of `actions` as applies. Their signatures are not checked.
    pub fn extended<'a>(&self, actions: impl IntoIterator<Item = &'a SeatAct>) -> Self {
        let mut ahead = self.clone();
        for action in actions {
            if ahead.append(action.clone()).is_err() {
                break;
            }
        }
        ahead
    }

    /// Compares a peer's head with this log, as far as this one goes.
    pub(crate) fn check_head(&self, head: Head) -> Result<(), Fault> {
        match self.hash_at(head.seq) {
            Some(hash) if hash != head.hash => Err(Fault::Diverged),
            _ => Ok(()),
        }
    }

    /// The key that must have signed `action`.
    pub(crate) fn signer_of(&self, action: &SeatAct) -> Option<PlayerKey> {
        match action.act {
            Act::Sit { key } => Some(key),
            _ => self.table.seats().get(usize::from(action.seat)).copied(),
        }
    }

    /// Checks that the seat's own key signed `action` for the next place in this log.
    pub fn check_signature(&self, action: &SeatAct) -> Result<(), Fault> {
        let key = self.signer_of(action).ok_or(Fault::NotYourSeat)?;
        if action.is_signed_by(&key, self.id, self.head().hash) { Ok(()) } else { Err(Fault::BadSignature) }
    }

    /// Orders `action` as the next entry.
    pub fn append(&mut self, action: SeatAct) -> Result<&Entry, ActRefusal> {
        let head = self.head();
        let entry = next_entry(&mut self.table, head, action)?;
        Ok(self.push(entry))
    }

    /// Takes a peer's next entry, if its signature holds and our own replay gives its patch and hash.
    pub fn verify_and_append(&mut self, claimed: Entry) -> Result<(), Fault> {
        self.check_signature(&claimed.action)?;
        let mut table = self.table.clone();
        compare(&next_entry(&mut table, self.head(), claimed.action.clone())?, &claimed)?;
        self.table = table;
        self.push(claimed);
        Ok(())
    }

    fn push(&mut self, entry: Entry) -> &Entry {
        let has_ended = self.table.ending().is_some();
        self.ended_at = has_ended.then(|| self.ended_at.unwrap_or(entry.seq));
        self.entries.push(entry);
        &self.entries[self.entries.len() - 1]
    }
}

/// Makes `action` at `table`, and gives the entry that says so.
fn next_entry(table: &mut Table, head: Head, action: SeatAct) -> Result<Entry, ActRefusal> {
    let patch = table.apply(&action)?;
    let seq = head.seq + 1;
    let hash = Digest::of(&[
        b"uttt/1/entry",
        &head.hash.0,
        &seq.to_be_bytes(),
        &action.canonical_bytes(),
        action.signature.as_ref().map_or(&[], |signature| &signature.0),
        &table.state().canonical_bytes(),
    ]);
    Ok(Entry { seq, action, patch, hash })
}

fn compare(replayed: &Entry, claimed: &Entry) -> Result<(), Fault> {
    if replayed.patch != claimed.patch {
        return Err(Fault::WrongPatch);
    }
    if replayed.head() != claimed.head() {
        return Err(Fault::WrongHash);
    }
    Ok(())
}
