//! The host's side: it lets peers in, and puts their acts in order.

use std::{collections::VecDeque, time::Duration};

use super::{JoinRequest, Link, Role, Session};
use crate::{
    Act, Entry, Fault, Head, PlayerKey, SeatAct, Secret,
    wire::{MatchMessage, Roster},
};

const MAX_KNOCKS: usize = 4;
/// Spectators, and guests on their way to a seat.
const MAX_UNSEATED: usize = 16;
const MAX_ANSWERS_KEPT: usize = 64;

/// The peers who came without the invite.
#[derive(Default)]
pub(super) struct Door {
    /// With the latest hello of each.
    knocks: Vec<(JoinRequest, (u32, Head))>,
    answers: VecDeque<(PlayerKey, Answer)>,
}

#[derive(Clone, Copy)]
enum Answer {
    MaySit,
    MayWatch,
    /// It holds for that visit only, so they can ask again.
    Declined {
        visit: u32,
    },
}

impl Door {
    pub fn forget_knock(&mut self, key: &PlayerKey) -> Option<(JoinRequest, (u32, Head))> {
        let index = self.knocks.iter().position(|(knock, _)| knock.key == *key)?;
        Some(self.knocks.remove(index))
    }

    /// Whether `knock` has been accepted or declined, if it has been answered.
    fn answer_to(&self, knock: &JoinRequest, visit: u32) -> Option<bool> {
        let mut answers = self.answers.iter().rev().filter(|(key, _)| *key == knock.key);
        answers.find_map(|(_, answer)| match *answer {
            Answer::MaySit => Some(true),
            Answer::MayWatch => knock.watch.then_some(true),
            Answer::Declined { visit: declined } => (declined == visit).then_some(false),
        })
    }
}

impl Session {
    pub fn join_requests(&self) -> impl Iterator<Item = &JoinRequest> {
        self.door.knocks.iter().map(|(knock, _)| knock)
    }

    /// The host's answer to a knock.
    pub fn admit(&mut self, key: PlayerKey, accept: bool, now: Duration) {
        let Some((knock, (visit, head))) = self.door.forget_knock(&key) else { return };
        if self.door.answers.len() == MAX_ANSWERS_KEPT {
            self.door.answers.pop_front();
        }
        let answer = match (accept, knock.watch) {
            (true, false) => Answer::MaySit,
            (true, true) => Answer::MayWatch,
            (false, _) => Answer::Declined { visit },
        };
        self.door.answers.push_back((key, answer));
        self.receive(
            key,
            MatchMessage::Hello { visit, head, name: knock.name, secret: None, watch: knock.watch },
            now,
        );
    }

    /// Whether nobody is waiting for this device: for a host, every guest holds the whole log.
    pub fn is_acknowledged(&self) -> bool {
        self.pending.is_none() && self.seats_behind().next().is_none()
    }

    /// For a host, the seats that are not known to hold the whole log.
    pub fn seats_behind(&self) -> impl Iterator<Item = u8> {
        let seats = if matches!(self.role, Role::Host { .. }) { self.log.table().seats().len() } else { 0 };
        (1..seats as u8).filter(|&seat| self.acknowledged[usize::from(seat)] < self.log.seq())
    }

    pub(super) fn receive_as_host(
        &mut self,
        from: PlayerKey,
        message: MatchMessage,
        now: Duration,
    ) -> Result<(), Fault> {
        let seat = self.log.table().seat_of(&from);
        let link = self.links.get(&from);
        let is_spectator = seat.is_none() && link.is_some_and(|link| link.watch);
        let verdict = match message {
            MatchMessage::Hello { visit, head, name, secret, watch } => {
                self.answer_hello(JoinRequest { key: from, name, watch }, visit, head, secret)
            }
            MatchMessage::Refused { reason } => {
                if seat.is_some() && reason.is_disagreement() {
                    self.stop(reason, true);
                } else if seat.is_none() || reason == Fault::UnknownMatch {
                    self.give_up_on(from);
                }
                Ok(())
            }
            MatchMessage::Unknown | MatchMessage::Addresses { .. } | MatchMessage::Mailboxes { .. } => Ok(()),
            _ if link.is_none() => Err(Fault::NotGreeted),
            MatchMessage::Head(head) => self.hear_head(from, head),
            // A spectator that has heard an old head of ours thinks us behind. It only needs the new one.
            MatchMessage::Entries { .. } if is_spectator => {
                self.send(from, MatchMessage::Head(self.log.head()));
                Ok(())
            }
            // It has changed its mind, and its new hello was overtaken by the old one or by our answer to that.
            MatchMessage::Submit { action: SeatAct { act: Act::Sit { .. }, .. }, .. } if is_spectator => {
                Err(Fault::NotGreeted)
            }
            _ if is_spectator => Err(Fault::NotYourSeat),
            MatchMessage::Submit { seq, action } => self.take_submission(from, seq, action),
            MatchMessage::Entries { entries } => self.take_entries(from, self.vouched_for(from, entries)),
            MatchMessage::React { seat: claimed, reaction } if seat == Some(claimed) => {
                self.spread_reaction(claimed, reaction, Some(from), now);
                Ok(())
            }
            MatchMessage::React { .. } => Err(Fault::NotYourSeat),
            MatchMessage::Waiting | MatchMessage::Welcome { .. } => Err(Fault::Malformed),
        };
        // Only a player's history matters. Anyone else who differs is just refused.
        if verdict == Err(Fault::Diverged) && seat.is_some() {
            self.stop(Fault::Diverged, false);
        }
        verdict
    }

