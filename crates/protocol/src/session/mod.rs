//! One device's part in one game.
//!
//! Inputs are method calls, with the time as an argument. Outputs come from [`Session::poll_output`]
//! in order, and none comes while anything is [`Session::unsaved`].
//!
//! [`Session`] only dispatches on the role. The work is done by a [`Host`] or a [`Guest`], on the
//! [`Replica`] that every role has.

mod admissions;
mod copies;
mod guest;
mod host;
mod replica;

use std::time::Duration;

pub use admissions::JoinRequest;
pub(crate) use guest::Guest;
pub(crate) use host::Host;
pub(crate) use replica::Replica;
pub use replica::{Halt, Output, Role, SavedSession, Unsaved};

use crate::{
    Act, ActRefusal, Fault, Log, Name, Pending, PlayerKey, SeatAct,
    wire::{MatchMessage, Reaction, Roster},
};

/// How long an unanswered message waits before it is sent again.
pub const RETRY: Duration = Duration::from_secs(2);

pub struct Session {
    pub(crate) replica: Replica,
    pub(crate) side: Side,
    retry_at: Option<Duration>,
    /// See [`Self::shown`]. `None` while that is the log itself.
    shown: Option<Box<Log>>,
}

/// The state that only one role has.
pub(crate) enum Side {
    Local,
    Host(Host),
    Guest(Guest),
}

/// Inputs.
impl Session {
    /// `name` is this device's player's, and `random` is a fresh random number.
    pub fn new(role: Role, name: Name, saved: SavedSession, random: u32) -> Self {
        let acknowledged = if saved.acknowledged { saved.log.seq() } else { 0 };
        let side = match role {
            Role::Local => Side::Local,
            Role::Host { secret, .. } => Side::Host(Host::new(secret, acknowledged, saved.pending.is_some())),
            Role::Guest { .. } => Side::Guest(Guest::new(random)),
        };
        let mut session =
            Self { replica: Replica::new(role, name, saved), side, retry_at: None, shown: None };
        session.update_shown();
        session
    }

    /// By post there is no greeting to learn these from, so they are saved, and given back before any input.
    pub fn restore_mail_state(&mut self, acknowledged: &[u32], has_asked_by_post: bool, preview: &[SeatAct]) {
        match &mut self.side {
            Side::Local => {}
            Side::Host(host) => host.restore_acknowledged(&self.replica, acknowledged),
            Side::Guest(guest) => guest.has_asked_by_post = has_asked_by_post,
        }
        self.replica.preview = preview.to_vec();
        self.update_shown();
    }

    /// Gives a host back its [`Self::admitted`], who may then watch without asking again.
    pub fn restore_admitted(&mut self, keys: &[PlayerKey]) {
        if let Side::Host(host) = &mut self.side {
            host.admissions.let_watch(keys);
        }
    }

    /// Has a host keep each seat for the key given. Anyone else can take only a seat that has none.
    pub fn reserve_seats(&mut self, keys: Vec<Option<PlayerKey>>) {
        if let Side::Host(host) = &mut self.side {
            host.reserved = keys;
        }
    }

    /// Makes an act for this device's seat; in a local game, for the seat in turn.
    pub fn act(&mut self, act: Act, now: Duration) -> Result<(), ActRefusal> {
        self.act_in_time(act, None, now)
    }

    /// The same, with the time that a click took in a game with a clock.
    pub fn act_in_time(&mut self, act: Act, used_ms: Option<u32>, now: Duration) -> Result<(), ActRefusal> {
        self.make_act(act, used_ms)?;
        self.after_input(now);
        Ok(())
    }

    /// In a local game, makes an act for any seat.
    pub fn act_for(&mut self, seat: u8, act: Act) -> Result<(), ActRefusal> {
        match self.side {
            Side::Local => self.replica.order(SeatAct::unsigned(seat, act)),
            _ => Err(ActRefusal::WrongKindOfGame),
        }
    }

