//! The host's side: it lets peers in, and puts their acts in order.

use std::time::Duration;

use super::{
    admissions::{Admissions, JoinRequest},
    replica::{Peer, Replica, Verdict},
};
use crate::{
    Act, ActRefusal, Entry, Fault, Head, Log, PlayerKey, SeatAct, Secret,
    wire::{MatchMessage, Roster},
};

/// Spectators, and guests on their way to a seat.
const MAX_UNSEATED: usize = 16;

pub(crate) struct Host {
    secret: Secret,
    pub(super) admissions: Admissions,
    /// The turn whose time may have run out.
    pub(super) claimable_turn: Option<u32>,
    /// How far each seat is known to have saved.
    acknowledged: [u32; 4],
    /// Whether a letter may be lying in a mailbox, unread.
    pub(super) awaits_mail: bool,
    /// The key that each seat is kept for, if any.
    pub(super) reserved: Vec<Option<PlayerKey>>,
}

impl Host {
    pub fn new(secret: Secret, acknowledged: u32, awaits_mail: bool) -> Self {
        let admissions = Admissions::default();
        Self {
            secret,
            admissions,
            claimable_turn: None,
            acknowledged: [acknowledged; 4],
            awaits_mail,
            reserved: Vec::new(),
        }
    }

    /// The host's own act needs nobody's confirmation.
    pub fn act(&self, replica: &mut Replica, act: Act, used_ms: Option<u32>) -> Result<(), ActRefusal> {
        if replica.pending.is_some() || self.holds_back(replica) {
            return replica.act_ahead(act, used_ms);
        }
        let seat = replica.seat().ok_or(ActRefusal::NoSeat)?;
        let action = SeatAct { used_ms, ..SeatAct::unsigned(seat, act) };
        // Checking is much cheaper than signing.
        replica.log().table().check_with_time(&action)?;
        replica.order(replica.sign(action, replica.log().head()))
    }

    /// Whether the next place may have been taken, or a guest may have posted an act for it, unheard.
    fn holds_back(&self, replica: &Replica) -> bool {
        let table = replica.log().table();
        let is_linked = table.seats().iter().any(|key| replica.is_linked_to(key));
        replica.is_behind() || self.awaits_mail && table.has_started() && !is_linked
    }

    /// Orders the acts that were held back, unless they still are.
    pub fn order_pending(&self, replica: &mut Replica) {
        if !self.holds_back(replica)
            && let Some(pending) = replica.pending.take()
        {
            let lapsed = pending.run().find(|action| replica.order((*action).clone()).is_err());
            replica.report_lapsed(lapsed.map(|action| action.act));
        }
    }

    pub fn connected(&self, replica: &mut Replica, key: PlayerKey) {
        if let Some(peer) = replica.peers.get_mut(&key) {
            // The guest may not have noticed the change, and then will not say hello again.
            peer.sent = 0;
        } else if replica.log().table().seat_of(&key).is_some() {
            // This session may be newer than the link, on which the guest has said hello already.
            replica.send(key, MatchMessage::Refused { reason: Fault::NotGreeted });
        }
    }

    pub fn receive(
        &mut self,
        replica: &mut Replica,
        from: PlayerKey,
        message: MatchMessage,
        now: Duration,
    ) -> Verdict {
        let seat = replica.log().table().seat_of(&from);
        let peer = replica.peers.get(&from);
        let is_spectator = seat.is_none() && peer.is_some_and(|peer| peer.watch);
        let verdict = match message {
            MatchMessage::Hello { visit, head, name, secret, watch, .. } => {
                self.receive_hello(replica, JoinRequest { key: from, name, watch }, visit, head, secret)
            }
            MatchMessage::Refused { reason } => {
                if seat.is_some() && reason.is_disagreement() {
                    replica.stop(reason, true);
                } else if seat.is_none() || reason == Fault::UnknownMatch {
                    self.drop_peer(replica, from);
                }
                Ok(())
            }
            MatchMessage::Unknown
            | MatchMessage::Clock(_)
            | MatchMessage::Branch(_)
            | MatchMessage::Takeover(_)
            | MatchMessage::Messages(_)
            | MatchMessage::Addresses { .. }
            | MatchMessage::CallOff { .. }
            | MatchMessage::Mailboxes { .. } => Ok(()),
            _ if peer.is_none() => Err(Fault::NotGreeted),
            MatchMessage::Head(head) => {
                replica.hear_head(from, head).map(|()| self.acknowledge(replica.log(), from, head))
            }
            // A spectator that has heard an old head of ours thinks us behind. It only needs the new one.
            MatchMessage::Entries { .. } | MatchMessage::Abridged { .. } if is_spectator => {
                replica.send_head(from);
                Ok(())
            }
            // It has changed its mind, and its new hello was overtaken by the old one or by our answer to that.
            MatchMessage::Submit { action: SeatAct { act: Act::Sit { .. }, .. }, .. } if is_spectator => {
                Err(Fault::NotGreeted)
            }
            _ if is_spectator => Err(Fault::NotYourSeat),
            MatchMessage::Submit { seq, action } => self.receive_submission(replica, from, seq, action),
            MatchMessage::Entries { entries } => self.receive_entries(replica, from, entries),
            MatchMessage::Abridged { log } => replica.receive_abridged(from, &log),
            MatchMessage::React { seat: claimed, reaction } if seat == Some(claimed) => {
                replica.spread_reaction(claimed, reaction, Some(from), now);
                Ok(())
            }
            MatchMessage::React { .. } => Err(Fault::NotYourSeat),
            MatchMessage::Waiting | MatchMessage::Welcome { .. } => Err(Fault::Malformed),
        };
        // Only a player's history matters. Anyone else who differs is just refused.
        if verdict == Err(Fault::Diverged) && seat.is_some() {
            replica.stop(Fault::Diverged, false);
        }
        verdict
    }