    /// Nothing more is sent to a peer that has left, or no longer has the match.
    pub(super) fn give_up_on(&mut self, peer: PlayerKey) {
        self.links.remove(&peer);
        self.door.forget_knock(&peer);
        // A guest that has not acted in a rematch may simply not have heard of it yet.
        if let Some(seat) = self.log.table().seat_of(&peer)
            && self.log.table().ending().is_some()
            && self.log.entries().iter().any(|entry| entry.action.seat == seat)
        {
            self.acknowledged[usize::from(seat)] = self.log.seq();
        }
    }

    /// A guest may bring back entries that the host has lost, but must not seat others by that way.
    /// Their seats are believed only under a later entry of the host's own.
    pub(super) fn vouched_for(&self, from: PlayerKey, mut entries: Vec<Entry>) -> Vec<Entry> {
        let seats_another = |entry: &Entry| {
            entry.seq > self.log.seq() && matches!(entry.action.act, Act::Sit { key } if key != from)
        };
        if entries.iter().any(seats_another) {
            let mut trial = self.log.clone();
            let new = entries.iter().filter(|entry| entry.seq > self.log.seq());
            let valid = new.take_while(|&entry| trial.verify_and_append(entry.clone()).is_ok());
            let vouched = valid.filter(|entry| entry.action.seat == 0).last().map_or(0, |entry| entry.seq);
            let doubted = entries.iter().position(|entry| entry.seq > vouched && seats_another(entry));
            entries.truncate(doubted.unwrap_or(entries.len()));
        }
        entries
    }

    fn answer_hello(
        &mut self,
        knock: JoinRequest,
        visit: u32,
        head: Head,
        shown: Option<Secret>,
    ) -> Result<(), Fault> {
        let Role::Host { secret, .. } = self.role else { return Err(Fault::UnknownMatch) };
        let table = self.log.table();
        let key = knock.key;
        if table.seat_of(&key).is_none() {
            if shown.is_some_and(|shown| !shown.matches(&secret)) {
                return Err(Fault::WrongSecret);
            }
            let unseated = self.links.keys().filter(|&peer| *peer != key && table.seat_of(peer).is_none());
            if unseated.count() >= MAX_UNSEATED || !knock.watch && !table.has_free_seat() {
                return Err(Fault::TableFull);
            }
            match shown.map(|_| true).or(self.door.answer_to(&knock, visit)) {
                Some(true) => {}
                Some(false) => return Err(Fault::Declined),
                None => {
                    match self.door.knocks.iter().position(|(known, _)| known.key == key) {
                        // What the host is being asked does not change under its finger.
                        Some(index) => self.door.knocks[index].1 = (visit, head),
                        None if self.door.knocks.len() < MAX_KNOCKS => {
                            self.door.knocks.push((knock, (visit, head)))
                        }
                        None => {}
                    }
                    self.send(key, MatchMessage::Waiting);
                    return Ok(());
                }
            }
        }
        self.check_head(head)?;
        let mut link = Link::new(visit);
        (link.heard, link.name, link.watch) = (Some(0), knock.name, knock.watch);
        self.links.insert(key, link);
        self.hear_head(key, head)?;
        // A changed roster is announced to everyone, which welcomes this peer too.
        if self.current_roster() == self.roster {
            self.welcome(key);
        }
        Ok(())
    }

    fn take_submission(&mut self, from: PlayerKey, seq: u32, action: SeatAct) -> Result<(), Fault> {
        let author = match &action.act {
            Act::Sit { key } => Some(key),
            _ => self.log.table().seats().get(usize::from(action.seat)),
        };
        if seq > self.log.seq() + 1 {
            // We are the ones behind. Our head makes the guest send the rest.
            self.send(from, MatchMessage::Head(self.log.head()));
            return Ok(());
        }
        if author != Some(&from) {
            return Err(Fault::NotYourSeat);
        }
        if seq <= self.log.seq() {
            let is_repeat = self.log.entry(seq).is_some_and(|entry| entry.action == action);
            return if is_repeat { Ok(()) } else { Err(Fault::Overtaken) };
        }
        self.log.check_signature(&action)?;
        // The guest sends it again until it is due, or is overtaken.
        if self.would_order(&action) {
            self.order(action)?;
        }
        Ok(())
    }

    pub(super) fn announce_roster(&mut self) {
        let roster = self.current_roster();
        if roster != self.roster {
            self.roster = roster;
            self.greeted_peers().into_iter().for_each(|peer| self.welcome(peer));
        }
    }

    fn current_roster(&self) -> Roster {
        let seats = self.log.table().seats();
        let mut names = self.roster.names.clone();
        for (seat, key) in seats.iter().enumerate() {
            let given = if seat == 0 { Some(&self.name) } else { self.links.get(key).map(|link| &link.name) };
            // A player who gives no name keeps the one that the seat had on one phone.
            if let Some(name) = given.filter(|name| !name.as_str().is_empty()) {
                names[seat].clone_from(name);
            }
        }
        let present = seats.iter().enumerate().map(|(seat, key)| seat == 0 || self.links.contains_key(key));
        let spectators = self.links.iter().filter(|(key, link)| link.watch && !seats.contains(key));
        Roster { names, present: present.collect(), spectators: spectators.count() as u8 }
    }

    fn welcome(&mut self, peer: PlayerKey) {
        if let (&Role::Host { secret, .. }, Some(&Link { visit, .. })) = (&self.role, self.links.get(&peer)) {
            // The secret gets a seat, so someone who was let in only to watch is not told it.
            let secret = self.log.table().seat_of(&peer).map(|_| secret);
            self.send(
                peer,
                MatchMessage::Welcome { visit, head: self.log.head(), roster: self.roster.clone(), secret },
            );
        }
    }
}
