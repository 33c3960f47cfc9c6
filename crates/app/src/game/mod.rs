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
mod mail;
mod messages;
mod metadata_updates;
mod model;
pub(crate) mod network_plan;
pub(crate) mod opponents;
mod peers;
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

use std::time::Duration;

use tracing::debug;
use uttt_address::Route;
use uttt_api::{Action, Code, GameStatus, Problem, Progress, Reaction};
use uttt_mail::{ChannelId, ChannelPlan};
use uttt_protocol::{Act, Digest, PlayerKey, RETRY, messages::Body, wire::MatchMessage};

use self::{
    alerts::Notifier,
    call_off::CallOffLinks,
    clock::TurnClock,
    computer::Computer,
    context::{GameContext, facts_of, host_of},
    model::{GameChanges, GameModel},
    screen::Screen,
    standby::Standby,
    timing::ClockTimer,
};
use crate::{
    device::Device,
    driver::{Answer, Io, JobId},
    problems,
    saved::{Facts, Metadata, Phase, StoredGame},
};

pub(crate) struct Game {
    model: GameModel,
    call_off_links: CallOffLinks,
    computer: Computer,
    notifier: Notifier,
    has_had_mail: bool,
}

impl Game {
    /// A match needs the device's key to be loaded.
    pub fn load(stored: StoredGame, device: &Device, io: &mut Io) -> Self {
        let model = GameModel::new(stored, device, io);
        let mut game = Self {
            notifier: Notifier::new(&model.session),
            model,
            call_off_links: CallOffLinks::default(),
            computer: Computer::default(),
            has_had_mail: false,
        };
        peers::link_all(&mut game.model, device, io);
        game.commit_or_report(device, io);
        game
    }

    /// All of it that outlasts being loaded.
    pub fn to_stored(&self) -> StoredGame {
        StoredGame {
            log: self.model.session.log().clone(),
            pending: self.model.session.signed_pending().cloned(),
            metadata: self.model.metadata.clone(),
            timestamps: self.model.timestamps,
            on_disk: self.model.on_disk.clone(),
        }
    }

    pub fn id(&self) -> Digest {
        self.model.id()
    }

    /// The key that this device plays it with, if it is a match.
    pub fn key(&self) -> Option<PlayerKey> {
        self.model.metadata.membership.me
    }

    pub fn is_match(&self) -> bool {
        self.model.is_match()
    }

    pub fn is_stopped(&self) -> bool {
        self.model.is_stopped()
    }

    /// Whether the players have told each other of a fork.
    pub fn has_forked(&self) -> bool {
        self.model.metadata.copies.shared_clicks.is_some()
    }

    pub fn has_stood_down(&self) -> bool {
        self.model.has_stood_down()
    }

    /// Whether it is better kept loaded than others: its clock runs, or it answers those who come to join.
    pub fn is_pressing(&self, date: i64) -> bool {
        match self.facts(date).phase {
            Phase::Lobby => true,
            Phase::Playing => self.model.session.log().header().has_live_clock(),
            _ => false,
        }
    }

    pub fn is_seated(&self) -> bool {
        self.model.session.seat().is_some()
    }

    /// The match that this is the rematch of, until that is confirmed.
    pub fn unconfirmed_after(&self) -> Option<Digest> {
        self.model.metadata.lineage.unconfirmed_after
    }

    /// Whether the mail has moved it on since it was loaded.
    pub fn has_had_mail(&self) -> bool {
        self.has_had_mail
    }

    pub fn take_changes(&mut self) -> Option<GameChanges> {
        self.model.changes.take()
    }

