//! One mailbox: keeping a socket open to it, and what has been learnt of its habits.

use std::time::Duration;

use tracing::{debug, info};
use uttt_protocol::Mailbox;

use crate::{
    ChannelId, SocketEvent, SocketId, Trouble,
    channel::Channel,
    client::{Mode, SHORT_CONNECT_TIMEOUT, Time},
    clock::Clock,
    connection::{Connection, Held},
    nostr::{Event, Refusal, Reply},
    rate_limit::{Priority, ReadLimiter, WriteLimiter},
    socket::Sockets,
    subscriptions::{Scope, Wanted},
};

const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(5 * 60);
/// From one try to the next, while the match on screen has no mailbox that works.
const HURRIED_RETRY: Duration = Duration::from_secs(4);
/// So that a mailbox that limits the rate is sent few letters past its limit.
const MAX_UNANSWERED_WRITES: usize = 4;
/// A socket that lasted this long was a good one, so its loss is retried at once.
const STABLE_AFTER: Duration = Duration::from_secs(30);
const FLOOD_COOLDOWN: Duration = Duration::from_secs(10 * 60);
/// Of a mailbox's own words.
const MAX_REASON_CHARS: usize = 120;

enum State {
    Down { until: Duration },
    Opening { socket: SocketId, until: Duration },
    Open(Box<Connection>),
}

/// What a socket's event amounts to.
#[derive(Default)]
pub(crate) struct Heard {
    pub event: Option<Event>,
    /// Whether it may bear on any channel's status, or on a deadline.
    pub is_change: bool,
}

pub(crate) struct MailboxClient {
    mailbox: Mailbox,
    mode: Mode,
    state: State,
    tried_at: Duration,
    /// Zero unless the last socket failed.
    retry_gap: Duration,
    read_limiter: ReadLimiter,
    flood_cooldown_until: Duration,
    write_limiter: WriteLimiter,
    clock: Clock,
    /// Why the last socket never answered. It is kept until one does.
    failure: Option<Trouble>,
    /// Why the last letter was refused, unless that was for its rate.
    refusal: Option<String>,
    /// Whether it took the last letter that it answered. Until then it is sent one at a time.
    has_taken_a_letter: bool,
    /// The server's date, and the uptime at which it gave it.
    servers_date: Option<(i64, Duration)>,
}

impl MailboxClient {
    pub fn new(mailbox: Mailbox, mode: Mode) -> Self {
        Self {
            mailbox,
            mode,
            state: State::Down { until: Duration::ZERO },
            tried_at: Duration::ZERO,
            retry_gap: Duration::ZERO,
            read_limiter: ReadLimiter::default(),
            flood_cooldown_until: Duration::ZERO,
            write_limiter: WriteLimiter::default(),
            clock: Clock::default(),
            failure: None,
            refusal: None,
            has_taken_a_letter: false,
            servers_date: None,
        }
    }

    pub fn socket(&self) -> Option<SocketId> {
        match &self.state {
            State::Down { .. } => None,
            State::Opening { socket, .. } => Some(*socket),
            State::Open(connection) => Some(connection.socket),
        }
    }

    pub fn connection(&self) -> Option<&Connection> {
        if let State::Open(connection) = &self.state { Some(connection) } else { None }
    }

    pub fn has_failed(&self) -> bool {
        !self.retry_gap.is_zero() && self.connection().is_none()
    }