    pub fn receive(&mut self, from: PlayerKey, message: MatchMessage, now: Duration) {
        if let MatchMessage::Branch(branch) = &message {
            self.replica.hear_branch(from, branch);
            return self.after_input(now);
        }
        let has_left = self.has_left();
        let may_refuse = match message {
            // A host that has seated a guest who has left must learn so.
            MatchMessage::Refused { reason: Fault::NotGreeted } => has_left,
            // Otherwise two peers could refuse each other for ever.
            MatchMessage::Refused { .. } => false,
            _ => true,
        };
        let outcome = match (&mut self.side, self.replica.halt()) {
            _ if has_left => Err(Fault::UnknownMatch),
            (Side::Local, _) => Err(Fault::UnknownMatch),
            (_, Some(halt)) => Err(halt.fault),
            (Side::Host(host), None) => host.receive(&mut self.replica, from, message, now),
            (Side::Guest(guest), None) => guest.receive(&mut self.replica, from, message, now),
        };
        if may_refuse && let Err(reason) = outcome {
            self.replica.send(from, MatchMessage::Refused { reason });
        }
        if may_refuse {
            self.replica.send_branch(from);
        }
        self.after_input(now);
    }

    /// A link to `peer` has opened, or has been replaced: messages on their way may be lost.
    pub fn connected(&mut self, peer: PlayerKey, now: Duration) {
        match &mut self.side {
            Side::Local => {}
            Side::Host(host) => host.connected(&mut self.replica, peer),
            Side::Guest(guest) => guest.connected(&mut self.replica, peer),
        }
        self.replica.send_branch(peer);
        self.after_input(now);
    }

    pub fn disconnected(&mut self, peer: PlayerKey, now: Duration) {
        self.replica.peers.remove(&peer);
        if let Side::Host(host) = &mut self.side {
            host.admissions.forget(&peer);
        }
        self.after_input(now);
    }

    pub fn tick(&mut self, now: Duration) {
        if self.retry_at.take_if(|due| *due <= now).is_some() {
            self.replica.resend_entries();
            if let Side::Guest(guest) = &self.side {
                guest.retry(&mut self.replica);
            }
        }
        self.after_input(now);
    }

    /// The host's answer to a join request.
    pub fn admit(&mut self, key: PlayerKey, accept: bool, now: Duration) {
        if let Side::Host(host) = &mut self.side
            && let Some(hello) = host.admissions.answer(key, accept)
        {
            self.receive(key, hello, now);
        }
    }

    /// A host leaves a guest's claim unanswered, unless it has said that this turn's time may have run out.
    pub fn allow_claims(&mut self, allows: bool) {
        if let Side::Host(host) = &mut self.side {
            host.claimable_turn = allows.then(|| self.replica.log().table().turns());
        }
    }

    /// Says whether this device's player would be blameless, if they were claimed against now.
    pub fn dispute_claims(&mut self, disputes: bool) {
        self.replica.disputes_claims = disputes;
    }

    /// Leaves the match for good, or takes that back before any output of it has been polled. A seated
    /// player resigns as soon as that is possible. Anyone else never asks for a seat again.
    pub fn set_leaving(&mut self, is_leaving: bool, now: Duration) {
        self.replica.is_leaving = is_leaving;
        if is_leaving && let Side::Guest(guest) = &mut self.side {
            guest.begin_leaving(&mut self.replica);
        }
        self.after_input(now);
    }

    pub fn set_name(&mut self, name: Name, now: Duration) {
        if name == self.replica.name {
            return;
        }
        self.replica.name = name;
        if let Side::Guest(guest) = &self.side
            && self.replica.halt().is_none()
        {
            guest.send_hello(&mut self.replica);
        }
        self.after_input(now);
    }

    pub fn set_by_post(&mut self, is_by_post: bool, now: Duration) {
        if is_by_post == self.replica.is_by_post {
            return;
        }
        self.replica.is_by_post = is_by_post;
        if !is_by_post {
            self.replica.preview.clear();
        }
        self.after_input(now);
    }

    /// A host holds its own acts back while a letter may be lying unread. End that only after reading the letters.
    pub fn set_awaiting_mail(&mut self, awaits_mail: bool, now: Duration) {
        if let Side::Host(host) = &mut self.side
            && host.awaits_mail != awaits_mail
        {
            host.awaits_mail = awaits_mail;
            self.after_input(now);
        }
    }

    /// Sends a reaction, unless this seat has just sent one.
    pub fn react(&mut self, reaction: Reaction, now: Duration) {
        if let Some(seat) = self.seat() {
            self.replica.spread_reaction(seat, reaction, None, now);
        }
    }

    fn make_act(&mut self, act: Act, used_ms: Option<u32>) -> Result<(), ActRefusal> {
        if self.halt().is_some() {
            return Err(ActRefusal::Halted);
        }
        match &mut self.side {
            Side::Local if matches!(act, Act::Offer { .. }) => Err(ActRefusal::WrongKindOfGame),
            Side::Local => {
                let seat = self.log().table().state().turn();
                self.replica.order(SeatAct { used_ms, ..SeatAct::unsigned(seat, act) })
            }
            Side::Host(host) => host.act(&mut self.replica, act, used_ms),
            Side::Guest(guest) => guest.act(&mut self.replica, act, used_ms),
        }
    }

