//! One device's part in one game.
//!
//! Inputs are method calls, with the time as an argument. Outputs come from [`Session::poll_output`]
//! in order, and none comes while anything is [`Session::unsaved`].

mod guest;
mod host;
mod postal;
mod sync;

use std::{
    borrow::Cow,
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use crate::{
    Act, ActRefusal, Entry, Fault, Identity, Log, Name, Pending, PlayerKey, SeatAct, Secret,
    pending::{MOST_AHEAD, run_on},
    wire::{MatchMessage, Reaction, Roster},
};
use sync::Link;

/// How long an unanswered message waits before it is sent again.
pub const RETRY: Duration = Duration::from_secs(2);
/// A seat's reactions that come closer together than this are dropped.
const REACTION_GAP: Duration = Duration::from_secs(2);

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

/// Someone without the invite who asks the host to be let in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinRequest {
    pub key: PlayerKey,
    pub name: Name,
    pub watch: bool,
}

pub struct Session {
    role: Role,
    name: Name,
    log: Log,
    pending: Option<Pending>,
    /// By post, other guests' acts that follow the log and the pending ones. The host has yet to order them.
    glimpsed: Vec<SeatAct>,
    /// The log with those of both that the player is shown, if there are any.
    shown: Option<Log>,
    is_by_post: bool,
    /// Whether a request for a seat may be lying in a mailbox.
    has_asked_by_post: bool,
    roster: Roster,
    links: BTreeMap<PlayerKey, Link>,
    door: host::Door,
    awaits_admission: bool,
    is_leaving: bool,
    /// The turn whose time may have run out.
    claimable_turn: Option<u32>,
    last_visit: u32,
    halt: Option<Halt>,
    /// How far each seat is known to have saved.
    acknowledged: [u32; 4],
    last_reactions: [Option<Duration>; 4],
    outputs: VecDeque<Output>,
    /// The log's length and the pending act as they are on disk.
    on_disk: (u32, Option<Pending>),
    retry_at: Option<Duration>,
}

