//! A guest's side: it signs and submits, and believes nothing that it has not replayed.

use std::time::Duration;

use super::{Link, Role, Session};
use crate::{
    Act, Fault, Name, Pending, PlayerKey, SeatAct,
    wire::{MatchMessage, Roster},
};

impl Session {
    /// Whether this guest has reached the host, who has not let it in yet.
    pub fn awaits_admission(&self) -> bool {
        self.awaits_admission && !self.links.is_empty()
    }

    pub(super) fn is_my_host(&self, peer: &PlayerKey) -> bool {
        matches!(self.role, Role::Guest { .. }) && self.log.header().host().as_ref() == Some(peer)
    }

    pub(super) fn receive_as_guest(
        &mut self,
        host: PlayerKey,
        message: MatchMessage,
        now: Duration,
    ) -> Result<(), Fault> {
        let was_greeted = self.is_linked_to(&host);
        let verdict = match message {
            MatchMessage::Welcome { visit, head, roster, secret: shared } => {
                if let Some(link) = self.links.get_mut(&host).filter(|link| link.visit == visit) {
                    link.heard.get_or_insert(0);
                }
                self.awaits_admission = false;
                self.adopt_roster(roster);
                if let Role::Guest { secret, .. } = &mut self.role {
                    *secret = secret.or(shared);
                }
                self.hear_head(host, head)
            }
            MatchMessage::Head(head) => self.hear_head(host, head),
            MatchMessage::Entries { entries } => self.take_entries(host, entries),
            other => {
                self.take_note(host, other, now);
                return Ok(());
            }
        };
        match verdict {
            Err(fault) => self.stop(fault, false),
            Ok(()) if !was_greeted => self.send_pending(),
            Ok(()) => {}
        }
        verdict
    }

    fn take_note(&mut self, host: PlayerKey, message: MatchMessage, now: Duration) {
        match message {
            MatchMessage::Waiting => self.awaits_admission = true,
            MatchMessage::React { seat, reaction } if Some(seat) != self.seat() => {
                self.spread_reaction(seat, reaction, Some(host), now);
            }
            MatchMessage::Refused { reason: Fault::NotGreeted } if self.is_linked_to(&host) => {
                self.begin_visit(host);
                self.greet_host();
            }
            // A late answer to a hello from before this guest was seated means nothing now.
            MatchMessage::Refused { reason: Fault::TableFull | Fault::Declined } if self.seat().is_some() => {
            }
            MatchMessage::Refused { reason } if reason.is_disagreement() || reason.is_turning_away() => {
                self.stop(reason, true);
            }
            _ => {}
        }
    }

    fn adopt_roster(&mut self, mut roster: Roster) {
        let players = self.roster.names.len();
        roster.names.resize(players, Name::default());
        roster.present.truncate(players);
        self.roster = roster;
    }

    pub(super) fn begin_visit(&mut self, host: PlayerKey) {
        self.last_visit = self.last_visit.wrapping_add(1);
        self.links.insert(host, Link::new(self.last_visit));
    }

    /// Says hello, if this is a guest whose host has not answered yet.
    pub(super) fn greet_host(&mut self) {
        if self.links.values().any(|link| link.heard.is_none()) {
            self.say_hello();
        }
    }

    /// Tells the host of a new name.
    pub(super) fn introduce_again(&mut self) {
        if self.halt.is_none() {
            self.say_hello();
        }
    }

    fn say_hello(&mut self) {
        let Role::Guest { secret, watch, .. } = self.role else { return };
        if let Some((&host, &Link { visit, .. })) = self.links.first_key_value() {
            let (head, name) = (self.log.head(), self.name.clone());
            self.send(host, MatchMessage::Hello { visit, head, name, secret, watch });
        }
    }

    /// Whether this is a guest that left with no seat, and none asked for. It takes no further part.
    pub(super) fn has_left(&self) -> bool {
        self.is_leaving && self.is_unseated_guest() && self.pending.is_none() && !self.has_asked_by_post
    }

    pub(super) fn may_yet_be_seated(&self) -> bool {
        self.is_unseated_guest() && self.log.table().has_free_seat() && self.halt.is_none()
    }

    pub(super) fn is_unseated_guest(&self) -> bool {
        matches!(self.role, Role::Guest { .. }) && self.seat().is_none()
    }

    /// A request for a seat may be on its way. Only the answer to a new hello shows whether it arrived.
    pub(super) fn say_goodbye(&mut self) {
        if let Some(&host) = self.links.keys().next()
            && self.is_unseated_guest()
            && self.pending.is_some()
        {
            self.awaits_admission = false;
            self.begin_visit(host);
            self.greet_host();
        }
    }

    /// Drops a request for a seat once the host has shown that it did not get it, and tells the host.
    pub(super) fn withdraw(&mut self) {
        if !self.is_unseated_guest() || self.has_asked_by_post && self.may_yet_be_seated() {
            return;
        }
        let host = self.links.keys().next().copied();
        let has_shown =
            host.map_or(self.is_by_post, |host| self.is_level_with(&host) || self.awaits_admission);
        if has_shown {
            self.drop_pending();
        }
        if let (Some(host), true) = (host, self.has_left()) {
            self.links.clear();
            self.send(host, MatchMessage::Refused { reason: Fault::UnknownMatch });
        }
    }

    pub(super) fn drop_pending(&mut self) {
        self.glimpsed.clear();
        self.pending = None;
    }

    pub(super) fn ask_for_seat(&mut self) {
        if self.log.header().host().is_some_and(|host| self.is_level_with(&host)) && self.wants_seat() {
            // The host's own word on who is seated is at hand.
            self.glimpsed.clear();
            self.sit();
        }
    }

    pub(super) fn wants_seat(&self) -> bool {
        let may_sit = matches!(self.role, Role::Guest { watch: false, .. }) && self.halt.is_none();
        may_sit && !self.is_leaving && self.pending.is_none() && self.seat().is_none()
    }

    pub(super) fn sit(&mut self) {
        let Some(key) = self.identity().map(|identity| identity.key()) else { return };
        if !self.log.table().has_free_seat() {
            return self.stop(Fault::TableFull, true);
        }
        let seat = self.tip().table().seats().len() as u8;
        // Other guests may have asked for every seat. The host's answer will tell.
        if self.tip().table().has_free_seat() {
            self.submit(SeatAct::unsigned(seat, Act::Sit { key }));
        }
    }

    pub(super) fn submit(&mut self, action: SeatAct) {
        let run = self.ahead().cloned().chain([self.sign(action)]).collect();
        self.pending = Pending::of(&self.log, run);
        self.glimpsed.clear();
        self.send_pending();
    }

    pub(super) fn send_pending(&mut self) {
        if self.is_leaving && self.is_unseated_guest() {
            return;
        }
        let next = self.pending.as_ref().and_then(Pending::next_if_own).cloned();
        if let (Some(action), Some(&host)) = (next, self.greeted_peers().first()) {
            self.send(host, MatchMessage::Submit { seq: self.log.seq() + 1, action });
        }
    }

    /// Settles what is ahead of the log against the entry just appended. Returns an act that has lapsed.
    pub(super) fn reconsider_pending(&mut self) -> Option<Act> {
        self.glimpsed.clear();
        let lapsed;
        (self.pending, lapsed) = self.pending.take()?.after_entry(&self.log, self.identity()?);
        lapsed
    }
}