    /// Does what the last input made due, and sets the one timer. Reading letters is an input too.
    pub(crate) fn after_input(&mut self, now: Duration) {
        self.replica.compare_with_peers();
        match &mut self.side {
            _ if self.replica.halt().is_some() => {}
            Side::Local => {}
            Side::Host(host) => {
                host.order_pending(&mut self.replica);
                host.announce_roster(&mut self.replica);
            }
            Side::Guest(guest) if self.replica.is_leaving => guest.withdraw(&mut self.replica),
            Side::Guest(guest) => guest.ask_for_seat(&mut self.replica),
        }
        if self.owes_resignation() {
            // It may be too far ahead of the log. This is tried again after each input.
            let _ = self.make_act(Act::Resign, None);
        }
        if self.halt().is_some() {
            self.retry_at = None;
        } else {
            self.replica.push_entries();
            self.retry_at = self.replica.awaits_answer().then(|| self.retry_at.unwrap_or(now + RETRY));
        }
        if let Side::Guest(guest) = &mut self.side {
            guest.refresh(&self.replica);
        }
        self.update_shown();
    }

    fn update_shown(&mut self) {
        let replica = &self.replica;
        let has_withdrawn = replica.is_leaving && replica.seat().is_none();
        let last = replica.ahead().last();
        // Others may have asked for the seats first, and their game is not this player's.
        let is_left_out = replica.seat().is_none() && replica.pending.is_none();
        if last.is_none() || has_withdrawn || is_left_out || replica.halt().is_some() {
            self.shown = None;
            return;
        }
        // A signature covers all that came before it.
        if self.shown.as_ref().and_then(|shown| shown.entries().last()).map(|entry| &entry.action) != last {
            self.shown = Some(Box::new(replica.tip().into_owned()));
        }
    }
}

/// Saving, and outputs.
impl Session {
    /// What must be saved before any output may leave. Answer with [`Self::saved`] or [`Self::save_failed`].
    pub fn unsaved(&self) -> Option<Unsaved<'_>> {
        self.replica.unsaved()
    }

    /// Everything is now on disk.
    pub fn saved(&mut self) {
        self.replica.saved();
    }

    /// Goes back to what is on disk. Nothing that depended on the write has left, and peers retry.
    pub fn save_failed(&mut self, now: Duration) {
        self.replica.roll_back();
        if let Side::Guest(guest) = &mut self.side {
            guest.after_roll_back(&self.replica);
        }
        self.update_shown();
        self.retry_at = Some(now + RETRY);
    }

    /// Gives nothing for as long as anything is [`Self::unsaved`].
    pub fn poll_output(&mut self) -> Option<Output> {
        self.replica.poll_output()
    }

    /// When [`Session::tick`] is next due.
    pub fn deadline(&self) -> Option<Duration> {
        self.retry_at
    }
}

/// Queries.
impl Session {
    pub fn role(&self) -> &Role {
        &self.replica.role
    }

    pub fn log(&self) -> &Log {
        self.replica.log()
    }

    /// The one position that the player sees and acts from: the log, and all that is known to be signed after it.
    pub fn shown(&self) -> &Log {
        self.shown.as_deref().unwrap_or(self.log())
    }

    pub fn signed_pending(&self) -> Option<&Pending> {
        self.replica.pending.as_ref()
    }

    /// Other guests' acts that follow the pending ones.
    pub fn preview(&self) -> &[SeatAct] {
        &self.replica.preview
    }

    /// This device's seat in a network match.
    pub fn seat(&self) -> Option<u8> {
        self.replica.seat()
    }

    pub fn seat_in(&self, log: &Log) -> Option<u8> {
        self.replica.seat_in(log)
    }

    pub fn is_to_move_in(&self, log: &Log) -> bool {
        self.replica.is_to_move_in(log)
    }

    /// As last given to [`Self::dispute_claims`].
    pub fn disputes_claims(&self) -> bool {
        self.replica.disputes_claims
    }

    pub(crate) fn may_sit_next(&self, key: PlayerKey) -> bool {
        self.host().is_none_or(|host| host.may_sit_next(self.log(), key))
    }

    pub fn halt(&self) -> Option<Halt> {
        self.replica.halt()
    }