    fn receive_hello(
        &mut self,
        replica: &mut Replica,
        request: JoinRequest,
        visit: u32,
        head: Head,
        secret: Option<Secret>,
    ) -> Verdict {
        let table = replica.log().table();
        let key = request.key;
        if table.seat_of(&key).is_none() {
            if secret.is_some_and(|secret| !secret.matches(&self.secret)) {
                return Err(Fault::WrongSecret);
            }
            let unseated = replica.peers.keys().filter(|&peer| *peer != key && table.seat_of(peer).is_none());
            // Someone who was invited to a lobby that has closed is let in, and its log tells them so.
            let is_seat_gone = if secret.is_some() { table.has_started() } else { !table.has_free_seat() };
            if unseated.count() >= MAX_UNSEATED || !request.watch && is_seat_gone {
                return Err(Fault::TableFull);
            }
            match self.admissions.was_accepted(&request, visit) {
                _ if secret.is_some() => {}
                Some(true) => {}
                Some(false) => return Err(Fault::Declined),
                None => {
                    self.admissions.add(request, visit, head);
                    replica.send(key, MatchMessage::Waiting);
                    return Ok(());
                }
            }
        }
        replica.log().check_head(head)?;
        let JoinRequest { name, watch, .. } = request;
        replica.peers.insert(key, Peer { heard: Some(head.seq), sent: 0, visit, name, watch });
        self.acknowledge(replica.log(), key, head);
        // A changed roster is announced to everyone, which welcomes this peer too.
        if current_roster(replica) == replica.roster {
            self.welcome(replica, key);
        }
        Ok(())
    }

    fn receive_submission(
        &self,
        replica: &mut Replica,
        from: PlayerKey,
        seq: u32,
        action: SeatAct,
    ) -> Verdict {
        let log = replica.log();
        if seq > log.seq() + 1 {
            // We are the ones behind. Our head makes the guest send the rest.
            replica.send_head(from);
            return Ok(());
        }
        if log.signer_of(&action) != Some(from) {
            return Err(Fault::NotYourSeat);
        }
        if seq <= log.seq() {
            let is_repeat = log.entry(seq).is_some_and(|entry| entry.action == action);
            return if is_repeat { Ok(()) } else { Err(Fault::Overtaken) };
        }
        log.check_signature(&action)?;
        // The guest sends it again until it is due, or is overtaken.
        if self.is_due(log, &action) && !replica.is_behind() {
            replica.order_for_guest(action)?;
        }
        Ok(())
    }

    /// Whether the next seat is neither kept for another key, nor comes before the one kept for this.
    pub fn may_sit_next(&self, log: &Log, key: PlayerKey) -> bool {
        match self.reserved.get(log.table().seats().len()) {
            Some(Some(kept_for)) => *kept_for == key,
            Some(None) => !self.reserved.contains(&Some(key)),
            None => true,
        }
    }

    /// Only a claim on time, or a request for a seat out of order, can come too early.
    pub fn is_due(&self, log: &Log, action: &SeatAct) -> bool {
        if let Act::Sit { key } = action.act {
            return self.may_sit_next(log, key);
        }
        let is_claim = action.act == Act::Claim && log.table().check(action.seat, Act::Claim).is_ok();
        !is_claim || self.claimable_turn == Some(log.table().turns())
    }

