//! This device's copy of a game, whatever its role: the log, the barrier that holds outputs back until
//! the log is saved, and the exchange that brings two logs level. Whoever is ahead pushes.

use uttt_sorted::SortedMap;

use super::copies::CopyState;
use crate::pending::{self, MAX_AHEAD};
use std::borrow::Cow;
use std::{collections::VecDeque, time::Duration};

use crate::{
    Abridged, Act, ActRefusal, Entry, Fault, Head, Identity, Log, Name, Pending, PlayerKey, SeatAct, Secret,
    wire::{MAX_ENTRIES, MAX_MESSAGE_BYTES, MatchMessage, Reaction, Roster},
};

/// A seat's reactions that come closer together than this are dropped.
const REACTION_GAP: Duration = Duration::from_secs(2);
/// A patch that takes moves back can be large, so batches are cut by size too.
const BYTES_PER_ENTRY: usize = 400;
const BYTES_PER_OWNER: usize = 12;

/// Whether what a peer sent was taken, or why it is refused.
pub(super) type Verdict = Result<(), Fault>;

#[derive(Clone)]
pub enum Role {
    /// This device plays every seat.
    Local,
    Host {
        identity: Identity,
        secret: Secret,
    },
    Guest {
        identity: Identity,
        secret: Option<Secret>,
        watch: bool,
    },
}

/// What a session starts from.
pub struct SavedSession {
    pub log: Log,
    pub pending: Option<Pending>,
    /// By seat.
    pub names: Vec<Name>,
    /// Whether every seat is known to hold the whole log.
    pub acknowledged: bool,
}

/// What storage lacks, to be written in one transaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsaved<'a> {
    /// These follow the saved entries.
    pub entries: &'a [Entry],
    /// This replaces the saved pending act.
    pub pending: Option<&'a Pending>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Send(PlayerKey, MatchMessage),
    /// This device's pending act was overtaken, and no longer applies.
    Lapsed(Act),
    Reaction {
        seat: u8,
        reaction: Reaction,
    },
}

/// Why the match has stopped at its last agreed entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt {
    pub fault: Fault,
    /// Whether the other side refused us, rather than we them.
    pub reported: bool,
}

/// A connected peer. A guest has only its host.
#[derive(Default)]
pub(super) struct Peer {
    /// How far its log goes, as last heard. `None` until it has greeted us.
    pub heard: Option<u32>,
    /// How far entries have been sent to it.
    pub sent: u32,
    /// These three are from a guest's hello.
    pub visit: u32,
    pub name: Name,
    pub watch: bool,
}

pub(crate) struct Replica {
    pub role: Role,
    pub name: Name,
    pub roster: Roster,
    pub is_leaving: bool,
    pub is_by_post: bool,
    /// Whether this device's player would not be at fault, if they were claimed against now.
    pub disputes_claims: bool,
    pub pending: Option<Pending>,
    /// By post, other guests' acts that follow the log and the pending ones. The host has yet to order them.
    pub preview: Vec<SeatAct>,
    pub copies: CopyState,
    pub(super) peers: SortedMap<PlayerKey, Peer>,
    log: Log,
    saved_seq: u32,
    saved_pending: Option<Pending>,
    outputs: VecDeque<Output>,
    halt: Option<Halt>,
    last_reactions: [Option<Duration>; 4],
}