impl Session {
    /// `name` is this device's player's, and `random` is a fresh random number.
    pub fn new(role: Role, name: Name, saved: SavedSession, random: u32) -> Self {
        let SavedSession { log, pending, mut names, acknowledged } = saved;
        names.resize(log.header().settings.players().into(), Name::default());
        Self {
            role,
            name,
            roster: Roster { names, ..Roster::default() },
            glimpsed: Vec::new(),
            shown: None,
            is_by_post: false,
            has_asked_by_post: false,
            links: BTreeMap::new(),
            door: host::Door::default(),
            awaits_admission: false,
            is_leaving: false,
            claimable_turn: None,
            last_visit: random,
            halt: None,
            acknowledged: [if acknowledged { log.seq() } else { 0 }; 4],
            last_reactions: [None; 4],
            outputs: VecDeque::new(),
            on_disk: (log.seq(), pending.clone()),
            retry_at: None,
            pending,
            log,
        }
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The log as the player sees it. By post or with a clock, that goes on past what the host has confirmed,
    /// so that a whole turn takes one visit and no waiting. An ending is never shown early.
    pub fn shown(&self) -> &Log {
        self.shown.as_ref().unwrap_or(&self.log)
    }

    /// The pending act, unless it is part of [`Self::shown`].
    pub fn shown_pending(&self) -> Option<Act> {
        self.pending
            .as_ref()
            .filter(|pending| pending.seq > self.shown().seq())
            .map(|pending| pending.action.act)
    }

    pub fn role(&self) -> &Role {
        &self.role
    }

    /// This device's seat in a network match.
    pub fn seat(&self) -> Option<u8> {
        self.seat_in(&self.log)
    }

    pub fn seat_in(&self, log: &Log) -> Option<u8> {
        log.table().seat_of(&self.identity()?.key())
    }

    pub fn pending(&self) -> Option<Act> {
        self.pending.as_ref().map(|pending| pending.action.act)
    }

    pub fn signed_pending(&self) -> Option<&Pending> {
        self.pending.as_ref()
    }

    /// Whether no peer has anything left to hear from this device, be it only a resignation to come.
    pub fn is_delivered(&self) -> bool {
        self.is_acknowledged() && !self.owes_resignation() && !(self.is_leaving && self.has_asked_by_post)
    }

    pub fn halt(&self) -> Option<Halt> {
        self.halt
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Makes an act for this device's seat; in a local game, for the seat in turn.
    pub fn act(&mut self, act: Act, now: Duration) -> Result<(), ActRefusal> {
        self.act_in_time(act, None, now)
    }

    /// The same, with the time that a click took in a game with a clock.
    pub fn act_in_time(&mut self, act: Act, used_ms: Option<u32>, now: Duration) -> Result<(), ActRefusal> {
        if self.halt.is_some() {
            return Err(ActRefusal::Halted);
        }
        if !self.can_add_act() {
            return Err(ActRefusal::Busy);
        }
        let seat = match self.role {
            Role::Local if matches!(act, Act::Offer { .. }) => return Err(ActRefusal::WrongKindOfGame),
            Role::Local => self.log.table().state().turn(),
            _ => self.seat_in(&self.tip()).ok_or(ActRefusal::NoSeat)?,
        };
        self.make(SeatAct { used_ms, ..SeatAct::unsigned(seat, act) })?;
        self.settle(now);
        Ok(())
    }

    /// In a local game, makes an act for any seat.
    pub fn act_for(&mut self, seat: u8, act: Act) -> Result<(), ActRefusal> {
        if !matches!(self.role, Role::Local) {
            return Err(ActRefusal::WrongKindOfGame);
        }
        self.make(SeatAct::unsigned(seat, act))
    }

    /// A host leaves a guest's claim unanswered, unless it has said that this turn's time may have run out.
    pub fn allow_claims(&mut self, allows: bool) {
        self.claimable_turn = allows.then(|| self.log.table().turns());
    }

    pub(crate) fn would_order(&self, action: &SeatAct) -> bool {
        let table = self.log.table();
        let is_claim = action.act == Act::Claim && table.check(action.seat, Act::Claim).is_ok();
        !is_claim || self.claimable_turn == Some(table.turns())
    }

    /// Leaves the match for good, or takes that back before any output of it has been polled. A seated
    /// player resigns as soon as that is possible. Anyone else never asks for a seat again.
    pub fn set_leaving(&mut self, is_leaving: bool, now: Duration) {
        self.is_leaving = is_leaving;
        if is_leaving {
            self.say_goodbye();
        }
        self.settle(now);
    }

    pub fn set_name(&mut self, name: Name, now: Duration) {
        if name != self.name {
            self.name = name;
            self.introduce_again();
            self.settle(now);
        }
    }

    /// Sends a reaction, unless this seat has just sent one.
    pub fn react(&mut self, reaction: Reaction, now: Duration) {
        if let Some(seat) = self.seat() {
            self.spread_reaction(seat, reaction, None, now);
        }
    }

    /// A link to `peer` has opened, or has been replaced: messages on their way may be lost.
    pub fn connected(&mut self, peer: PlayerKey, now: Duration) {
        if self.is_my_host(&peer) && self.halt.is_none() && !self.has_left() {
            self.begin_visit(peer);
            self.greet_host();
        } else if self.links.contains_key(&peer) {
            // The guest may not have noticed the change, and then will not say hello again.
            self.resend_entries(peer);
        } else if matches!(self.role, Role::Host { .. }) && self.log.table().seat_of(&peer).is_some() {
            // This session may be newer than the link, on which the guest has said hello already.
            self.send(peer, MatchMessage::Refused { reason: Fault::NotGreeted });
        }
        self.settle(now);
    }

    pub fn disconnected(&mut self, peer: PlayerKey, now: Duration) {
        self.links.remove(&peer);
        self.door.forget_knock(&peer);
        self.settle(now);
    }

    pub fn receive(&mut self, from: PlayerKey, message: MatchMessage, now: Duration) {
        let is_refusal = match message {
            // A host that has seated a guest who has left must learn so.
            MatchMessage::Refused { reason: Fault::NotGreeted } => !self.has_left(),
            MatchMessage::Refused { .. } => true,
            _ => false,
        };
        let outcome = match (&self.role, self.halt) {
            _ if self.has_left() => Err(Fault::UnknownMatch),
            (Role::Host { .. }, None) => self.receive_as_host(from, message, now),
            (_, None) if self.is_my_host(&from) => self.receive_as_guest(from, message, now),
            (Role::Host { .. } | Role::Guest { .. }, Some(halt)) => Err(halt.fault),
            _ => Err(Fault::UnknownMatch),
        };
        // Refusals are never answered, or two peers could refuse each other for ever.
        if let (Err(reason), false) = (outcome, is_refusal) {
            self.send(from, MatchMessage::Refused { reason });
        }
        self.settle(now);
    }

    /// When [`Session::tick`] is next due.
    pub fn deadline(&self) -> Option<Duration> {
        self.retry_at
    }

    pub fn tick(&mut self, now: Duration) {
        if self.retry_at.take_if(|due| *due <= now).is_some() {
            self.greet_host();
            for peer in self.greeted_peers() {
                self.resend_entries(peer);
            }
            self.send_pending();
        }
        self.settle(now);
    }

    /// What must be saved before any output may leave. Answer with [`Self::saved`] or [`Self::save_failed`].
    pub fn unsaved(&self) -> Option<Unsaved<'_>> {
        let entries = &self.log.entries()[self.on_disk.0 as usize..];
        if entries.is_empty() && self.pending == self.on_disk.1 {
            return None;
        }
        Some(Unsaved { entries, pending: self.pending.as_ref() })
    }

    /// Gives nothing for as long as anything is [`Self::unsaved`].
    pub fn poll_output(&mut self) -> Option<Output> {
        if self.unsaved().is_some() {
            return None;
        }
        self.outputs.pop_front()
    }

    /// Everything is now on disk.
    pub fn saved(&mut self) {
        self.on_disk = (self.log.seq(), self.pending.clone());
    }

    /// Goes back to what is on disk. Nothing that depended on the write has left, and peers retry.
    pub fn save_failed(&mut self, now: Duration) {
        self.outputs.clear();
        let (seq, pending) = self.on_disk.clone();
        let kept = self.log.entries()[..seq as usize].to_vec();
        self.log = Log::restore(self.log.header().clone(), kept).expect("these entries replayed before");
        self.pending = pending;
        self.has_asked_by_post |= self.is_by_post && self.pending.is_some() && self.may_yet_be_seated();
        self.glimpsed.clear();
        self.shown = self.log_to_show();
        self.links.values_mut().for_each(|link| link.rewind(seq));
        self.retry_at = Some(now + RETRY);
    }

    /// Does what the last input made due, and sets the one timer.
    pub(crate) fn settle(&mut self, now: Duration) {
        self.do_what_is_due(now);
        let asks_for_seat = self.is_by_post && self.pending.is_some() && !self.is_leaving;
        self.has_asked_by_post = (self.has_asked_by_post || asks_for_seat) && self.may_yet_be_seated();
        self.shown = self.log_to_show();
    }

    fn do_what_is_due(&mut self, now: Duration) {
        match self.role {
            _ if self.halt.is_some() => {}
            Role::Local => {}
            Role::Host { .. } => self.announce_roster(),
            Role::Guest { .. } if self.is_leaving => self.withdraw(),
            Role::Guest { .. } => self.ask_for_seat(),
        }
        if self.halt.is_some() {
            self.retry_at = None;
            return;
        }
        if let Some(seat) = self.seat()
            && self.owes_resignation()
            && self.can_add_act()
        {
            self.make(SeatAct::unsigned(seat, Act::Resign))
                .expect("a seated player may resign until the end");
        }
        for peer in self.greeted_peers() {
            self.push_entries(peer);
        }
        let seq = self.log.seq();
        let awaits_answer = self.links.values().any(|link| self.pending.is_some() || !link.has_all(seq));
        self.retry_at = awaits_answer.then(|| self.retry_at.unwrap_or(now + RETRY));
    }

    fn make(&mut self, action: SeatAct) -> Result<(), ActRefusal> {
        self.tip().table().check_with_time(&action)?;
        if matches!(self.role, Role::Guest { .. }) {
            self.submit(action);
            return Ok(());
        }
        self.order(self.sign(action))
    }

    /// The pending acts, and those glimpsed after them.
    fn ahead(&self) -> impl Iterator<Item = &SeatAct> {
        self.pending.iter().flat_map(Pending::run).chain(&self.glimpsed)
    }

    /// What this device's next act would follow.
    pub fn tip(&self) -> Cow<'_, Log> {
        match self.ahead().next() {
            None => Cow::Borrowed(&self.log),
            Some(_) => Cow::Owned(run_on(&self.log, self.ahead())),
        }
    }

