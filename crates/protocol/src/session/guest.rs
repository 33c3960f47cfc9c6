//! A guest's side: it signs and submits, and believes nothing that it has not replayed.

use std::time::Duration;

use super::replica::{Peer, Replica, Role, Verdict};
use crate::{
    Act, ActRefusal, Entry, Fault, Log, Name, Pending, PlayerKey, SeatAct,
    pending::{self, MAX_AHEAD},
    wire::MatchMessage,
};

pub(crate) struct Guest {
    /// The number in the hellos of the present connection.
    visit: u32,
    awaits_admission: bool,
    /// Whether a request for a seat may be lying in a mailbox.
    pub has_asked_by_post: bool,
}

impl Guest {
    pub fn new(visit: u32) -> Self {
        Self { visit, awaits_admission: false, has_asked_by_post: false }
    }

    /// The act goes to the host once it has been saved.
    pub fn act(&self, replica: &mut Replica, act: Act, used_ms: Option<u32>) -> Result<(), ActRefusal> {
        replica.act_ahead(act, used_ms)?;
        send_pending(replica);
        Ok(())
    }

    pub fn connected(&mut self, replica: &mut Replica, peer: PlayerKey) {
        if replica.log().header().host() == Some(peer) && replica.halt().is_none() && !self.has_left(replica)
        {
            self.begin_visit(replica, peer);
        }
    }

    pub fn receive(
        &mut self,
        replica: &mut Replica,
        from: PlayerKey,
        message: MatchMessage,
        now: Duration,
    ) -> Verdict {
        if replica.log().header().host() != Some(from) {
            return Err(Fault::UnknownMatch);
        }
        let was_greeted = replica.is_linked_to(&from);
        let verdict = match message {
            MatchMessage::Welcome { visit, head, mut roster, secret: shared, .. } => {
                if visit == self.visit
                    && let Some(host) = replica.peers.get_mut(&from)
                {
                    host.heard.get_or_insert(0);
                }
                self.awaits_admission = false;
                let players = replica.roster.names.len();
                roster.names.resize(players, Name::default());
                roster.present.truncate(players);
                replica.roster = roster;
                if let Role::Guest { secret, .. } = &mut replica.role {
                    *secret = secret.or(shared);
                }
                replica.hear_head(from, head)
            }
            MatchMessage::Head(head) => replica.hear_head(from, head),
            MatchMessage::Entries { entries } => self.receive_entries(replica, from, entries),
            MatchMessage::Abridged { log } => replica.receive_abridged(from, &log),
            other => {
                self.receive_notice(replica, from, other, now);
                return Ok(());
            }
        };
        match verdict {
            Err(fault) => replica.stop(fault, false),
            Ok(()) if !was_greeted => send_pending(replica),
            Ok(()) => {}
        }
        verdict
    }

    fn receive_entries(&mut self, replica: &mut Replica, host: PlayerKey, entries: Vec<Entry>) -> Verdict {
        let before = replica.log().seq();
        let verdict = replica.receive_entries(host, entries);
        if replica.log().seq() > before && verdict.is_ok() {
            send_pending(replica);
        }
        verdict
    }

    /// `entries` come from a letter, and are all new.
    pub fn append_entries(&mut self, replica: &mut Replica, entries: Vec<Entry>) -> Verdict {
        replica.append_entries(entries)?;
        send_pending(replica);
        Ok(())
    }

    /// The messages that say nothing about the log.
    fn receive_notice(
        &mut self,
        replica: &mut Replica,
        host: PlayerKey,
        message: MatchMessage,
        now: Duration,
    ) {
        let seat = replica.seat();
        match message {
            MatchMessage::Waiting => self.awaits_admission = true,
            MatchMessage::React { seat: other, reaction } if Some(other) != seat => {
                replica.spread_reaction(other, reaction, Some(host), now);
            }
            MatchMessage::Refused { reason: Fault::NotGreeted } if replica.is_linked_to(&host) => {
                self.begin_visit(replica, host);
            }
            // A late answer to a hello from before this guest was seated means nothing now.
            MatchMessage::Refused { reason: Fault::TableFull | Fault::Declined } if seat.is_some() => {}
            // Nor does one from before it had the invite, with which nobody is declined.
            MatchMessage::Refused { reason: Fault::Declined }
                if matches!(replica.role, Role::Guest { secret: Some(_), .. }) => {}
            MatchMessage::Refused { reason } if reason.is_disagreement() || reason.is_turning_away() => {
                replica.stop(reason, true);
            }
            _ => {}
        }
    }

    fn begin_visit(&mut self, replica: &mut Replica, host: PlayerKey) {
        self.visit = self.visit.wrapping_add(1);
        replica.peers.insert(host, Peer::default());
        self.send_hello(replica);
    }

    pub fn send_hello(&self, replica: &mut Replica) {
        let Role::Guest { secret, watch, .. } = replica.role else { return };
        let Some(host) = connected_host(replica) else { return };
        let head = replica.log().head();
        let name = replica.name.clone();
        replica.send(
            host,
            MatchMessage::Hello { visit: self.visit, head, name, secret, watch, support: Default::default() },
        );
    }

    /// Sends again whatever the host has not answered.
    pub fn retry(&self, replica: &mut Replica) {
        if replica.greeted_peers().is_empty() {
            self.send_hello(replica);
        } else {
            send_pending(replica);
        }
    }

    pub fn awaits_admission(&self, replica: &Replica) -> bool {
        self.awaits_admission && connected_host(replica).is_some()
    }