impl Replica {
    pub fn new(role: Role, name: Name, saved: SavedSession) -> Self {
        let SavedSession { log, pending, mut names, .. } = saved;
        names.resize(log.header().settings.players().into(), Name::default());
        Self {
            role,
            name,
            roster: Roster { names, ..Roster::default() },
            is_leaving: false,
            is_by_post: false,
            disputes_claims: false,
            preview: Vec::new(),
            copies: CopyState::default(),
            peers: SortedMap::new(),
            saved_seq: log.seq(),
            saved_pending: pending.clone(),
            outputs: VecDeque::new(),
            halt: None,
            last_reactions: [None; 4],
            pending,
            log,
        }
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn key(&self) -> Option<PlayerKey> {
        self.role.identity().map(Identity::key)
    }

    pub fn seat(&self) -> Option<u8> {
        self.seat_in(&self.log)
    }

    pub fn seat_in(&self, log: &Log) -> Option<u8> {
        log.table().seat_of(&self.key()?)
    }

    pub fn is_to_move_in(&self, log: &Log) -> bool {
        let table = log.table();
        table.has_started() && table.ending().is_none() && self.seat_in(log) == Some(table.state().turn())
    }

    pub fn halt(&self) -> Option<Halt> {
        self.halt
    }

    pub fn stop(&mut self, fault: Fault, reported: bool) {
        self.halt.get_or_insert(Halt { fault, reported });
    }

    /// A player who gives no name keeps the one that the seat had.
    pub fn rename_seat(&mut self, seat: u8, name: &Name) {
        if !name.as_str().is_empty()
            && let Some(known) = self.roster.names.get_mut(usize::from(seat))
        {
            known.clone_from(name);
        }
    }

    /// Signs an act of this device's for the place after `follows`.
    pub fn sign(&self, action: SeatAct, follows: Head) -> SeatAct {
        match self.role.identity() {
            Some(identity) => action.sign(identity, self.log.id(), follows.hash),
            None => action,
        }
    }

    /// Appends an action, as only a host or a local game may.
    pub fn order(&mut self, action: SeatAct) -> Result<(), ActRefusal> {
        self.log.append(action)?;
        Ok(())
    }

    /// The same for a guest's action, which overtakes what this host has held back.
    pub fn order_for_guest(&mut self, action: SeatAct) -> Result<(), ActRefusal> {
        self.order(action)?;
        let lapsed = self.rebase_pending();
        self.report_lapsed(lapsed);
        Ok(())
    }

    /// The pending acts, and those previewed after them.
    pub fn ahead(&self) -> impl Iterator<Item = &SeatAct> {
        self.pending.iter().flat_map(Pending::run).chain(&self.preview)
    }

    /// What this device's next act would follow.
    pub fn tip(&self) -> Cow<'_, Log> {
        match self.ahead().next() {
            None => Cow::Borrowed(&self.log),
            Some(_) => Cow::Owned(self.log.extended(self.ahead())),
        }
    }

    /// Checks and signs an act of this device's, and makes it pending.
    pub fn act_ahead(&mut self, act: Act, used_ms: Option<u32>) -> Result<(), ActRefusal> {
        if self.ahead().count() >= MAX_AHEAD {
            return Err(ActRefusal::Busy);
        }
        let tip = self.tip();
        let seat = match act {
            Act::Sit { .. } => tip.table().seats().len() as u8,
            _ => self.seat_in(&tip).ok_or(ActRefusal::NoSeat)?,
        };
        let action = SeatAct { used_ms, ..SeatAct::unsigned(seat, act) };
        tip.table().check_with_time(&action)?;
        let run = self.ahead().cloned().chain([self.sign(action, tip.head())]).collect();
        self.pending = Pending::of(&self.log, run);
        self.preview.clear();
        Ok(())
    }