    pub fn failure(&self) -> Option<&Trouble> {
        if self.has_answered() { None } else { self.failure.as_ref() }
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub fn has_answered(&self) -> bool {
        self.connection().is_some_and(Connection::has_answered)
    }

    pub fn date(&self, now: Duration) -> Option<i64> {
        let (date, at) = self.servers_date?;
        Some(date.saturating_add_unsigned(now.saturating_sub(at).as_secs()))
    }

    pub fn follow(
        &mut self,
        wanted: &Wanted<'_>,
        on_screen: Option<ChannelId>,
        sockets: &mut Sockets,
        now: Duration,
    ) {
        match &mut self.state {
            State::Down { until } if now >= *until => {
                self.tried_at = now;
                self.read_limiter = ReadLimiter::default();
                self.state = State::Opening {
                    socket: sockets.open(&self.mailbox),
                    until: now + self.mode.connect_timeout(),
                };
            }
            State::Opening { until, .. } if now >= *until => {
                self.fail("it did not answer in time", sockets, now);
            }
            State::Down { .. } | State::Opening { .. } => {}
            State::Open(connection) if connection.is_dead(now) => {
                self.fail("it has gone silent", sockets, now)
            }
            State::Open(connection) => {
                if connection.give_up_on_writes(now) {
                    info!(mailbox = %self.mailbox, "a letter was not answered");
                    self.write_limiter.on_refused(false, now);
                }
                let scope = Scope {
                    reads_back: self.mode == Mode::Full,
                    admits_strangers: now >= self.flood_cooldown_until,
                    on_screen,
                };
                connection.follow(wanted, scope, sockets, now);
            }
        }
    }

    /// The player is waiting for this mailbox, so if it is out of reach it is tried every few seconds.
    pub fn hurry(&mut self) {
        if self.failure.is_none() || !self.has_failed() {
            return;
        }
        self.retry_gap = self.retry_gap.min(HURRIED_RETRY);
        match &mut self.state {
            State::Down { until } => *until = (self.tried_at + HURRIED_RETRY).min(*until),
            State::Opening { until, .. } => *until = (self.tried_at + SHORT_CONNECT_TIMEOUT).min(*until),
            State::Open(_) => {}
        }
    }

    pub fn deadline(&self) -> Duration {
        match &self.state {
            State::Down { until } | State::Opening { until, .. } => *until,
            State::Open(connection) => connection.deadline(),
        }
    }

    pub fn disconnect(&mut self, sockets: &mut Sockets) {
        if self.has_answered() {
            self.failure = None;
        }
        if let Some(socket) = self.socket() {
            sockets.close(socket);
        }
        self.state = State::Down { until: Duration::ZERO };
    }

    /// A socket that has slept through a change of network may be dead, and not know it.
    pub fn wake(&mut self, sockets: &mut Sockets, now: Duration) {
        self.disconnect(sockets);
        self.retry_gap = Duration::ZERO;
        self.write_limiter.shorten_pause(now);
    }

    fn fail(&mut self, why: &str, sockets: &mut Sockets, now: Duration) {
        self.fail_with(Trouble::Unreachable, why, sockets, now);
    }

    /// The loss of a socket that worked is no trouble until the next one fails too.
    fn fail_with(&mut self, trouble: Trouble, why: &str, sockets: &mut Sockets, now: Duration) {
        self.failure = Some(trouble);
        if self.connection().is_some() && now >= self.tried_at + STABLE_AFTER {
            self.retry_gap = Duration::ZERO;
        }
        self.disconnect(sockets);
        self.retry_gap = (self.retry_gap * 2).clamp(FIRST_RETRY, LONGEST_RETRY);
        self.state = State::Down { until: now + self.retry_gap };
        info!(mailbox = %self.mailbox, why = ?excerpt(why), retry = ?self.retry_gap, "a mailbox is lost");
    }

    pub fn on_socket_event(&mut self, event: SocketEvent, sockets: &mut Sockets, time: Time) -> Heard {
        let channels = self.connection().map_or(0, |connection| connection.subscriptions.channel_count());
        match (event, &self.state) {
            (SocketEvent::Opened { date }, &State::Opening { socket, .. }) => {
                debug!(mailbox = %self.mailbox, "a mailbox is open");
                if let Some(date) = date {
                    self.clock.set(date, time.date);
                    self.servers_date = Some((date, time.uptime));
                }
                self.state = State::Open(Box::new(Connection::new(socket, time.uptime)));
            }
            (SocketEvent::Opened { .. }, _) => {}
            (SocketEvent::Closed, _) => self.fail("its socket closed", sockets, time.uptime),
            (SocketEvent::BadCertificate, _) => {
                self.fail_with(
                    Trouble::BadCertificate,
                    "its certificate is not trusted",
                    sockets,
                    time.uptime,
                );
            }
            (SocketEvent::WrongDate, _) => {
                self.fail_with(
                    Trouble::WrongDate,
                    "its certificate is not valid today",
                    sockets,
                    time.uptime,
                );
            }
            (SocketEvent::Text(text), _) if self.read_limiter.admit(channels, time.uptime) => {
                return self.on_text(&text, sockets, time.uptime);
            }
            (SocketEvent::Text(_), _) => {
                self.flood_cooldown_until = time.uptime + FLOOD_COOLDOWN;
                self.fail("it sent too much", sockets, time.uptime);
            }
        }
        Heard { event: None, is_change: true }
    }

    fn on_text(&mut self, text: &str, sockets: &mut Sockets, now: Duration) -> Heard {
        let State::Open(connection) = &mut self.state else { return Heard::default() };
        let mut heard = Heard { event: None, is_change: connection.on_heard(now) };
        let Some(reply) = Reply::read(text) else { return heard };
        heard.is_change |= !matches!(reply, Reply::Event(_) | Reply::Notice(_));
        match reply {
            Reply::Event(event) => heard.event = Some(event),
            Reply::EndOfStored { subscription } => connection.on_end_of_stored(&subscription, sockets),
            Reply::Closed { subscription, reason } if connection.subscriptions.has(&subscription) => {
                self.fail(&reason, sockets, now);
            }
            Reply::Closed { .. } => {}
            Reply::Notice(text) => debug!(mailbox = %self.mailbox, text = ?excerpt(&text), "a notice"),
            Reply::Ok { event, is_accepted, reason } => self.on_ok(&event, is_accepted, &reason, now),
        }
        heard
    }

    fn on_ok(&mut self, event: &str, is_accepted: bool, reason: &str, now: Duration) {
        let State::Open(connection) = &mut self.state else { return };
        let Some((channel, held)) = connection.end_write(event) else { return };
        let refusal = Refusal::of(reason);
        if is_accepted || refusal == Refusal::HasItAlready {
            connection.on_held(channel, held);
            self.write_limiter.on_taken();
            self.has_taken_a_letter = true;
            self.refusal = None;
            return;
        }
        info!(mailbox = %self.mailbox, reason = ?excerpt(reason), "a letter was refused");
        self.has_taken_a_letter = false;
        // Letters that were under way together were dated by the same guess, which the last of them ends.
        let is_guessing =
            refusal == Refusal::BadDate && (connection.unanswered_writes() > 0 || self.clock.on_refused());
        if !is_guessing {
            self.refusal = (refusal != Refusal::TooFast).then(|| excerpt(reason));
            self.write_limiter.on_refused(refusal == Refusal::TooFast, now);
        }
    }

    pub fn on_read_back(&mut self, channel: ChannelId, held: Held) {
        if let State::Open(connection) = &mut self.state {
            connection.on_held(channel, held);
        }
    }

    pub fn on_members_event(&mut self, date: i64) {
        self.clock.on_taken(date);
    }

    /// Whether the mailbox has the channel's letter as it should be.
    pub fn holds(&self, id: &ChannelId, channel: &Channel) -> bool {
        let held = self.connection().and_then(|connection| connection.held(id));
        held.zip(channel.current()).is_some_and(|(held, current)| held.counter >= current.counter)
    }

    /// When a letter could be written, if this mailbox has been read and is not being written to.
    pub fn next_write(&self, id: &ChannelId, priority: Priority, follows_messages: bool) -> Option<Duration> {
        let connection = self.connection()?;
        let most_unanswered = if self.has_taken_a_letter { MAX_UNANSWERED_WRITES } else { 1 };
        let is_free = connection.subscriptions.has_read(id)
            && connection.writing_since(id).is_none()
            && connection.unanswered_writes() < most_unanswered;
        let written_at =
            if follows_messages && priority == Priority::High { None } else { connection.written_at(id) };
        is_free.then(|| self.write_limiter.next_write(priority, written_at))
    }

    pub fn write(
        &mut self,
        id: ChannelId,
        channel: &Channel,
        priority: Priority,
        random: [u8; 32],
        sockets: &mut Sockets,
        time: Time,
    ) {
        let (State::Open(connection), Some(sealed)) = (&mut self.state, channel.current()) else { return };
        let date = self.clock.date(time.date, connection.held(&id).map(|held| held.date));
        let event = Event::slot(&channel.keys, sealed.content.clone(), date, random);
        connection.write(id, &event, sealed.counter, sockets, time.uptime);
        self.write_limiter.on_write(priority, time.uptime);
        debug!(mailbox = %self.mailbox, "a letter is posted");
    }
}

pub(crate) fn excerpt(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(MAX_REASON_CHARS).collect()
}
