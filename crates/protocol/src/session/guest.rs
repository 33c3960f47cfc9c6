//! A guest's side: it signs and submits, and believes nothing that it has not replayed.

use std::{borrow::Cow, time::Duration};

use super::replica::{Peer, Replica, Role, Verdict};
use crate::{
    Act, ActRefusal, Entry, Fault, Log, Name, Pending, PlayerKey, SeatAct,
    pending::{MAX_AHEAD, extended},
    wire::MatchMessage,
};

pub(crate) struct Guest {
    /// The number in the hellos of the present connection.
    visit: u32,
    awaits_admission: bool,
    /// Whether a request for a seat may be lying in a mailbox.
    pub has_asked_by_post: bool,
    /// By post, other guests' acts that follow the log and the pending ones. The host has yet to order them.
    preview: Vec<SeatAct>,
    /// The log with those of both that the player is shown, if there are any.
    shown: Option<Box<Log>>,
}

impl Guest {
    pub fn new(visit: u32) -> Self {
        let preview = Vec::new();
        Self { visit, awaits_admission: false, has_asked_by_post: false, preview, shown: None }
    }

    pub fn act(&mut self, replica: &mut Replica, act: Act, used_ms: Option<u32>) -> Result<(), ActRefusal> {
        if !self.can_add_act(replica) {
            return Err(ActRefusal::Busy);
        }
        let tip = self.tip(replica);
        let seat = replica.seat_in(&tip).ok_or(ActRefusal::NoSeat)?;
        let action = SeatAct { used_ms, ..SeatAct::unsigned(seat, act) };
        tip.table().check_with_time(&action)?;
        self.submit(replica, action);
        Ok(())
    }

    /// Signs `action` and makes it pending. It goes to the host once it has been saved.
    fn submit(&mut self, replica: &mut Replica, action: SeatAct) {
        let signed = replica.sign(action, self.tip(replica).head());
        let run = self.ahead(replica).cloned().chain([signed]).collect();
        replica.pending = Pending::of(replica.log(), run);
        self.preview.clear();
        send_pending(replica);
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
            MatchMessage::Welcome { visit, head, mut roster, secret: shared } => {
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
        if replica.log().seq() > before {
            self.preview.clear();
            if verdict.is_ok() {
                send_pending(replica);
            }
        }
        verdict
    }

    /// `entries` come from a letter, and are all new.
    pub fn append_entries(&mut self, replica: &mut Replica, entries: Vec<Entry>) -> Verdict {
        self.preview.clear();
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
        replica.send(host, MatchMessage::Hello { visit: self.visit, head, name, secret, watch });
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
            self.preview.clear();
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
        let tip = self.tip(replica);
        // Other guests may have asked for every seat. The host's answer will tell.
        if tip.table().has_free_seat() {
            let seat = tip.table().seats().len() as u8;
            self.submit(replica, SeatAct::unsigned(seat, Act::Sit { key }));
        }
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
        self.preview.clear();
        replica.pending = None;
    }

    /// `next` gives an act of another guest that follows a log.
    pub fn set_preview(&mut self, replica: &Replica, next: impl Fn(&Log) -> Option<SeatAct>) {
        self.preview.clear();
        let mut tip = self.tip(replica).into_owned();
        let was_over = replica.log().table().ending().is_some();
        // Room is left for a turn of this device's own.
        while self.ahead(replica).count() < MAX_AHEAD - 2
            && let Some(action) = next(&tip)
            && tip.append(action.clone()).is_ok()
            && tip.table().ending().is_some() == was_over
            && !tip.table().rematch_agreed()
        {
            self.preview.push(action);
        }
    }

    pub fn clear_preview(&mut self) {
        self.preview.clear();
    }

    /// Brings up to date what follows from the rest.
    pub fn refresh(&mut self, replica: &Replica) {
        self.has_asked_by_post |= replica.is_by_post && replica.pending.is_some() && !replica.is_leaving;
        self.has_asked_by_post &= may_yet_be_seated(replica);
        self.shown = self.log_to_show(replica).map(Box::new);
    }

    pub fn after_roll_back(&mut self, replica: &Replica) {
        self.has_asked_by_post |=
            replica.is_by_post && replica.pending.is_some() && may_yet_be_seated(replica);
        self.preview.clear();
        self.shown = self.log_to_show(replica).map(Box::new);
    }

    pub fn shown(&self) -> Option<&Log> {
        self.shown.as_deref()
    }

    /// This device's last act stays pending on the screen, unless the player has a click to make after it.
    fn log_to_show(&self, replica: &Replica) -> Option<Log> {
        let length = self.ahead(replica).count();
        if !may_run_ahead(replica) || length == 0 || replica.is_leaving || replica.halt().is_some() {
            return None;
        }
        let tip = self.tip(replica).into_owned();
        // Others have asked for the seats first, and their game is not this player's.
        replica.seat_in(&tip)?;
        if !self.preview.is_empty() || replica.is_to_move_in(&tip) && self.can_add_act(replica) {
            return Some(tip);
        }
        (length > 1).then(|| extended(replica.log(), self.ahead(replica).take(length - 1)))
    }

    /// The pending acts, and those previewed after them.
    fn ahead<'a>(&'a self, replica: &'a Replica) -> impl Iterator<Item = &'a SeatAct> {
        replica.pending.iter().flat_map(Pending::run).chain(&self.preview)
    }

    pub fn tip<'a>(&self, replica: &'a Replica) -> Cow<'a, Log> {
        match self.ahead(replica).next() {
            None => Cow::Borrowed(replica.log()),
            Some(_) => Cow::Owned(extended(replica.log(), self.ahead(replica))),
        }
    }

    fn can_add_act(&self, replica: &Replica) -> bool {
        if replica.pending.is_none() {
            return true;
        }
        let has_room = self.ahead(replica).count() < MAX_AHEAD;
        may_run_ahead(replica) && has_room && self.tip(replica).table().ending().is_none()
    }
}

fn send_pending(replica: &mut Replica) {
    if replica.is_leaving && replica.seat().is_none() {
        return;
    }
    if let Some(action) = replica.pending.as_ref().and_then(Pending::next_if_own).cloned()
        && let Some(&host) = replica.greeted_peers().first()
    {
        replica.send(host, MatchMessage::Submit { seq: replica.log().seq() + 1, action });
    }
}

fn connected_host(replica: &Replica) -> Option<PlayerKey> {
    replica.peers.keys().next().copied()
}

fn may_run_ahead(replica: &Replica) -> bool {
    replica.is_by_post || replica.log().header().clock.is_some()
}

fn may_yet_be_seated(replica: &Replica) -> bool {
    replica.seat().is_none() && replica.log().table().has_free_seat() && replica.halt().is_none()
}

fn wants_seat(replica: &Replica) -> bool {
    let may_sit = matches!(replica.role, Role::Guest { watch: false, .. }) && replica.halt().is_none();
    may_sit && !replica.is_leaving && replica.pending.is_none() && replica.seat().is_none()
}
