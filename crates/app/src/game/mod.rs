//! One loaded game, which is the only copy of it. Each method takes one input, and ends in [`Game::commit`].

mod actions;
mod addresses;
mod alerts;
mod announcements;
mod arrival;
mod call_off;
mod challenge;
mod channel;
mod clock;
pub(crate) mod computer;
mod context;
mod copies;
mod days;
pub(crate) mod invite;
pub(crate) mod letters;
mod link_state;
mod messages;
mod metadata_updates;
pub(crate) mod network_plan;
pub(crate) mod opponents;
mod restore;
mod saving;
mod screen;
pub(crate) mod silence;
pub(crate) mod standby;
pub(crate) mod status;
mod stop_reason;
mod timing;
mod turned_away;
mod view;

use self::timing::ClockTimer;
use std::time::Duration;
use uttt_protocol::wire::TurnTime;

use tracing::{debug, warn};
use uttt_address::Route;
use uttt_api::{Action, Code, Event, GameStatus, Problem, Progress};
use uttt_mail::{ChannelId, ChannelPlan};
use uttt_protocol::{
    Act, Digest, Head, Output, PlayerKey, RETRY, Session, Takeover,
    wire::{MatchMessage, Message},
};

use self::{
    alerts::AlertState,
    call_off::CallOffLinks,
    channel::MatchChannel,
    clock::TurnClock,
    computer::Computer,
    context::{GameContext, facts_of, host_of},
    link_state::LinkState,
    messages::MessageExchange,
    screen::Screen,
};
use crate::{
    device::Device,
    driver::{Answer, Effect, Io, JobId},
    problems,
    saved::{Facts, Metadata, OnDisk, StoredGame, Timestamps},
};

/// A game's card may differ from when it was last asked, and more may have happened.
#[derive(Default)]
pub(crate) struct GameChanges {
    /// It has new entries, or another status.
    pub has_moved_on: bool,
    pub has_new_status: bool,
    /// The rematch has been agreed and saved.
    pub rematch: Option<Digest>,
    /// Another device has taken this key over.
    pub taken_over: Option<(PlayerKey, Takeover)>,
}

pub(crate) struct Game {
    session: Session,
    metadata: Metadata,
    timestamps: Timestamps,
    on_disk: OnDisk,
    /// A reason to stand still that the protocol cannot see.
    obstacle: Option<Code>,
    /// While this is the open game.
    screen: Option<Screen>,
    links: LinkState,
    messages: MessageExchange,
    call_off_links: CallOffLinks,
    computer: Computer,
    clock_timer: ClockTimer,
    /// When to try again a write that failed.
    save_at: Option<Duration>,
    /// As of the input before.
    alert_state: AlertState,
    /// What its card shows that may change with no write.
    card: Option<(GameStatus, Head)>,
    has_had_mail: bool,
    changes: Option<GameChanges>,
}

impl Game {
    /// A match needs the device's key to be loaded.
    pub fn load(stored: StoredGame, device: &Device, io: &mut Io) -> Self {
        let was_delivered = stored.was_delivered();
        let StoredGame { log, pending, mut metadata, timestamps, on_disk } = stored;
        match &mut metadata.clock.stopwatch {
            Some(stopwatch) if log.table().is_local() => stopwatch.forget_time_away(),
            Some(stopwatch) => stopwatch.count_time_away(io.now),
            None => {}
        }
        let obstacle = restore::obstacle(&log, &metadata, device);
        let session = restore::session(log, pending, was_delivered, &metadata, device, io);
        let mut game = Self {
            alert_state: AlertState::of(&session, false),
            links: copies::first_link_state(&metadata, device, io),
            session,
            metadata,
            timestamps,
            on_disk,
            obstacle,
            screen: None,
            messages: MessageExchange::default(),
            call_off_links: CallOffLinks::default(),
            computer: Computer::default(),
            clock_timer: ClockTimer::default(),
            save_at: None,
            card: None,
            has_had_mail: false,
            changes: None,
        };
        game.link_all(device, io);
        game.commit_or_report(device, io);
        game
    }