    fn receive_entries(&mut self, replica: &mut Replica, from: PlayerKey, entries: Vec<Entry>) -> Verdict {
        let entries = Self::trusted_entries(replica.log(), from, entries);
        let last = entries.last().map(Entry::head);
        replica.receive_entries(from, entries)?;
        if let Some(head) = last {
            self.acknowledge(replica.log(), from, head);
        }
        Ok(())
    }

    /// A guest may bring back entries that the host has lost, but must not seat others by that way.
    /// Their seats are believed only under a later entry of the host's own.
    pub fn trusted_entries(log: &Log, from: PlayerKey, mut entries: Vec<Entry>) -> Vec<Entry> {
        let seats_another = |entry: &Entry| {
            entry.seq > log.seq() && matches!(entry.action.act, Act::Sit { key } if key != from)
        };
        if entries.iter().any(seats_another) {
            let mut trial = log.clone();
            let new = entries.iter().filter(|entry| entry.seq > log.seq());
            let valid = new.take_while(|&entry| trial.verify_and_append(entry.clone()).is_ok());
            let vouched = valid.filter(|entry| entry.action.seat == 0).last().map_or(0, |entry| entry.seq);
            let doubted = entries.iter().position(|entry| entry.seq > vouched && seats_another(entry));
            entries.truncate(doubted.unwrap_or(entries.len()));
        }
        entries
    }

    /// Nothing more is sent to a peer that has left, or no longer has the match.
    pub fn drop_peer(&mut self, replica: &mut Replica, key: PlayerKey) {
        replica.peers.remove(&key);
        self.admissions.forget(&key);
        let log = replica.log();
        // A guest that has not acted in a rematch may simply not have heard of it yet.
        if let Some(seat) = log.table().seat_of(&key)
            && log.table().ending().is_some()
            && log.entries().iter().any(|entry| entry.action.seat == seat)
        {
            self.acknowledged[usize::from(seat)] = log.seq();
        }
    }

    pub fn acknowledged(&self, replica: &Replica) -> &[u32] {
        &self.acknowledged[..replica.log().table().seats().len()]
    }

    /// `head` has been checked against `log`.
    pub fn acknowledge(&mut self, log: &Log, from: PlayerKey, head: Head) {
        if head.seq <= log.seq()
            && let Some(seat) = log.table().seat_of(&from)
        {
            let acknowledged = &mut self.acknowledged[usize::from(seat)];
            *acknowledged = head.seq.max(*acknowledged);
        }
    }

    /// A seat has lost entries that it had acknowledged.
    pub fn resend_from(&mut self, seat: u8, seq: u32) {
        let acknowledged = &mut self.acknowledged[usize::from(seat)];
        *acknowledged = seq.min(*acknowledged);
    }

    pub fn restore_acknowledged(&mut self, replica: &Replica, saved: &[u32]) {
        for (known, &saved) in self.acknowledged.iter_mut().zip(saved) {
            *known = saved.min(replica.log().seq()).max(*known);
        }
    }

    pub fn announce_roster(&self, replica: &mut Replica) {
        let roster = current_roster(replica);
        if roster != replica.roster {
            replica.roster = roster;
            for key in replica.greeted_peers() {
                self.welcome(replica, key);
            }
        }
    }

    fn welcome(&self, replica: &mut Replica, key: PlayerKey) {
        let Some(&Peer { visit, .. }) = replica.peers.get(&key) else { return };
        // The secret gets a seat, so someone who was let in only to watch is not told it.
        let secret = replica.log().table().seats().contains(&key).then_some(self.secret);
        let head = replica.log().head();
        replica.send(
            key,
            MatchMessage::Welcome {
                visit,
                head,
                roster: replica.roster.clone(),
                secret,
                support: Default::default(),
            },
        );
    }
}

fn current_roster(replica: &Replica) -> Roster {
    let seats = replica.log().table().seats();
    let mut names = replica.roster.names.clone();
    let mut present = Vec::new();
    for (seat, key) in seats.iter().enumerate() {
        let name =
            if seat == 0 { Some(&replica.name) } else { replica.peers.get(key).map(|peer| &peer.name) };
        present.push(name.is_some());
        // A player who gives no name keeps the one that the seat had on one phone.
        if let Some(name) = name.filter(|name| !name.as_str().is_empty()) {
            names[seat].clone_from(name);
        }
    }
    let spectators = replica.peers.iter().filter(|(key, peer)| peer.watch && !seats.contains(key));
    Roster { names, present, spectators: spectators.count() as u8 }
}