    pub fn roster(&self) -> &Roster {
        &self.replica.roster
    }

    /// Whether `peer` has greeted us on the present connection.
    pub fn is_linked_to(&self, peer: &PlayerKey) -> bool {
        self.replica.is_linked_to(peer)
    }

    /// Whether it is linked, and its log goes as far as this one.
    pub fn is_level_with(&self, peer: &PlayerKey) -> bool {
        self.replica.is_level_with(peer)
    }

    pub fn join_requests(&self) -> impl Iterator<Item = &JoinRequest> {
        self.host().into_iter().flat_map(|host| host.admissions.requests())
    }

    /// Those whose join requests this host has accepted, and who have no seat.
    pub fn admitted(&self) -> Vec<PlayerKey> {
        let accepted = self.host().into_iter().flat_map(|host| host.admissions.accepted());
        accepted.filter(|key| self.log().table().seat_of(key).is_none()).collect()
    }

    /// Whether this guest would ask for a seat, had others not asked for every free one.
    pub fn is_queued_behind_others(&self) -> bool {
        if self.seat().is_some() || !self.log().table().has_free_seat() || !self.is_active() {
            return false;
        }
        let tip = self.replica.tip();
        tip.table().has_started() && self.seat_in(&tip).is_none()
    }

    /// Whether this guest has reached the host, who has not let it in yet.
    pub fn awaits_admission(&self) -> bool {
        self.guest().is_some_and(|guest| guest.awaits_admission(&self.replica))
    }

    pub fn is_by_post(&self) -> bool {
        self.replica.is_by_post
    }

    /// Whether this guest's request for a seat may be lying in a mailbox.
    pub fn has_asked_by_post(&self) -> bool {
        self.guest().is_some_and(|guest| guest.has_asked_by_post)
    }

    /// For a host, how far each seat is known to have saved.
    pub fn acknowledged(&self) -> &[u32] {
        self.host().map_or(&[], |host| host.acknowledged(&self.replica))
    }

    /// For a host, the seats that are not known to hold the whole log.
    pub fn seats_behind(&self) -> impl Iterator<Item = u8> {
        let guests = (0..).zip(self.acknowledged()).skip(1);
        guests.filter(|&(_, &seq)| seq < self.log().seq()).map(|(seat, _)| seat)
    }

    /// Whether nobody is waiting for this device: for a host, every guest holds the whole log.
    pub fn is_acknowledged(&self) -> bool {
        self.signed_pending().is_none() && self.seats_behind().next().is_none()
    }

    /// Whether every other player holds this device's last act.
    pub fn is_last_act_received(&self) -> bool {
        self.signed_pending().is_none()
            && seats_lacking_hosts_act(self.log(), self.acknowledged()).next().is_none()
    }

    /// Whether no peer has anything left to hear from this device, be it only a resignation to come.
    pub fn is_delivered(&self) -> bool {
        let owes_goodbye = self.replica.is_leaving && self.has_asked_by_post();
        self.is_acknowledged() && !self.owes_resignation() && !owes_goodbye && self.preview().is_empty()
    }

    pub(crate) fn is_active(&self) -> bool {
        self.halt().is_none() && !self.has_left()
    }

    fn has_left(&self) -> bool {
        self.guest().is_some_and(|guest| guest.has_left(&self.replica))
    }

    fn owes_resignation(&self) -> bool {
        self.replica.is_leaving && self.seat().is_some() && self.replica.tip().table().ending().is_none()
    }

    fn host(&self) -> Option<&Host> {
        if let Side::Host(host) = &self.side { Some(host) } else { None }
    }

    fn guest(&self) -> Option<&Guest> {
        if let Side::Guest(guest) = &self.side { Some(guest) } else { None }
    }
}

/// The guests that are not known to hold the host's last entry. `acknowledged` is [`Session::acknowledged`].
pub fn seats_lacking_hosts_act(log: &Log, acknowledged: &[u32]) -> impl Iterator<Item = u8> {
    let last = log.entries().iter().rposition(|entry| entry.action.seat == 0);
    let later = last.map_or(&[][..], |last| &log.entries()[last..]);
    // Whoever has signed a later entry has seen that one.
    let lacks = move |&(seat, &seq): &(u8, &u32)| {
        later.first().is_some_and(|own| seq < own.seq) && later.iter().all(|entry| entry.action.seat != seat)
    };
    (0..).zip(acknowledged).skip(1).filter(lacks).map(|(seat, _)| seat)
}
