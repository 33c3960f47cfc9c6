//! One loaded game. It is the only copy: after each input, storage and then everyone else are brought up
//! to date with it.

mod actions;
mod alerts;
mod computer;
mod noting;
mod planning;
mod postal;
mod reach;
mod saving;
mod scene;
mod screen;
mod telling;
mod timing;
mod view;
mod ways;

use std::time::Duration;

use alerts::Glance;
use computer::Computer;
pub(crate) use computer::check_hint_is_due;
pub(crate) use planning::add_to_plan;
use postal::Postal;
use reach::Reach;
use scene::{Scene, facts, host_of};
use screen::Screen;
use timing::Timing;
use tracing::{debug, warn};
use uttt_address::Route;
use uttt_api::{Action, Code, Delivery, Event, Problem, Progress, Reaction};
use uttt_mail::{ChannelId, ChannelPlan};
use uttt_protocol::{
    Act, Digest, Ending, Head, Output, PlayerKey, RETRY, Role, Saved, Session,
    wire::{MatchMessage, Message},
};

use crate::{
    convert,
    driver::Effect,
    facts::{Dates, Facts},
    io::Io,
    job::{Answer, JobId},
    marks::Marks,
    notes::Notes,
    problems,
    stored::{Stored, Written},
    surroundings::Surroundings,
};

/// A game's card may differ from when it was last asked, and more may have happened.
#[derive(Default)]
pub(crate) struct News {
    /// It has new entries, or another status.
    pub has_moved_on: bool,
    pub has_new_status: bool,
    /// The rematch has been agreed and saved.
    pub rematch: Option<Digest>,
}

pub(crate) struct Game {
    session: Session,
    notes: Notes,
    dates: Dates,
    written: Written,
    /// A reason to stand still that the protocol cannot see.
    obstacle: Option<Code>,
    /// While this is the open game.
    screen: Option<Screen>,
    reach: Reach,
    computer: Computer,
    clock_due: Option<Duration>,
    /// When to try again a write that failed.
    save_at: Option<Duration>,
    /// As of the input before.
    glance: Glance,
    /// What its card shows that may change with no write.
    card: (Progress, Option<Delivery>, Option<Head>),
    has_had_mail: bool,
    news: Option<News>,
}

impl Game {
    /// A match needs the device's key to be loaded.
    pub fn load(stored: Stored, around: &Surroundings, io: &mut Io) -> Self {
        let acknowledged = stored.was_delivered();
        let Stored { log, pending, mut notes, dates, written } = stored;
        match &mut notes.stopwatch {
            Some(stopwatch) if log.table().is_local() => stopwatch.forget_time_away(),
            Some(stopwatch) => stopwatch.count_time_away(io.now),
            None => {}
        }
        let mut obstacle = None;
        let role = match (log.header().host(), around.network.identity().cloned(), notes.secret) {
            (Some(host), Some(identity), Some(secret)) if host == identity.key() => {
                Role::Host { identity, secret }
            }
            (Some(_), Some(identity), secret) => {
                obstacle = (notes.me != Some(identity.key())).then_some(Code::SeatLost);
                Role::Guest { identity, secret, watch: notes.watch }
            }
            _ => Role::Local,
        };
        let saved = Saved { log, pending, names: notes.names.clone(), acknowledged };
        let mut session =
            Session::new(role, around.prefs.name(), saved, u32::from_le_bytes(io.random_bytes()));
        session.recall(&notes.post.acknowledged, notes.post.has_asked);
        session.set_leaving(notes.abandoned, io.now.uptime);
        let mut game = Self {
            glance: Glance::of(&session),
            session,
            notes,
            dates,
            written,
            obstacle,
            screen: None,
            reach: Reach::default(),
            computer: Computer::default(),
            clock_due: None,
            save_at: None,
            card: Default::default(),
            has_had_mail: false,
            news: None,
        };
        for (peer, route) in around.network.links() {
            game.link(*peer, route, around, io);
        }
        game.settle(around, io);
        game
    }

    /// All of it that outlasts being loaded.
    pub fn to_stored(&self) -> Stored {
        Stored {
            log: self.session.log().clone(),
            pending: self.session.signed_pending().cloned(),
            notes: self.notes.clone(),
            dates: self.dates,
            written: self.written.clone(),
        }
    }