    fn runs_ahead(&self) -> bool {
        self.is_by_post || self.log.header().clock.is_some()
    }

    fn can_add_act(&self) -> bool {
        self.pending.is_none()
            || self.runs_ahead() && self.ahead().count() < MOST_AHEAD && self.tip().table().ending().is_none()
    }

    /// This device's last act stays pending on the screen, unless the player has a click to make after it.
    fn log_to_show(&self) -> Option<Log> {
        let length = self.ahead().count();
        if !self.runs_ahead() || length == 0 || self.is_leaving || self.halt.is_some() {
            return None;
        }
        let tip = self.tip().into_owned();
        if !self.glimpsed.is_empty() || self.is_to_move_in(&tip) && self.can_add_act() {
            return Some(tip);
        }
        (length > 1).then(|| run_on(&self.log, self.ahead().take(length - 1)))
    }

    pub fn is_to_move_in(&self, log: &Log) -> bool {
        let table = log.table();
        table.has_started() && table.ending().is_none() && self.seat_in(log) == Some(table.state().turn())
    }

    fn owes_resignation(&self) -> bool {
        self.is_leaving && self.seat().is_some() && self.log.table().ending().is_none()
    }

    /// Appends an action, as only a host or a local game may.
    fn order(&mut self, action: SeatAct) -> Result<(), ActRefusal> {
        self.log.append(action)?;
        Ok(())
    }