    /// All of it that outlasts being loaded.
    pub fn to_stored(&self) -> StoredGame {
        StoredGame {
            log: self.session.log().clone(),
            pending: self.session.signed_pending().cloned(),
            metadata: self.metadata.clone(),
            timestamps: self.timestamps,
            on_disk: self.on_disk.clone(),
        }
    }

    pub fn id(&self) -> Digest {
        self.session.log().id()
    }

    /// The key that this device plays it with, if it is a match.
    pub fn key(&self) -> Option<PlayerKey> {
        self.metadata.membership.me
    }

    pub fn is_match(&self) -> bool {
        !self.session.log().table().is_local()
    }

    pub fn is_stopped(&self) -> bool {
        // An ending that has yet to be delivered waits for the seats to be taken back.
        if self.has_stood_down() {
            return self.session.shown().table().ending().is_none();
        }
        self.obstacle.is_some() || self.session.halt().is_some()
    }

    pub fn is_seated(&self) -> bool {
        self.session.seat().is_some()
    }

    /// The match that this is the rematch of, until that is confirmed.
    pub fn unconfirmed_after(&self) -> Option<Digest> {
        self.metadata.lineage.unconfirmed_after
    }

    /// Whether the mail has moved it on since it was loaded.
    pub fn has_had_mail(&self) -> bool {
        self.has_had_mail
    }

    pub fn take_changes(&mut self) -> Option<GameChanges> {
        self.changes.take()
    }