    pub fn id(&self) -> Digest {
        self.session.log().id()
    }

    pub fn is_match(&self) -> bool {
        !self.session.log().table().is_local()
    }

    pub fn is_stopped(&self) -> bool {
        self.obstacle.is_some() || self.session.halt().is_some()
    }

    pub fn is_seated(&self) -> bool {
        self.session.seat().is_some()
    }

    /// Whether the mail has moved it on since it was loaded.
    pub fn has_had_mail(&self) -> bool {
        self.has_had_mail
    }

    pub fn take_news(&mut self) -> Option<News> {
        self.news.take()
    }

    pub fn facts(&self, date: i64) -> Facts<'_> {
        facts(&self.session, &self.notes, self.dates, self.is_stopped(), date)
    }

    pub fn scene<'a>(&'a self, around: &'a Surroundings, io: &Io) -> Scene<'a> {
        Scene {
            facts: self.facts(io.now.date),
            session: &self.session,
            reach: &self.reach,
            around,
            stopped_by: self.stopped_by(around),
            is_shown: self.screen.is_some(),
        }
    }

    fn stopped_by(&self, around: &Surroundings) -> Option<Problem> {
        let table = self.session.log().table();
        if let (Some(opponent), true) = (self.notes.challenged, self.notes.was_declined) {
            return Some(Problem::from(Code::ChallengeDeclined).with("name", around.people.name(&opponent)));
        }
        if let (Some(Ending::Resigned { seat }), false) = (table.ending(), table.has_started()) {
            return Some(Problem::from(Code::LobbyClosed).with("seat", self.marks().of(seat)));
        }
        if let Some(obstacle) = self.obstacle {
            return Some(obstacle.into());
        }
        if let Some(halt) = self.session.halt() {
            return Some(problems::of_halt(halt, table.state().moves()));
        }
        let has_left = self.is_match() && self.notes.abandoned && self.session.seat().is_none();
        has_left.then(|| Code::NotInMatch.into())
    }

    fn marks(&self) -> Marks {
        Marks::new(self.session.log().header().settings, self.notes.host_mark)
    }

    pub fn show(&mut self, around: &Surroundings, io: &mut Io) {
        self.session.set_name(around.prefs.name(), io.now.uptime);
        self.settle(around, io);
        self.screen = Some(Screen::open(&Scene { is_shown: true, ..self.scene(around, io) }, io));
        if std::mem::take(&mut self.notes.overtaken) {
            io.problem(Code::Overtaken);
        }
        self.settle(around, io);
    }

    pub fn hide(&mut self, around: &Surroundings, io: &mut Io) {
        self.screen = None;
        self.settle(around, io);
    }

    pub fn act(&mut self, action: Action, around: &Surroundings, io: &mut Io) -> Result<(), Problem> {
        if self.obstacle.is_some() || self.notes.abandoned && self.facts(io.now.date).outcome().is_none() {
            return Err(Code::MatchStopped.into());
        }
        self.mind_clock(around, io);
        let timing = self.timing(around, io);
        let taken = actions::take(action, &mut self.session, &self.notes, timing.as_ref(), io.now.uptime);
        self.notes.on_hold &= taken.is_err() || action == Action::Undo;
        let saved = self.catch_up(around, io);
        taken.and(saved)
    }

    pub fn pause_clock(&mut self, paused: bool, around: &Surroundings, io: &mut Io) -> Result<(), Problem> {
        if self.is_match() || self.timing(around, io).is_none() {
            return Err(Code::WrongKindOfGame.into());
        }
        self.notes.on_hold = paused;
        self.catch_up(around, io)
    }

    /// The app has left the screen, or come back to it.
    pub fn on_paused_or_resumed(&mut self, around: &Surroundings, io: &mut Io) {
        if let Some(stopwatch) = &mut self.notes.stopwatch {
            stopwatch.take_reading(io.now);
        }
        self.settle(around, io);
    }

    fn timing(&self, around: &Surroundings, io: &Io) -> Option<Timing> {
        self.session.log().header().clock?;
        Timing::of(&self.scene(around, io), io.now)
    }

    /// A phone whose time is out says so itself.
    fn mind_clock(&mut self, around: &Surroundings, io: &Io) {
        let timing = self.timing(around, io);
        self.session.allow_claims(timing.as_ref().is_some_and(|timing| !timing.is_too_early_for_claims()));
        if timing.is_some_and(|timing| timing.is_own_time_out())
            && let Err(refusal) = self.session.act(Act::Flag, io.now.uptime)
        {
            debug!(game = %self.id(), ?refusal, "the time is out, and that cannot be said yet");
        }
    }

    pub fn ask_for_hint(&mut self, around: &Surroundings, io: &mut Io) {
        self.computer.ask_for_hint();
        self.settle(around, io);
    }

    pub fn admit(&mut self, peer: PlayerKey, accept: bool, around: &Surroundings, io: &mut Io) {
        self.session.admit(peer, accept, io.now.uptime);
        self.settle(around, io);
    }

    pub fn react(&mut self, reaction: Reaction, around: &Surroundings, io: &mut Io) {
        self.session.react(convert::wire_reaction(reaction), io.now.uptime);
        self.settle(around, io);
    }

    pub fn rename(&mut self, around: &Surroundings, io: &mut Io) {
        self.session.set_name(around.prefs.name(), io.now.uptime);
        self.settle(around, io);
    }

    /// Makes a change that the player asked for, and saves it with the game `along`, or leaves all as it was.
    pub fn change_notes(
        &mut self,
        change: impl FnOnce(&mut Notes),
        along: Option<&Stored>,
        around: &Surroundings,
        io: &mut Io,
    ) -> Result<(), Problem> {
        let before = self.notes.clone();
        change(&mut self.notes);
        self.session.set_leaving(self.notes.abandoned, io.now.uptime);
        let saved = self.save(along, around, io);
        if saved.is_err() {
            let had_left = std::mem::replace(&mut self.notes, before).abandoned;
            self.session.save_failed(io.now.uptime);
            self.session.set_leaving(self.notes.abandoned, io.now.uptime);
            // Leaving lets go of the host.
            if had_left && !self.is_seated() {
                for (peer, route) in around.network.links() {
                    self.link(*peer, route, around, io);
                }
            }
        }
        self.settle(around, io);
        saved
    }

    pub fn on_linked(&mut self, peer: PlayerKey, route: &Route, around: &Surroundings, io: &mut Io) {
        self.link(peer, route, around, io);
        self.settle(around, io);
    }

    fn link(&mut self, peer: PlayerKey, route: &Route, around: &Surroundings, io: &Io) {
        if self.obstacle == Some(Code::SeatLost) {
            return;
        }
        self.reach.on_link_changed(&peer);
        if host_of(&self.session) == Some(peer) {
            self.obstacle = None;
            if self.session.is_linked_to(&peer) {
                self.reach.begin_handover(io.now.uptime + around.config.silence / 2);
            }
            noting::host_is_at(&mut self.notes, route.address.clone());
        }
        self.session.connected(peer, io.now.uptime);
    }

    pub fn on_unlinked(&mut self, peer: PlayerKey, around: &Surroundings, io: &mut Io) {
        self.reach.on_link_changed(&peer);
        self.session.disconnected(peer, io.now.uptime);
        self.settle(around, io);
    }

    pub fn on_incompatible(&mut self, peer: PlayerKey, around: &Surroundings, io: &mut Io) {
        if host_of(&self.session) == Some(peer) {
            self.obstacle.get_or_insert(Code::PeerNewer);
            self.settle(around, io);
        }
    }

    pub fn on_message(&mut self, from: PlayerKey, message: MatchMessage, around: &Surroundings, io: &mut Io) {
        match message {
            _ if self.obstacle == Some(Code::SeatLost) => return,
            _ if around.people.blocks(&from) && self.session.log().table().seat_of(&from).is_none() => return,
            MatchMessage::Mailboxes { mailboxes, author }
                if self.session.log().table().seat_of(&from).is_some() =>
            {
                self.notes.post.writers.entry(from).or_default().author = Some(author);
                if host_of(&self.session) == Some(from) {
                    noting::host_posts_to(&mut self.notes, mailboxes, around);
                }
            }
            MatchMessage::Addresses { addresses } if host_of(&self.session) == Some(from) => {
                noting::host_has_moved(&mut self.notes, addresses, around);
            }
            message => {
                if let MatchMessage::Refused { reason } = message {
                    debug!(game = %self.id(), ?reason, "a peer refused");
                }
                self.mind_clock(around, io);
                self.session.receive(from, message, io.now.uptime);
            }
        }
        self.settle(around, io);
    }

    /// The channel has new letters, or stands otherwise than it did.
    pub fn on_mail(&mut self, channel: ChannelId, around: &Surroundings, io: &mut Io) {
        let scene = self.scene(around, io);
        let Some(postal) = scene.postal().filter(|postal| postal.channel == channel) else { return };
        let is_posted = postal.status().is_held && scene.outgoing().is_some_and(|letter| letter.needs.log);
        if is_posted && !self.session.is_last_act_received() {
            self.notes.post.posted = postal::last_act(&self.session);
        }
        self.settle(around, io);
    }

    /// Nothing is posted while something is unsaved.
    pub fn wish(&self, around: &Surroundings, io: &Io) -> Option<(ChannelId, ChannelPlan)> {
        let scene = self.scene(around, io);
        let postal = scene.postal().filter(|_| scene.reads_mail())?;
        let outgoing = scene.outgoing().filter(|_| self.save_at.is_none());
        Some((postal.channel, postal.wish(self.session.log(), self.notes.me, outgoing)))
    }

    /// Apart from the rest of the view, since it depends on what the post has made of the last input.
    pub fn tell_details(&mut self, around: &Surroundings, io: &mut Io) {
        let (id, details) = (self.id(), view::details(&self.scene(around, io)));
        if let Some(screen) = &mut self.screen {
            screen.tell_details(id, details, io);
        }
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) {
        let facts = facts(&self.session, &self.notes, self.dates, false, io.now.date);
        self.computer.on_answer(job, answer, &facts, io);
    }

    pub fn deadline(&self) -> Option<Duration> {
        let deadlines = [
            self.session.deadline(),
            self.reach.deadline(),
            self.computer.deadline(),
            self.save_at,
            self.clock_due,
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn tick(&mut self, around: &Surroundings, io: &mut Io) {
        let now = io.now.uptime;
        if self.deadline().is_none_or(|due| now < due) {
            return;
        }
        self.session.tick(now);
        self.reach.tick(now);
        if self.reach.is_reminder_due(now) {
            for guest in self.scene(around, io).silent_guests() {
                self.session.connected(guest, now);
            }
        }
        let timing = self.timing(around, io);
        if let Some(tile_id) = self.computer.due_click(now, RETRY)
            && !timing.as_ref().is_some_and(Timing::is_own_time_out)
            && let Err(refusal) =
                self.session.act_in_time(Act::Click { tile_id }, timing.map(|it| it.used_ms()), now)
        {
            io.problem(problems::of_refusal(refusal));
        }
        self.settle(around, io);
    }

    /// After anything that may have changed the game or its surroundings, and that no request waits on.
    pub fn settle(&mut self, around: &Surroundings, io: &mut Io) {
        if let Err(problem) = self.catch_up(around, io) {
            io.write_failed(problem);
        }
    }

    /// Fails if acts could not be saved. They are then undone, and nobody has heard of them.
    fn catch_up(&mut self, around: &Surroundings, io: &mut Io) -> Result<(), Problem> {
        self.mind_clock(around, io);
        self.read_mail(around, io);
        let has_acts = self.written.lacks_acts(self.session.log(), self.session.signed_pending());
        let saved = self.save(None, around, io);
        self.save_at = saved.is_err().then(|| io.now.uptime + RETRY);
        if has_acts && saved.is_err() {
            self.session.save_failed(io.now.uptime);
        }
        self.release_outputs(io);
        self.reach = telling::tell_players(self.scene(around, io), io);
        self.publish(around, io);
        let timing = self.timing(around, io);
        self.clock_due = timing.as_ref().and_then(Timing::deadline);
        let is_watched = self.scene(around, io).is_watched() && !self.notes.on_hold;
        let facts = facts(&self.session, &self.notes, self.dates, false, io.now.date);
        self.computer.steer(&facts, is_watched, around.config.computer_pace, timing.map(|it| it.left()), io);
        if has_acts { saved } else { Ok(()) }
    }

    /// Letters are read again each time, since what was too early for the log may now follow it.
    fn read_mail(&mut self, around: &Surroundings, io: &mut Io) {
        if !self.is_match() {
            return;
        }
        self.notes.post.mailboxes = noting::mailboxes(&self.scene(around, io));
        let postal = Postal::of(self.session.log(), &self.notes, self.screen.is_some(), around);
        self.session.set_by_post(postal.is_some(), io.now.uptime);
        let Some(postal) = postal else { return };
        let before = self.session.shown().head();
        postal.read_into(&mut self.session, io);
        for letter in postal.letters(self.session.log()).iter().filter(|letter| letter.is_fresh) {
            let is_player = self.session.log().table().seat_of(&letter.from).is_some();
            if is_player && around.network.is_on() && !around.network.links().contains_key(&letter.from) {
                io.effect(Effect::Redial(letter.from));
            }
        }
        if self.session.shown().head() == before {
            return;
        }
        self.has_had_mail = true;
        // A letter may hold a click and the claim that follows it, which is judged by the new turn.
        if self.session.log().header().clock.is_some() {
            self.mind_clock(around, io);
            self.read_mail(around, io);
        }
    }

    fn save(&mut self, along: Option<&Stored>, around: &Surroundings, io: &mut Io) -> Result<(), Problem> {
        let saved = saving::save(&self.scene(around, io), self.is_stopped(), &self.written, along, io)?;
        let Some(commit) = saved else { return Ok(()) };
        let news = self.news.get_or_insert_default();
        news.has_moved_on |= commit.has_entries || commit.has_new_status;
        news.has_new_status |= commit.has_new_status;
        news.rematch = commit.rematch.or(news.rematch);
        self.written.advance(commit.write, self.session.log());
        self.notes = commit.notes;
        self.dates = commit.dates;
        Ok(())
    }

    /// Everything that the session asks to have saved, has been.
    fn release_outputs(&mut self, io: &mut Io) {
        let id = self.id();
        while let Some(output) = self.session.poll_output() {
            match output {
                Output::Save(_) => self.session.saved(),
                Output::Send(to, body) => io.send(to, &Message::Match { id, body }),
                Output::Confirmed(_) => {}
                Output::Lapsed(_) if self.notes.abandoned => {}
                // The player did not ask for that, and is shown how the game ended.
                Output::Lapsed(Act::Flag) => {}
                Output::Lapsed(_) if self.screen.is_some() => io.problem(Code::Overtaken),
                Output::Lapsed(_) => {
                    self.notes.overtaken = true;
                    self.save_at = Some(io.now.uptime);
                }
                Output::Reaction { seat, reaction } if self.screen.is_some() => {
                    io.emit(Event::Reaction {
                        game: id.to_string(),
                        seat: self.marks().of(seat),
                        reaction: convert::api_reaction(reaction),
                    });
                }
                Output::Reaction { .. } => {}
            }
        }
    }

    fn publish(&mut self, around: &Surroundings, io: &mut Io) {
        if let Some(mut screen) = self.screen.take() {
            screen.update(&Scene { is_shown: true, ..self.scene(around, io) }, io);
            self.screen = Some(screen);
        }
        let glance = Glance::of(&self.session);
        if around.phone.is_paused()
            && !self.notes.abandoned
            && let Some(alert) = glance.alert_since(&self.glance, &self.session)
        {
            io.emit(Event::Alert { alert });
        }
        self.glance = glance;
        let facts = self.facts(io.now.date);
        let card = (facts.progress(), facts.delivery, Some(facts.shown.head()));
        if card != self.card {
            if let (Progress::Stopped, Some(problem)) = (&card.0, self.stopped_by(around)) {
                warn!(game = %self.id(), code = ?problem.code, values = ?problem.values, "a match has stopped");
            }
            self.card = card;
            self.news.get_or_insert_default();
        }
    }

    pub fn trace(&self, date: i64) {
        let facts = self.facts(date);
        let is_linked = facts.table().seats().iter().any(|key| self.session.is_linked_to(key));
        let (kind, phase, entries, online) = (facts.kind(), facts.phase, facts.log.seq(), self.notes.online);
        debug!(game = %self.id(), ?kind, ?phase, entries, pending = facts.pending.is_some(), online, is_linked, "match");
    }
}