    pub fn facts(&self, date: i64) -> Facts<'_> {
        self.model.facts(date)
    }

    pub fn context<'a>(&'a self, device: &'a Device, io: &Io) -> GameContext<'a> {
        self.model.context(device, io)
    }

    pub fn status(&self, device: &Device, io: &Io) -> GameStatus {
        self.model.status(device, io)
    }

    pub fn show(&mut self, device: &Device, io: &mut Io) {
        self.model.screen = Some(Screen::default());
        self.rename(device, io);
        self.send_view(device, io);
        if std::mem::take(&mut self.model.metadata.flags.overtaken) {
            io.problem(Code::Overtaken);
            self.commit_or_report(device, io);
        }
    }

    pub fn hide(&mut self, device: &Device, io: &mut Io) {
        self.send_view(device, io);
        self.model.screen = None;
        self.commit_or_report(device, io);
    }

    /// Sends the front end what is new, if this is the open game.
    pub fn send_view(&mut self, device: &Device, io: &mut Io) {
        let Some(mut screen) = self.model.screen.take() else { return };
        if let Some(event) =
            screen.update(&GameContext { is_shown: true, ..self.context(device, io) }, io.now)
        {
            io.emit(event);
        }
        self.model.screen = Some(screen);
        self.model.messages.emit_arrivals(io);
    }

    pub fn act(&mut self, action: Action, device: &Device, io: &mut Io) -> Result<(), Problem> {
        if self.model.is_called_off() {
            return Err(Code::GameOver.into());
        }
        if self.model.obstacle.is_some()
            || self.model.metadata.flags.abandoned && self.facts(io.now.date).outcome().is_none()
        {
            return Err(Code::MatchStopped.into());
        }
        if self.model.session.behind().is_some() && action != Action::Resign {
            return Err(Code::CatchingUp.into());
        }
        timing::check_clock(&mut self.model, device, io);
        let is_claimable = self.model.session.shown().table().ending().is_none()
            && self.model.session.log().header().clock.is_some();
        if action == Action::Claim
            && is_claimable
            && !matches!(self.status(device, io).progress, Progress::CanClaim { .. })
        {
            return Err(Code::TooEarlyToClaim.into());
        }
        let clock_state = timing::after_action(&self.context(device, io), action, io.now);
        let clock = self.model.turn_clock(device, io);
        let applied = actions::apply(
            action,
            &mut self.model.session,
            &self.model.metadata,
            clock.as_ref(),
            io.now.uptime,
        );
        let clock_state_before = self.model.metadata.clock.clone();
        if applied.is_ok() {
            self.model.metadata.clock = clock_state;
        }
        let saved = self.commit(device, io);
        if saved.is_err() {
            self.model.metadata.clock = clock_state_before;
        }
        applied.and(saved)
    }

    pub fn pause_clock(&mut self, paused: bool, device: &Device, io: &mut Io) -> Result<(), Problem> {
        if self.is_match() || self.model.turn_clock(device, io).is_none() {
            return Err(Code::WrongKindOfGame.into());
        }
        self.model.metadata.clock.is_paused = paused;
        self.commit(device, io)
    }

    /// The app has left the screen, or come back to it.
    pub fn on_paused_or_resumed(&mut self, device: &Device, io: &mut Io) {
        if let Some(stopwatch) = &mut self.model.metadata.clock.stopwatch {
            stopwatch.take_reading(io.now);
        }
        self.commit_or_report(device, io);
    }

    pub fn ask_for_hint(&mut self, device: &Device, io: &mut Io) {
        self.computer.ask_for_hint();
        self.commit_or_report(device, io);
    }

    pub fn admit(&mut self, peer: PlayerKey, accept: bool, device: &Device, io: &mut Io) {
        self.model.session.admit(peer, accept, io.now.uptime);
        self.commit_or_report(device, io);
    }

    /// The match that this is the rematch of now has the agreement in its log, so the host knows of this one.
    pub fn confirm_rematch(&mut self, device: &Device, io: &mut Io) {
        self.model.metadata.lineage.unconfirmed_after = None;
        peers::link_all(&mut self.model, device, io);
        self.commit_or_report(device, io);
    }

    pub fn rename(&mut self, device: &Device, io: &mut Io) {
        self.model.session.set_name(device.prefs.name(), io.now.uptime);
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
        let before = self.model.metadata.clone();
        change(&mut self.model.metadata);
        self.model.session.set_leaving(self.model.metadata.flags.abandoned, io.now.uptime);
        let saved = self.model.save(along, device, io);
        if saved.is_err() {
            let had_left = std::mem::replace(&mut self.model.metadata, before).flags.abandoned;
            self.model.session.save_failed(io.now.uptime);
            self.model.session.set_leaving(self.model.metadata.flags.abandoned, io.now.uptime);
            // Leaving lets go of the host.
            if had_left && !self.is_seated() {
                peers::link_all(&mut self.model, device, io);
            }
        }
        self.commit_or_report(device, io);
        saved
    }

    /// `game` is the one that the player meant, if they said. A rematch may have taken its place on screen.
    pub fn say(
        &mut self,
        game: Option<&str>,
        text: &str,
        device: &Device,
        io: &mut Io,
    ) -> Result<(), Problem> {
        if game.is_some_and(|game| game != self.id().to_string()) {
            return Err(Code::NoOpenGame.into());
        }
        messages::readers_to_write_to(&self.model, device, io)?;
        self.write_message(messages::text_of(text)?, device, io)
    }

    pub fn react(&mut self, reaction: Reaction, device: &Device, io: &mut Io) -> Result<(), Problem> {
        let readers = messages::readers_to_write_to(&self.model, device, io)?;
        if readers.awaited().next().is_some() {
            self.write_message(Body::Reaction(reaction), device, io)?;
        } else if !self
            .model
            .session
            .log()
            .table()
            .seats()
            .iter()
            .any(|key| self.model.session.is_linked_to(key))
        {
            return Err(Code::NotLinked.into());
        }
        // This follows the message, so whoever gets both knows to ignore it.
        self.model.session.react(reaction, io.now.uptime);
        self.commit_or_report(device, io);
        io.emit(messages::event_for(&self.model, readers.my_seat, Body::Reaction(reaction), io));
        Ok(())
    }

    fn write_message(&mut self, body: Body, device: &Device, io: &mut Io) -> Result<(), Problem> {
        messages::check_room(&mut self.model, device, io)?;
        self.change_metadata(|metadata| metadata.messages.add_own(body), None, device, io)
    }

    pub fn send_message_history(&self, latest: Option<u32>, device: &Device, io: &mut Io) {
        let history =
            messages::view::history(&self.context(device, io), self.model.on_disk.message_pages(), latest);
        io.emit(history);
    }

    pub fn end_with_no_result(&mut self, device: &Device, io: &mut Io) -> Result<(), Problem> {
        self.commit(device, io)?;
        if !silence::can_end(&self.context(device, io), io.now) {
            return Err(Code::TooEarlyToEnd.into());
        }
        self.call_off(self.model.session.shown().table().state().turn(), None, device, io)
    }

    /// Saves the notice in one transaction with `next`, the match that carries this one on.
    pub fn call_off(
        &mut self,
        absent: u8,
        next: Option<&StoredGame>,
        device: &Device,
        io: &mut Io,
    ) -> Result<(), Problem> {
        let notice =
            call_off::sign(&self.model, absent, next.map(|next| next.log.id())).ok_or(Code::NoSeat)?;
        self.change_metadata(|metadata| metadata.stopping.call_off = Some(notice), next, device, io)
    }

    /// For after the device has learnt of another's takeover.
    pub fn stand_down_if_due(&mut self, device: &Device, io: &mut Io) {
        if device.takeovers.has_stood_down(self.model.metadata.membership.me) {
            copies::stand_down(&mut self.model, io);
            self.commit_or_report(device, io);
        }
    }

    /// Lets go of its links first, so that its letter holds whatever they had yet to deliver.
    pub fn into_standby(mut self, device: &Device, io: &mut Io) -> Standby {
        for peer in device.network.links().keys() {
            if self.model.session.is_linked_to(peer) {
                self.on_unlinked(*peer, device, io);
            }
        }
        Standby::of_loaded(&self.model, device, io)
    }

    pub fn on_linked(&mut self, peer: PlayerKey, route: &Route, device: &Device, io: &mut Io) {
        peers::link(&mut self.model, peer, route, device, io);
        self.commit_or_report(device, io);
    }

    pub fn on_unlinked(&mut self, peer: PlayerKey, device: &Device, io: &mut Io) {
        peers::unlink(&mut self.model, peer, io);
        self.commit_or_report(device, io);
    }

    pub fn on_incompatible(&mut self, peer: PlayerKey, device: &Device, io: &mut Io) {
        if host_of(&self.model.session) == Some(peer) {
            self.model.obstacle.get_or_insert(Code::PeerNewer);
            self.commit_or_report(device, io);
        }
    }

    pub fn on_message(&mut self, from: PlayerKey, message: MatchMessage, device: &Device, io: &mut Io) {
        if !peers::listens_to(&self.model, &from, device) {
            return;
        }
        match message {
            MatchMessage::CallOff { notice, is_reply } => {
                self.call_off_links.on_message(&self.model, from, notice, is_reply)
            }
            message => peers::receive(&mut self.model, from, message, device, io),
        }
        self.commit_or_report(device, io);
    }

    /// The channel `id` has new letters, or its status has changed.
    pub fn on_mail(&mut self, id: ChannelId, device: &Device, io: &mut Io) {
        if self.context(device, io).channel().is_some_and(|channel| channel.id == id) {
            mail::record_posting(&mut self.model, device, io);
            self.commit_or_report(device, io);
        }
    }

    pub fn channel_plan(&self, device: &Device, io: &Io) -> Option<(ChannelId, ChannelPlan)> {
        mail::plan(&self.model, device, io)
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) {
        let facts =
            facts_of(&self.model.session, &self.model.metadata, self.model.timestamps, false, io.now.date);
        self.computer.on_answer(job, answer, &facts, io);
    }

    pub fn deadline(&self) -> Option<Duration> {
        let deadlines = [
            self.model.session.deadline(),
            self.model.links.deadline(),
            self.model.messages.deadline(),
            self.call_off_links.repeat_at,
            self.computer.deadline(),
            self.model.save_at,
            self.model.clock_timer.due,
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn tick(&mut self, device: &Device, io: &mut Io) {
        let now = io.now.uptime;
        if self.deadline().is_none_or(|due| now < due) {
            return;
        }
        self.model.session.tick(now);
        self.model.links.tick(now);
        if self.model.links.is_reminder_due(now) {
            for guest in self.context(device, io).silent_guests() {
                self.model.session.connected(guest, now);
            }
        }
        let clock = self.model.turn_clock(device, io);
        if let Some(tile_id) = self.computer.due_click(now, RETRY)
            && !clock.as_ref().is_some_and(TurnClock::is_own_time_out)
            && let Err(refusal) =
                self.model.session.act_in_time(Act::Click { tile_id }, clock.map(|it| it.used_ms()), now)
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
        timing::check_clock(&mut self.model, device, io);
        self.has_had_mail |= mail::read(&mut self.model, device, io);
        let before = self.model.metadata.clone();
        let intake = messages::take_in(&mut self.model, device, io);
        self.call_off_links.read_notices(&mut self.model, device, io);
        let has_acts = self.model.session.unsaved().is_some();
        let saved = self.model.save(None, device, io);
        // While a write waits, no letter is planned. That may leave nothing to write, which must not end the wait.
        self.model.save_at.take_if(|due| has_acts || *due <= io.now.uptime);
        if saved.is_err() {
            self.model.save_at = Some(io.now.uptime + RETRY);
            // Nothing is shown that a restart would take back. The next commit takes it in again.
            self.model.metadata = before;
            if has_acts {
                self.model.session.save_failed(io.now.uptime);
            }
        }
        copies::tell_takeovers(&mut self.model, device, io);
        peers::send_outputs(&mut self.model, device, io);
        messages::pass_on(&mut self.model, intake.filter(|_| saved.is_ok()), device, io);
        self.call_off_links.pass_on(&self.model, device, io);
        self.model.links = announcements::tell_players(self.context(device, io), io);
        self.notifier.notify(&mut self.model, device, io);
        let clock = self.model.turn_clock(device, io);
        self.model.clock_timer = ClockTimer::of(&self.context(device, io), io.now);
        let is_watched = self.context(device, io).is_watched() && !self.model.metadata.clock.is_paused;
        let facts =
            facts_of(&self.model.session, &self.model.metadata, self.model.timestamps, false, io.now.date);
        self.computer.update(&facts, is_watched, device.config.computer_pace, clock.map(|it| it.left()), io);
        if has_acts { saved } else { Ok(()) }
    }

    pub fn trace(&self, date: i64) {
        let facts = self.facts(date);
        let is_linked = facts.table().seats().iter().any(|key| self.model.session.is_linked_to(key));
        let (kind, phase, entries, online) =
            (facts.kind(), facts.phase, facts.log.seq(), self.model.metadata.routes.online);
        debug!(game = %self.id(), ?kind, ?phase, entries, pending = facts.pending.is_some(), online, is_linked, "match");
    }
}