    pub fn ask_for_seat(&mut self, replica: &mut Replica) {
        if connected_host(replica).is_some_and(|host| replica.is_level_with(&host)) && wants_seat(replica) {
            // The host's own word on who is seated is at hand.
            replica.preview.clear();
            self.sit(replica);
        }
    }

    pub fn ask_for_seat_by_post(&mut self, replica: &mut Replica) {
        if connected_host(replica).is_none() && wants_seat(replica) {
            self.sit(replica);
        }
    }

    fn sit(&mut self, replica: &mut Replica) {
        let Some(key) = replica.key() else { return };
        if !replica.log().table().has_free_seat() {
            return replica.stop(Fault::TableFull, true);
        }
        // Other guests may have asked for every seat. The host's answer will tell.
        let _ = self.act(replica, Act::Sit { key }, None);
    }

    /// A request for a seat may be on its way. Only the answer to a new hello shows whether it arrived.
    pub fn begin_leaving(&mut self, replica: &mut Replica) {
        if let Some(host) = connected_host(replica)
            && replica.seat().is_none()
            && replica.pending.is_some()
        {
            self.awaits_admission = false;
            self.begin_visit(replica, host);
        }
    }

    /// Drops a request for a seat once the host has shown that it did not get it, and tells the host.
    pub fn withdraw(&mut self, replica: &mut Replica) {
        if replica.seat().is_some() || self.has_asked_by_post && may_yet_be_seated(replica) {
            return;
        }
        let host = connected_host(replica);
        let host_lacks_request = match host {
            Some(host) => replica.is_level_with(&host) || self.awaits_admission,
            None => replica.is_by_post,
        };
        if host_lacks_request {
            self.drop_pending(replica);
        }
        if let Some(host) = host
            && self.has_left(replica)
        {
            replica.peers.clear();
            replica.send(host, MatchMessage::Refused { reason: Fault::UnknownMatch });
        }
    }

    /// Whether it left with no seat, and none asked for. It takes no further part.
    pub fn has_left(&self, replica: &Replica) -> bool {
        replica.is_leaving && replica.seat().is_none() && replica.pending.is_none() && !self.has_asked_by_post
    }

    pub fn drop_pending(&mut self, replica: &mut Replica) {
        replica.preview.clear();
        replica.pending = None;
    }

    /// `next` gives an act of another guest that follows a log. Until `is_all` the mail has been read, what was
    /// previewed before stays.
    pub fn preview(&self, replica: &mut Replica, is_all: bool, next: impl Fn(&Log) -> Option<SeatAct>) {
        if is_all {
            replica.preview.clear();
        }
        while connected_host(replica).is_none() && make_way_for_click(replica, &next) {}
        let mut tip = replica.tip().into_owned();
        // Room is left for a turn of this device's own. A rematch is made only of acts that are saved.
        while replica.ahead().count() < MAX_AHEAD - 2
            && let Some(action) = next(&tip)
            && tip.append(action.clone()).is_ok()
            && !tip.table().rematch_agreed()
        {
            replica.preview.push(action);
        }
    }

    /// Brings up to date what follows from the rest.
    pub fn refresh(&mut self, replica: &Replica) {
        self.has_asked_by_post |= replica.is_by_post && replica.pending.is_some() && !replica.is_leaving;
        self.has_asked_by_post &= may_yet_be_seated(replica);
    }

    pub fn after_roll_back(&mut self, replica: &Replica) {
        self.has_asked_by_post |=
            replica.is_by_post && replica.pending.is_some() && may_yet_be_seated(replica);
    }
}

fn send_pending(replica: &mut Replica) {
    if replica.is_leaving && replica.seat().is_none() {
        return;
    }
    if let Some(action) = replica.pending.as_ref().and_then(Pending::next_if_own).cloned()
        && let Some(&host) = replica.greeted_peers().first()
    {
        replica.send_before_head(host, MatchMessage::Submit { seq: replica.log().seq() + 1, action });
    }
}

/// Signs this device's last offers again, to follow a click that another guest has posted for their place.
/// Returns whether there was one.
fn make_way_for_click(replica: &mut Replica, next: impl Fn(&Log) -> Option<SeatAct>) -> bool {
    let Some(pending) = &replica.pending else { return false };
    let Some(identity) = replica.role.identity() else { return false };
    let my_seat = pending.action.seat;
    let mut run: Vec<SeatAct> = pending.run().cloned().collect();
    let is_own_offer = |action: &&SeatAct| action.seat == my_seat && matches!(action.act, Act::Offer { .. });
    let count = run.iter().rev().take_while(is_own_offer).count();
    if count == 0 || run.len() >= MAX_AHEAD {
        return false;
    }
    let offers = run.split_off(run.len() - count);
    let click = next(&replica.log().extended(&run)).filter(|action| matches!(action.act, Act::Click { .. }));
    let Some(click) = click else { return false };
    run.push(click);
    let rebased = pending::sign_again(offers, my_seat, &replica.log().extended(&run), identity, false);
    run.extend(rebased.run);
    while run.pop_if(|action| action.seat != my_seat).is_some() {}
    replica.pending = Pending::of(replica.log(), run);
    replica.preview.clear();
    replica.report_lapsed(rebased.lapsed);
    true
}

fn connected_host(replica: &Replica) -> Option<PlayerKey> {
    replica.peers.keys().next().copied()
}

fn may_yet_be_seated(replica: &Replica) -> bool {
    replica.seat().is_none() && replica.log().table().has_free_seat() && replica.halt().is_none()
}

fn wants_seat(replica: &Replica) -> bool {
    let may_sit = matches!(replica.role, Role::Guest { watch: false, .. }) && replica.halt().is_none();
    may_sit && !replica.is_leaving && replica.pending.is_none() && replica.seat().is_none()
}