    pub fn facts(&self, date: i64) -> Facts<'_> {
        facts_of(&self.session, &self.metadata, self.timestamps, self.is_stopped(), date)
    }

    pub fn context<'a>(&'a self, device: &'a Device, io: &Io) -> GameContext<'a> {
        GameContext {
            facts: self.facts(io.now.date),
            session: &self.session,
            links: &self.links,
            messages: &self.messages,
            device,
            stopped_by: self.stopped_by(device),
            is_shown: self.screen.is_some(),
        }
    }

    pub fn status(&self, device: &Device, io: &Io) -> GameStatus {
        let context = self.context(device, io);
        status::of_loaded(&context, clock::can_claim(&context, io.now), io.now)
    }

    fn stopped_by(&self, device: &Device) -> Option<Problem> {
        stop_reason::of(&self.session, &self.metadata, self.obstacle, device)
    }

    pub fn show(&mut self, device: &Device, io: &mut Io) {
        self.screen = Some(Screen::default());
        self.rename(device, io);
        self.send_view(device, io);
        if std::mem::take(&mut self.metadata.flags.overtaken) {
            io.problem(Code::Overtaken);
            self.commit_or_report(device, io);
        }
    }

    pub fn hide(&mut self, device: &Device, io: &mut Io) {
        self.send_view(device, io);
        self.screen = None;
        self.commit_or_report(device, io);
    }

    /// Sends the front end what is new, if this is the open game.
    pub fn send_view(&mut self, device: &Device, io: &mut Io) {
        let Some(mut screen) = self.screen.take() else { return };
        if let Some(event) =
            screen.update(&GameContext { is_shown: true, ..self.context(device, io) }, io.now)
        {
            io.emit(event);
        }
        self.screen = Some(screen);
        self.messages.emit_arrivals(io);
    }

    pub fn act(&mut self, action: Action, device: &Device, io: &mut Io) -> Result<(), Problem> {
        if self.is_called_off() {
            return Err(Code::GameOver.into());
        }
        if self.obstacle.is_some()
            || self.metadata.flags.abandoned && self.facts(io.now.date).outcome().is_none()
        {
            return Err(Code::MatchStopped.into());
        }
        if self.session.behind().is_some() && action != Action::Resign {
            return Err(Code::CatchingUp.into());
        }
        self.check_clock(device, io);
        let is_claimable =
            self.session.shown().table().ending().is_none() && self.session.log().header().clock.is_some();
        if action == Action::Claim
            && is_claimable
            && !matches!(self.status(device, io).progress, Progress::CanClaim { .. })
        {
            return Err(Code::TooEarlyToClaim.into());
        }
        let clock_state = timing::after_action(&self.context(device, io), action, io.now);
        let clock = self.turn_clock(device, io);
        let applied =
            actions::apply(action, &mut self.session, &self.metadata, clock.as_ref(), io.now.uptime);
        let clock_state_before = self.metadata.clock.clone();
        if applied.is_ok() {
            self.metadata.clock = clock_state;
        }
        let saved = self.commit(device, io);
        if saved.is_err() {
            self.metadata.clock = clock_state_before;
        }
        applied.and(saved)
    }

    pub fn pause_clock(&mut self, paused: bool, device: &Device, io: &mut Io) -> Result<(), Problem> {
        if self.is_match() || self.turn_clock(device, io).is_none() {
            return Err(Code::WrongKindOfGame.into());
        }
        self.metadata.clock.is_paused = paused;
        self.commit(device, io)
    }

    /// The app has left the screen, or come back to it.
    pub fn on_paused_or_resumed(&mut self, device: &Device, io: &mut Io) {
        if let Some(stopwatch) = &mut self.metadata.clock.stopwatch {
            stopwatch.take_reading(io.now);
        }
        self.commit_or_report(device, io);
    }

    fn turn_clock(&self, device: &Device, io: &Io) -> Option<TurnClock> {
        self.session.log().header().clock?;
        TurnClock::of(&self.context(device, io), io.now)
    }

    /// A phone whose time is out says so itself.
    fn check_clock(&mut self, device: &Device, io: &Io) {
        if self.session.log().header().clock.is_none() {
            return;
        }
        self.clock_timer.count_sleep(&mut self.metadata.clock, device.config.silence, io.now);
        let judgement = timing::judge(&self.context(device, io), io.now);
        self.session.dispute_claims(judgement.disputes_claims);
        self.session.allow_claims(judgement.lets_claims_in);
        if judgement.is_own_time_out
            && let Err(refusal) = self.session.act(Act::Flag, io.now.uptime)
        {
            debug!(game = %self.id(), ?refusal, "the time is out, and that cannot be said yet");
        }
    }

    pub fn ask_for_hint(&mut self, device: &Device, io: &mut Io) {
        self.computer.ask_for_hint();
        self.commit_or_report(device, io);
    }

    pub fn admit(&mut self, peer: PlayerKey, accept: bool, device: &Device, io: &mut Io) {
        self.session.admit(peer, accept, io.now.uptime);
        self.commit_or_report(device, io);
    }

    /// The match that this is the rematch of now has the agreement in its log, so the host knows of this one.
    pub fn confirm_rematch(&mut self, device: &Device, io: &mut Io) {
        self.metadata.lineage.unconfirmed_after = None;
        self.link_all(device, io);
        self.commit_or_report(device, io);
    }

    pub fn rename(&mut self, device: &Device, io: &mut Io) {
        self.session.set_name(device.prefs.name(), io.now.uptime);
        self.commit_or_report(device, io);
    }

    /// Makes a change that the player asked for, and saves it with the game `along`, or leaves all as it was.
    pub fn change_metadata(
        &mut self,
        change: impl FnOnce(&mut Metadata),
        along: Option<&StoredGame>,
        device: &Device,
        io: &mut Io,
    ) -> Result<(), Problem> {
        let before = self.metadata.clone();
        change(&mut self.metadata);
        self.session.set_leaving(self.metadata.flags.abandoned, io.now.uptime);
        let saved = self.save(along, device, io);
        if saved.is_err() {
            let had_left = std::mem::replace(&mut self.metadata, before).flags.abandoned;
            self.session.save_failed(io.now.uptime);
            self.session.set_leaving(self.metadata.flags.abandoned, io.now.uptime);
            // Leaving lets go of the host.
            if had_left && !self.is_seated() {
                self.link_all(device, io);
            }
        }
        self.commit_or_report(device, io);
        saved
    }

    pub fn on_linked(&mut self, peer: PlayerKey, route: &Route, device: &Device, io: &mut Io) {
        self.link(peer, route, device, io);
        self.commit_or_report(device, io);
    }

    fn link_all(&mut self, device: &Device, io: &Io) {
        for (peer, route) in device.network.links() {
            self.link(*peer, route, device, io);
        }
    }

    fn link(&mut self, peer: PlayerKey, route: &Route, device: &Device, io: &Io) {
        if self.is_without_seat() || self.metadata.lineage.unconfirmed_after.is_some() {
            return;
        }
        if !device.network.speaks_for(self.key()) {
            return;
        }
        self.links.on_link_changed(&peer);
        self.messages.on_link_changed(&peer);
        if host_of(&self.session) == Some(peer) {
            self.obstacle = None;
            if self.session.is_linked_to(&peer) {
                self.links.begin_handover(io.now.uptime + device.config.silence / 2);
            }
            metadata_updates::host_is_at(&mut self.metadata, route.address.clone());
        }
        self.session.connected(peer, io.now.uptime);
    }

    pub fn on_unlinked(&mut self, peer: PlayerKey, device: &Device, io: &mut Io) {
        self.links.on_link_changed(&peer);
        self.messages.on_link_changed(&peer);
        self.session.disconnected(peer, io.now.uptime);
        self.commit_or_report(device, io);
    }

    pub fn on_incompatible(&mut self, peer: PlayerKey, device: &Device, io: &mut Io) {
        if host_of(&self.session) == Some(peer) {
            self.obstacle.get_or_insert(Code::PeerNewer);
            self.commit_or_report(device, io);
        }
    }

    pub fn on_message(&mut self, from: PlayerKey, message: MatchMessage, device: &Device, io: &mut Io) {
        match message {
            _ if self.is_without_seat() || !device.network.speaks_for(self.key()) => return,
            _ if device.people.blocks(&from) && self.session.log().table().seat_of(&from).is_none() => return,
            MatchMessage::Mailboxes { mailboxes, author }
                if self.session.log().table().seat_of(&from).is_some() =>
            {
                self.metadata.mail.writers.entry(from).or_default().author = Some(author);
                if host_of(&self.session) == Some(from) {
                    metadata_updates::host_posts_to(&mut self.metadata, mailboxes, device);
                }
            }
            MatchMessage::Addresses { addresses } if host_of(&self.session) == Some(from) => {
                metadata_updates::host_has_moved(&mut self.metadata, addresses, device);
            }
            MatchMessage::Takeover(signed) => self.on_takeover(from, signed, device, io),
            MatchMessage::Messages(batch) => self.messages.on_batch(from, batch, &self.session, io),
            MatchMessage::CallOff { notice, is_reply } => self.on_call_off_message(from, notice, is_reply),
            MatchMessage::Clock(time) => self.on_told_time(from, time, device, io),
            message => {
                if let MatchMessage::Refused { reason } = message {
                    debug!(game = %self.id(), ?reason, "a peer refused");
                }
                self.messages.on_greeting(from, &message, &self.session);
                self.check_clock(device, io);
                self.session.receive(from, message, io.now.uptime);
            }
        }
        self.commit_or_report(device, io);
    }

    fn on_told_time(&mut self, from: PlayerKey, time: TurnTime, device: &Device, io: &Io) {
        if let Some(stopwatch) = timing::told(&self.context(device, io), from, time, io.now) {
            self.metadata.clock.stopwatch = Some(stopwatch);
        }
    }

    /// The channel `id` has new letters, or its status has changed.
    pub fn on_mail(&mut self, id: ChannelId, device: &Device, io: &mut Io) {
        let context = self.context(device, io);
        let Some(channel) = context.channel().filter(|channel| channel.id == id) else { return };
        let is_posted = channel.status().is_held
            && letters::outgoing(&context, io.now).is_some_and(|letter| letter.needs.log);
        // A host posts only what is in its log.
        let is_held_back = context.is_host() && context.facts.pending.is_some();
        if is_posted && !is_held_back && !self.session.is_last_act_received() {
            self.metadata.mail.posted = context.facts.last_act();
        }
        self.commit_or_report(device, io);
    }

    /// Nothing is posted while something is unsaved.
    pub fn channel_plan(&self, device: &Device, io: &Io) -> Option<(ChannelId, ChannelPlan)> {
        let context = self.context(device, io);
        if !context.reads_mail() {
            return None;
        }
        let channel = context.channel()?;
        let outgoing = if self.save_at.is_none() { letters::outgoing(&context, io.now) } else { None };
        let id = channel.id;
        let mut plan = channel.channel_plan(self.session.log(), self.metadata.membership.me, outgoing);
        plan.read_after = timing::read_after(&context, io.now);
        Some((id, plan))
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) {
        let facts = facts_of(&self.session, &self.metadata, self.timestamps, false, io.now.date);
        self.computer.on_answer(job, answer, &facts, io);
    }

    pub fn deadline(&self) -> Option<Duration> {
        let deadlines = [
            self.session.deadline(),
            self.links.deadline(),
            self.messages.deadline(),
            self.call_off_links.repeat_at,
            self.computer.deadline(),
            self.save_at,
            self.clock_timer.due,
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn tick(&mut self, device: &Device, io: &mut Io) {
        let now = io.now.uptime;
        if self.deadline().is_none_or(|due| now < due) {
            return;
        }
        self.session.tick(now);
        self.links.tick(now);
        if self.links.is_reminder_due(now) {
            for guest in self.context(device, io).silent_guests() {
                self.session.connected(guest, now);
            }
        }
        let clock = self.turn_clock(device, io);
        if let Some(tile_id) = self.computer.due_click(now, RETRY)
            && !clock.as_ref().is_some_and(TurnClock::is_own_time_out)
            && let Err(refusal) =
                self.session.act_in_time(Act::Click { tile_id }, clock.map(|it| it.used_ms()), now)
        {
            io.problem(problems::of_refusal(refusal));
        }
        self.commit_or_report(device, io);
    }

    /// Commits after anything that may have changed the game or its device, and that no request waits on.
    pub fn commit_or_report(&mut self, device: &Device, io: &mut Io) {
        if let Err(problem) = self.commit(device, io) {
            io.write_failed(problem);
        }
    }

    /// Saves what storage lacks, and only then lets out the messages that tell of it. Fails if acts could not be
    /// saved. They are then undone, and nobody has heard of them.
    fn commit(&mut self, device: &Device, io: &mut Io) -> Result<(), Problem> {
        self.check_clock(device, io);
        self.read_mail(device, io);
        let intake = self.take_in_messages(device, io);
        let before_notices = self.read_call_offs(device, io);
        let has_acts = self.session.unsaved().is_some();
        let saved = self.save(None, device, io);
        self.save_at = saved.is_err().then(|| io.now.uptime + RETRY);
        if has_acts && saved.is_err() {
            self.session.save_failed(io.now.uptime);
        }
        if saved.is_err() {
            self.undo_call_offs(before_notices);
        }
        self.tell_takeovers(device, io);
        self.send_outputs(device, io);
        self.pass_on_messages(intake, saved.is_ok(), device, io);
        self.pass_on_call_off(device, io);
        self.links = announcements::tell_players(self.context(device, io), io);
        self.notify(device, io);
        let clock = self.turn_clock(device, io);
        self.clock_timer = ClockTimer::of(&self.context(device, io), io.now);
        let is_watched = self.context(device, io).is_watched() && !self.metadata.clock.is_paused;
        let facts = facts_of(&self.session, &self.metadata, self.timestamps, false, io.now.date);
        self.computer.update(&facts, is_watched, device.config.computer_pace, clock.map(|it| it.left()), io);
        if has_acts { saved } else { Ok(()) }
    }

    /// Letters are read again each time, since what was too early for the log may now follow it.
    fn read_mail(&mut self, device: &Device, io: &mut Io) {
        if !self.is_match() {
            return;
        }
        self.metadata.mail.mailboxes = metadata_updates::mailboxes(&self.context(device, io));
        let before = self.session.shown().head();
        self.catch_up_by_post(device, io);
        let channel = MatchChannel::of(self.session.log(), &self.metadata, self.screen.is_some(), device);
        self.session.set_by_post(channel.is_some(), io.now.uptime);
        let Some(channel) = channel else {
            let may_lack_acts =
                !self.metadata.mail.mailboxes.is_empty() || copies::is_unchecked(&self.metadata, device);
            return self.session.set_awaiting_mail(may_lack_acts, io.now.uptime);
        };
        channel.read_into(&mut self.session, io);

        let mut times = Vec::new();
        for letter in channel.letters(self.session.log()).iter().filter(|letter| letter.is_fresh) {
            if self.session.shown().table().seat_of(&letter.from).is_none() {
                continue;
            }
            if device.network.is_on() && !device.network.links().contains_key(&letter.from) {
                io.effect(Effect::Redial(letter.from));
            }
            if channel.has_just_come(&letter.from, io.now.uptime) {
                self.links.on_live_letter(io.now.uptime);
                times.extend(letter.news.clock.map(|time| (letter.from, time)));
            }
        }
        for (from, time) in times {
            self.on_told_time(from, time, device, io);
        }
        if self.session.shown().head() == before {
            return;
        }
        self.has_had_mail = true;
        // A letter may hold a click and the claim that follows it, which is judged by the new turn.
        // A copy that is behind may now have reached a letter of its own.
        if self.session.log().header().clock.is_some() || self.session.behind().is_some() {
            self.check_clock(device, io);
            self.read_mail(device, io);
        }
    }

    fn save(&mut self, along: Option<&StoredGame>, device: &Device, io: &mut Io) -> Result<(), Problem> {
        if let Some(saved) =
            saving::save(&self.context(device, io), self.is_stopped(), &self.on_disk, along, io)?
        {
            let changes = self.changes.get_or_insert_default();
            changes.has_moved_on |= saved.has_acts || saved.has_new_status;
            changes.has_new_status |= saved.has_new_status;
            changes.rematch = saved.rematch.or(changes.rematch);
            self.on_disk.on_written(saved.write);
            self.metadata = saved.metadata;
            self.timestamps = saved.timestamps;
        }
        self.session.saved();
        Ok(())
    }

    fn send_outputs(&mut self, device: &Device, io: &mut Io) {
        let id = self.id();
        while let Some(output) = self.session.poll_output() {
            match output {
                Output::Send(to, mut body) => {
                    self.messages.add_to_greeting(&mut body, to, &self.session);
                    io.send(to, &Message::Match { id, body });
                }
                Output::Lapsed(_) if self.metadata.flags.abandoned => {}
                // The player did not ask for that, and is shown how the game ended.
                Output::Lapsed(Act::Flag | Act::Dispute) => {}
                Output::Lapsed(_) if self.screen.is_some() => io.problem(Code::Overtaken),
                Output::Lapsed(_) => {
                    self.metadata.flags.overtaken = true;
                    self.save_at = Some(io.now.uptime);
                }
                Output::Reaction { seat, reaction } => self.on_unsigned_reaction(seat, reaction, device, io),
            }
        }
    }

    /// Alerts a player who is not looking, and has the lists told if the game's card has changed.
    fn notify(&mut self, device: &Device, io: &mut Io) {
        let status = self.status(device, io);
        let alert_state = AlertState::of(&self.session, matches!(status.progress, Progress::CanClaim { .. }));
        let alert = if self.is_called_off() {
            self.call_off_alert()
        } else {
            alert_state.alert_since(&self.alert_state, &self.session)
        };
        if device.activity.is_paused()
            && !self.metadata.flags.abandoned
            && let Some(alert) = alert
        {
            io.emit(Event::Alert { alert });
        }
        self.alert_state = alert_state;
        let card = (status, self.session.shown().head());
        if self.card.as_ref() != Some(&card) {
            if card.0.progress == Progress::Stopped
                && let Some(problem) = self.stopped_by(device)
            {
                warn!(game = %self.id(), code = ?problem.code, values = ?problem.values, "a match has stopped");
            }
            self.card = Some(card);
            self.changes.get_or_insert_default();
        }
    }

    pub fn trace(&self, date: i64) {
        let facts = self.facts(date);
        let is_linked = facts.table().seats().iter().any(|key| self.session.is_linked_to(key));
        let (kind, phase, entries, online) =
            (facts.kind(), facts.phase, facts.log.seq(), self.metadata.routes.online);
        debug!(game = %self.id(), ?kind, ?phase, entries, pending = facts.pending.is_some(), online, is_linked, "match");
    }
}