    fn sign(&self, action: SeatAct) -> SeatAct {
        match self.identity() {
            Some(identity) => action.sign(identity, self.log.id(), self.tip().head().hash),
            None => action,
        }
    }

    fn spread_reaction(&mut self, seat: u8, reaction: Reaction, from: Option<PlayerKey>, now: Duration) {
        let is_seated = usize::from(seat) < self.log.table().seats().len();
        let Some(last) = self.last_reactions.get_mut(usize::from(seat)).filter(|_| is_seated) else { return };
        if last.is_some_and(|last| now < last + REACTION_GAP) {
            return;
        }
        *last = Some(now);
        self.outputs.push_back(Output::Reaction { seat, reaction });
        for peer in self.greeted_peers().into_iter().filter(|&peer| Some(peer) != from) {
            self.send(peer, MatchMessage::React { seat, reaction });
        }
    }

    fn stop(&mut self, fault: Fault, reported: bool) {
        self.halt.get_or_insert(Halt { fault, reported });
    }

    fn send(&mut self, peer: PlayerKey, message: MatchMessage) {
        self.outputs.push_back(Output::Send(peer, message));
    }

    fn identity(&self) -> Option<&Identity> {
        match &self.role {
            Role::Local => None,
            Role::Host { identity, .. } | Role::Guest { identity, .. } => Some(identity),
        }
    }
}
