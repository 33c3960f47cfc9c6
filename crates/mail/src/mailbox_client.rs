//! One mailbox: keeping a socket open to it, and what has been learnt of its habits.

use std::time::Duration;

use tracing::{debug, info};
use uttt_protocol::Mailbox;

use crate::{
    ChannelId, SocketEvent, SocketId, Trouble,
    channel::Channel,
    client::{Mode, Time},
    clock::Clock,
    connection::{Connection, Held, Scope},
    nostr::{Event, Refusal, Reply},
    rate_limit::{Priority, ReadLimiter, WriteLimiter},
    socket::Sockets,
};

const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(5 * 60);
/// A socket that lasted this long was a good one, so its loss is retried at once.
const STABLE_AFTER: Duration = Duration::from_secs(30);
const FLOOD_COOLDOWN: Duration = Duration::from_secs(10 * 60);
/// Of a mailbox's own words, in the log.
const MAX_REASON_CHARS: usize = 120;

enum State {
    Down { until: Duration },
    Opening(SocketId),
    Open(Box<Connection>),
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
            servers_date: None,
        }
    }

    pub fn socket(&self) -> Option<SocketId> {
        match &self.state {
            State::Down { .. } => None,
            State::Opening(socket) => Some(*socket),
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
        self.connection().is_some_and(|connection| connection.has_answered)
    }

    pub fn date(&self, now: Duration) -> Option<i64> {
        let (date, at) = self.servers_date?;
        Some(date.saturating_add_unsigned(now.saturating_sub(at).as_secs()))
    }

    pub fn follow(&mut self, channels: &[(ChannelId, &Channel)], sockets: &mut Sockets, now: Duration) {
        match &mut self.state {
            State::Down { until } if now >= *until => {
                self.tried_at = now;
                self.read_limiter = ReadLimiter::default();
                self.state = State::Opening(sockets.open(&self.mailbox));
            }
            State::Opening(_) if now >= self.tried_at + self.mode.connect_timeout() => {
                self.fail("it did not answer in time", sockets, now);
            }
            State::Down { .. } | State::Opening(_) => {}
            State::Open(connection) => {
                if connection.give_up_on_writes(now) {
                    info!(mailbox = %self.mailbox, "a letter was not answered");
                    self.write_limiter.on_refused(false, now);
                }
                let scope = Scope {
                    reads_back: self.mode == Mode::Full,
                    admits_strangers: now >= self.flood_cooldown_until,
                };
                connection.follow(channels, scope, sockets, now);
            }
        }
    }

    pub fn deadline(&self) -> Duration {
        match &self.state {
            State::Down { until } => *until,
            State::Opening(_) => self.tried_at + self.mode.connect_timeout(),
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

    /// Gives the event that the mailbox sent, if it sent one.
    pub fn on_socket_event(
        &mut self,
        event: SocketEvent,
        sockets: &mut Sockets,
        time: Time,
    ) -> Option<Event> {
        match (event, &self.state) {
            (SocketEvent::Opened { date }, &State::Opening(socket)) => {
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
            (SocketEvent::Text(text), _) if self.read_limiter.admit(time.uptime) => {
                return self.on_reply(Reply::read(&text)?, sockets, time.uptime);
            }
            (SocketEvent::Text(_), _) => {
                self.flood_cooldown_until = time.uptime + FLOOD_COOLDOWN;
                self.fail("it sent too much", sockets, time.uptime);
            }
        }
        None
    }

    fn on_reply(&mut self, reply: Reply, sockets: &mut Sockets, now: Duration) -> Option<Event> {
        let State::Open(connection) = &mut self.state else { return None };
        match reply {
            Reply::Event(event) => return Some(event),
            Reply::EndOfStored { subscription } if subscription == connection.subscription() => {
                connection.on_end_of_stored();
            }
            Reply::Closed { subscription, reason } if subscription == connection.subscription() => {
                self.fail(&reason, sockets, now);
            }
            Reply::EndOfStored { .. } | Reply::Closed { .. } => {}
            Reply::Notice(text) => debug!(mailbox = %self.mailbox, text = ?excerpt(&text), "a notice"),
            Reply::Ok { event, is_accepted, reason } => {
                let (channel, held) = connection.end_write(&event)?;
                let refusal = Refusal::of(&reason);
                if is_accepted || refusal == Refusal::HasItAlready {
                    connection.on_held(channel, held);
                    self.write_limiter.on_taken();
                    self.refusal = None;
                    return None;
                }
                info!(mailbox = %self.mailbox, reason = ?excerpt(&reason), "a letter was refused");
                let has_another_date = refusal == Refusal::BadDate && self.clock.on_refused();
                if !has_another_date {
                    self.refusal = (refusal != Refusal::TooFast).then(|| excerpt(&reason));
                    self.write_limiter.on_refused(refusal == Refusal::TooFast, now);
                }
            }
        }
        None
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
    pub fn next_write(&self, id: &ChannelId, priority: Priority) -> Option<Duration> {
        let connection = self.connection()?;
        let is_free = connection.has_read(id) && connection.writing_since(id).is_none();
        is_free.then(|| self.write_limiter.next_write(priority))
    }

    pub fn write(
        &mut self,
        id: ChannelId,
        channel: &Channel,
        random: [u8; 32],
        sockets: &mut Sockets,
        time: Time,
    ) {
        let (State::Open(connection), Some(sealed)) = (&mut self.state, channel.current()) else { return };
        let date = self.clock.date(time.date, connection.held(&id).map(|held| held.date));
        let event = Event::slot(&channel.keys, sealed.content.clone(), date, random);
        connection.write(id, &event, sealed.counter, sockets, time.uptime);
        self.write_limiter.on_write(time.uptime);
        debug!(mailbox = %self.mailbox, "a letter is posted");
    }
}

fn excerpt(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(MAX_REASON_CHARS).collect()
}
