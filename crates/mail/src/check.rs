//! Tries one mailbox as a match would use it: it writes a slot of the largest size, and reads that back.

use std::time::Duration;

use uttt_protocol::{Digest, Identity, Mailbox, Secret};

use crate::{
    ChannelId, Keys, SocketCall, SocketEvent, SocketId, Time, Trouble,
    clock::Clock,
    connection::WRITE_TIMEOUT,
    mailbox_client::excerpt,
    nostr::{Event, Query, Refusal, Reply},
    seal,
};

const TIMEOUT: Duration = Duration::from_secs(15);
/// In seconds. It is long enough for a device whose date is some hours behind.
const LIFETIME: i64 = 24 * 60 * 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CheckFailure {
    Trouble(Trouble),
    /// It opened the socket, and then did not answer.
    Silent,
    /// It answered, but never gave the slot back.
    Forgets,
}

pub struct MailboxCheck {
    socket: SocketId,
    /// Made for this check alone, so that nothing ties it to the player.
    keys: Keys,
    content: String,
    clock: Clock,
    began_at: Duration,
    is_open: bool,
    has_answered: bool,
    /// Some mailboxes never acknowledge a write, so it is read back then all the same.
    read_at: Option<Duration>,
    calls: Vec<SocketCall>,
    outcome: Option<Result<Duration, CheckFailure>>,
}

impl MailboxCheck {
    /// `number` must differ for each check in a run of the app, and `seed` must be random.
    pub fn start(mailbox: Mailbox, number: u64, seed: [u8; 32], now: Duration) -> Option<Self> {
        // The mail client counts its sockets up from 1.
        let socket = SocketId(u64::MAX - number);
        let identity = Identity::from_seed(seed);
        let channel = ChannelId::Match { secret: Secret(Default::default()), nonce: Digest::of(&[&seed]) };
        let keys = Keys::of(channel, &identity)?;
        Some(Self {
            socket,
            content: seal::largest_blank(&keys, &identity),
            keys,
            clock: Clock::default(),
            began_at: now,
            is_open: false,
            has_answered: false,
            read_at: None,
            calls: vec![SocketCall::Open(socket, mailbox)],
            outcome: None,
        })
    }

    pub fn socket(&self) -> SocketId {
        self.socket
    }

    /// How long it all took, or why it failed. `None` while it goes on.
    pub fn outcome(&self) -> Option<&Result<Duration, CheckFailure>> {
        self.outcome.as_ref()
    }

    pub fn take_calls(&mut self) -> Vec<SocketCall> {
        std::mem::take(&mut self.calls)
    }

    pub fn deadline(&self) -> Option<Duration> {
        let gives_up_at = self.began_at + TIMEOUT;
        self.outcome.is_none().then(|| self.read_at.unwrap_or(gives_up_at).min(gives_up_at))
    }

    pub fn tick(&mut self, now: Duration) {
        if now >= self.began_at + TIMEOUT {
            self.end(Err(self.cause_of_silence()));
        } else if self.outcome.is_none() && self.read_at.is_some_and(|due| due <= now) {
            self.read();
        }
    }

    pub fn on_socket_event(&mut self, event: SocketEvent, now: Time) {
        if self.outcome.is_some() {
            return;
        }
        match event {
            SocketEvent::Opened { date } => {
                self.is_open = true;
                self.clock.set(date.unwrap_or(now.date), now.date);
                self.write(now);
            }
            SocketEvent::Text(text) => {
                Reply::read(&text).into_iter().for_each(|reply| self.on_reply(reply, now))
            }
            SocketEvent::Closed => self.end(Err(self.cause_of_silence())),
            SocketEvent::BadCertificate => self.fail(Trouble::BadCertificate),
            SocketEvent::WrongDate => self.fail(Trouble::WrongDate),
        }
    }

    fn on_reply(&mut self, reply: Reply, now: Time) {
        self.has_answered = true;
        match reply {
            Reply::Event(event) if event.content == self.content => self.end(Ok(now.uptime - self.began_at)),
            Reply::Ok { is_accepted: true, .. } => self.read(),
            Reply::Ok { reason, .. }
                if Refusal::of(&reason) == Refusal::BadDate && self.clock.on_refused() =>
            {
                self.write(now);
            }
            Reply::Ok { reason, .. } | Reply::Closed { reason, .. } => {
                self.fail(Trouble::Refused(excerpt(&reason)))
            }
            // A mailbox may store a moment after it has said yes, and then sends the slot unasked.
            Reply::Event(_) | Reply::EndOfStored { .. } | Reply::Notice(_) => {}
        }
    }

    fn write(&mut self, now: Time) {
        let date = self.clock.date(now.date, None);
        let event = Event::lasting(LIFETIME, &self.keys, self.content.clone(), date, [0; 32]);
        self.calls.push(SocketCall::Send(self.socket, event.to_message()));
        self.read_at = Some(now.uptime + WRITE_TIMEOUT);
    }

    fn read(&mut self) {
        if self.read_at.take().is_some() {
            let query = Query {
                names: vec![self.keys.name.clone()],
                authors: vec![self.keys.author()],
                open_names: Vec::new(),
            };
            self.calls.push(SocketCall::Send(self.socket, query.to_message("check")));
        }
    }

    fn cause_of_silence(&self) -> CheckFailure {
        match (self.is_open, self.has_answered) {
            (false, _) => CheckFailure::Trouble(Trouble::Unreachable),
            (true, false) => CheckFailure::Silent,
            (true, true) => CheckFailure::Forgets,
        }
    }

    fn fail(&mut self, trouble: Trouble) {
        self.end(Err(CheckFailure::Trouble(trouble)));
    }

    fn end(&mut self, outcome: Result<Duration, CheckFailure>) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.calls.push(SocketCall::Close(self.socket));
        }
    }
}