    pub fn unsaved(&self) -> Option<Unsaved<'_>> {
        let entries = &self.log.entries()[self.saved_seq as usize..];
        if entries.is_empty() && self.pending == self.saved_pending {
            return None;
        }
        Some(Unsaved { entries, pending: self.pending.as_ref() })
    }

    pub fn saved(&mut self) {
        self.saved_seq = self.log.seq();
        self.saved_pending.clone_from(&self.pending);
    }

    pub fn roll_back(&mut self) {
        self.outputs.clear();
        self.preview.clear();
        let mut kept = Log::new(self.log.header().clone()).expect("this header was valid before");
        kept.append_verified(&self.log.entries()[..self.saved_seq as usize])
            .expect("these entries replayed before");
        self.log = kept;
        self.pending.clone_from(&self.saved_pending);
        for peer in self.peers.values_mut() {
            peer.sent = peer.sent.min(self.saved_seq);
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        if self.unsaved().is_some() {
            return None;
        }
        loop {
            match self.outputs.pop_front()? {
                // The entry for its place came before it could leave, so it is no longer what is saved.
                Output::Send(_, MatchMessage::Submit { seq, .. }) if seq <= self.log.seq() => {}
                output => return Some(output),
            }
        }
    }

    pub fn send(&mut self, to: PlayerKey, message: MatchMessage) {
        self.outputs.push_back(Output::Send(to, message));
    }

    /// A peer that has its last entry acknowledged may think the match over, and leave. So this goes before that.
    pub fn send_before_head(&mut self, to: PlayerKey, message: MatchMessage) {
        let head =
            self.outputs.iter().position(|output| matches!(output, Output::Send(_, MatchMessage::Head(_))));
        self.outputs.insert(head.unwrap_or(self.outputs.len()), Output::Send(to, message));
    }

    pub fn send_head(&mut self, to: PlayerKey) {
        self.send(to, MatchMessage::Head(self.log.head()));
    }

    pub fn report_lapsed(&mut self, act: Option<Act>) {
        self.outputs.extend(act.map(Output::Lapsed));
    }

    pub fn spread_reaction(&mut self, seat: u8, reaction: Reaction, from: Option<PlayerKey>, now: Duration) {
        let seated = &mut self.last_reactions[..self.log.table().seats().len()];
        let Some(last) = seated.get_mut(usize::from(seat)) else { return };
        if last.is_some_and(|last| now < last + REACTION_GAP) {
            return;
        }
        *last = Some(now);
        self.outputs.push_back(Output::Reaction { seat, reaction });
        for peer in self.greeted_peers().into_iter().filter(|&peer| Some(peer) != from) {
            self.send(peer, MatchMessage::React { seat, reaction });
        }
    }

    pub fn is_linked_to(&self, key: &PlayerKey) -> bool {
        self.peers.get(key).is_some_and(|peer| peer.heard.is_some())
    }

    /// Whether that peer has greeted us, and our logs are level.
    pub fn is_level_with(&self, key: &PlayerKey) -> bool {
        self.peers.get(key).is_some_and(|peer| peer.heard == Some(self.log.seq()))
    }

    pub fn greeted_peers(&self) -> Vec<PlayerKey> {
        self.peers.keys().copied().filter(|key| self.is_linked_to(key)).collect()
    }

    /// Whether something that was sent may need sending again.
    pub fn awaits_answer(&self) -> bool {
        let is_behind = |peer: &Peer| peer.heard.is_none_or(|heard| heard < self.log.seq());
        self.peers.values().any(|peer| self.pending.is_some() || is_behind(peer))
    }

    pub fn hear_head(&mut self, from: PlayerKey, head: Head) -> Verdict {
        self.log.check_head(head)?;
        if let Some(peer) = self.peers.get_mut(&from) {
            peer.heard = peer.heard.map(|heard| heard.max(head.seq));
        }
        Ok(())
    }

    /// Sends each peer the next batch of what it lacks.
    pub fn push_entries(&mut self) {
        for (&key, peer) in &mut self.peers {
            let Some(heard) = peer.heard else { continue };
            let from = peer.sent.max(heard);
            if from < self.log.unsigned_until() {
                peer.sent = self.log.seq();
                self.outputs
                    .push_back(Output::Send(key, MatchMessage::Abridged { log: Abridged::of(&self.log) }));
                continue;
            }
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
                peer.sent = last.seq;
                self.outputs.push_back(Output::Send(key, MatchMessage::Entries { entries }));
            }
        }
    }

    /// Makes the next push start from what each peer has acknowledged.
    pub fn resend_entries(&mut self) {
        for peer in self.peers.values_mut() {
            peer.sent = 0;
        }
    }

    /// Appends a peer's entries, and acknowledges them.
    pub fn receive_entries(&mut self, from: PlayerKey, entries: Vec<Entry>) -> Verdict {
        let last = entries.last().map(Entry::head);
        self.append_entries(entries)?;
        if let Some(head) = last {
            self.hear_head(from, head)?;
        }
        self.send_head(from);
        Ok(())
    }

    /// Verifies and appends what is new in `entries`, up to the first that is wrong.
    pub fn append_entries(&mut self, entries: Vec<Entry>) -> Verdict {
        let mut lapsed = None;
        let verdict = entries.into_iter().try_for_each(|entry| {
            match self.log.entry(entry.seq) {
                Some(ours) if *ours != entry && ours.action.signature.is_some() => {
                    return Err(Fault::Diverged);
                }
                None if entry.seq == self.log.seq() + 1 => {
                    self.log.verify_and_append(entry)?;
                    self.preview.clear();
                    lapsed = lapsed.or(self.rebase_pending());
                }
                // A repeat, or an entry beyond a gap: our head tells the sender what we need.
                _ => {}
            }
            Ok(())
        });
        self.report_lapsed(lapsed);
        verdict
    }

    /// Goes on to the end of a verified log, over entries whose signatures it lacks. Pending acts cannot follow.
    pub(super) fn skip_to_end_of(&mut self, theirs: &Log) -> Verdict {
        let new = &theirs.entries()[self.log.seq() as usize..];
        let mut longer = self.log.clone();
        longer.append_verified(new)?;
        self.log = longer;
        self.preview.clear();
        let played = self.pending.take().as_ref().and_then(Pending::first_own_play);
        let seat = self.seat();
        let is_in =
            |act: &Act| new.iter().any(|entry| Some(entry.action.seat) == seat && entry.action.act == *act);
        self.report_lapsed(played.filter(|act| !is_in(act)));
        Ok(())
    }

    /// Moves the pending acts onto the entry just appended. Returns an act that has lapsed.
    fn rebase_pending(&mut self) -> Option<Act> {
        let run = self.pending.iter().flat_map(Pending::run).cloned().collect();
        let rebased = pending::after_entry(run, &self.log, self.role.identity()?, self.disputes_claims);
        self.pending = Pending::of(&self.log, rebased.run);
        rebased.lapsed
    }
}

impl Role {
    pub fn identity(&self) -> Option<&Identity> {
        match self {
            Self::Local => None,
            Self::Host { identity, .. } | Self::Guest { identity, .. } => Some(identity),
        }
    }
}
