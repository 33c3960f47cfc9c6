//! A guest's side: it signs and submits, and believes nothing that it has not replayed.

use std::time::Duration;

use uttt_rules::Patch;

use super::{Link, Pending, Role, Session};
use crate::{
    Act, Fault, Name, PlayerKey,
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
        self.is_leaving && self.is_unseated_guest() && self.pending.is_none()
    }

    fn is_unseated_guest(&self) -> bool {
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
        let Some(&host) = self.links.keys().next() else { return };
        if !self.is_unseated_guest() {
            return;
        }
        if self.pending.is_some() && (self.is_level_with(&host) || self.awaits_admission) {
            self.pending = None;
            self.commit(Vec::new());
        }
        if self.has_left() {
            self.links.clear();
            self.send(host, MatchMessage::Refused { reason: Fault::UnknownMatch });
        }
    }

    pub(super) fn ask_for_seat(&mut self) {
        let Role::Guest { identity, watch: false, .. } = &self.role else { return };
        let is_level = self.log.header().host().is_some_and(|host| self.is_level_with(&host));
        if !is_level || self.pending.is_some() || self.seat().is_some() {
            return;
        }
        if self.log.table().has_free_seat() {
            self.submit(self.log.table().seats().len() as u8, Act::Sit { key: identity.key() });
        } else {
            self.stop(Fault::TableFull, true);
        }
    }

    pub(super) fn submit(&mut self, seat: u8, act: Act) {
        self.pending = Some(Pending { seq: self.log.seq() + 1, action: self.sign(seat, act) });
        self.commit(Vec::new());
        self.send_pending();
    }

    pub(super) fn send_pending(&mut self) {
        if self.is_leaving && self.is_unseated_guest() {
            return;
        }
        if let (Some(Pending { seq, action }), Some(&host)) =
            (self.pending.clone(), self.greeted_peers().first())
        {
            self.send(host, MatchMessage::Submit { seq, action });
        }
    }

    /// Settles the pending act against the entry just appended. Returns it if it has lapsed.
    pub(super) fn reconsider_pending(&mut self) -> Option<Act> {
        let (pending, entry) = (self.pending.take()?, self.log.entries().last()?);
        let (seat, act) = (pending.action.seat, pending.action.act);
        // A seat is asked for afresh once the logs are level.
        if (entry.action.seat, entry.action.act) == (seat, act) || matches!(act, Act::Sit { .. }) {
            return None;
        }
        // Only a resignation is meant whatever the position.
        let is_still_meant = act == Act::Resign || entry.patch == Patch::default();
        if is_still_meant && self.log.table().check(seat, act).is_ok() {
            self.pending = Some(pending);
            return None;
        }
        Some(act)
    }

    pub(super) fn sign_pending_again(&mut self) {
        if let Some(Pending { action, .. }) = self.pending.take() {
            self.pending =
                Some(Pending { seq: self.log.seq() + 1, action: self.sign(action.seat, action.act) });
        }
    }
}
