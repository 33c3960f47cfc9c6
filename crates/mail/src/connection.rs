//! One open socket: whether it is alive, and what the mailbox behind it is known to hold.

use std::time::Duration;

use uttt_sorted::SortedMap;

use crate::{
    ChannelId, SocketId,
    nostr::{self, Event},
    socket::Sockets,
    subscriptions::{Scope, Subscriptions, Wanted},
};

/// A socket is dead if nothing at all comes for this long after a write, or after a request to read.
pub(crate) const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
const READ_TIMEOUT: Duration = Duration::from_secs(8);
/// A page cannot ping, so a quiet mailbox is asked for nothing. This is also under the minute after which
/// proxies and NATs forget a connection.
const PROBE_AFTER: Duration = Duration::from_secs(45);
const PROBE: &str = "probe";

/// One of this device's events.
#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub counter: u64,
    pub date: i64,
}

struct Writing {
    event: String,
    held: Held,
    since: Duration,
}

/// The highest counter that was written in a channel, and when that channel was last written.
#[derive(Clone, Copy, Default)]
struct Written {
    counter: u64,
    at: Duration,
}

pub(crate) struct Connection {
    pub socket: SocketId,
    pub subscriptions: Subscriptions,
    opened_at: Duration,
    heard_at: Option<Duration>,
    /// While an answer of any kind is awaited.
    dead_at: Option<Duration>,
    has_ended_a_reading: bool,
    held: SortedMap<ChannelId, Held>,
    /// The highest own counter seen in each reading under way. When that ends, it is what the mailbox holds.
    read_back: SortedMap<ChannelId, u64>,
    writing: SortedMap<ChannelId, Writing>,
    written: SortedMap<ChannelId, Written>,
}

impl Connection {
    pub fn new(socket: SocketId, now: Duration) -> Self {
        Self {
            socket,
            subscriptions: Subscriptions::new(socket),
            opened_at: now,
            heard_at: None,
            dead_at: None,
            has_ended_a_reading: false,
            held: SortedMap::new(),
            read_back: SortedMap::new(),
            writing: SortedMap::new(),
            written: SortedMap::new(),
        }
    }

    pub fn follow(&mut self, wanted: &Wanted<'_>, scope: Scope, sockets: &mut Sockets, now: Duration) {
        self.held.retain(|id, _| wanted.contains_key(id));
        self.read_back.retain(|id, _| wanted.contains_key(id));
        self.written.retain(|id, _| wanted.contains_key(id));
        let read = self.subscriptions.end_quiet_readings(self.heard_at, sockets, now);
        self.on_read(&read);
        for id in self.subscriptions.follow(wanted, scope, sockets, now) {
            self.read_back.insert(id, 0);
            self.expect_answer(now + READ_TIMEOUT);
        }
        if self.dead_at.is_none() && now >= self.probe_at() {
            sockets.send(self.socket, nostr::probe_message(PROBE));
            self.expect_answer(now + READ_TIMEOUT);
        }
    }

    fn expect_answer(&mut self, by: Duration) {
        self.dead_at = Some(self.dead_at.map_or(by, |known| known.min(by)));
    }

    fn probe_at(&self) -> Duration {
        self.heard_at.unwrap_or(self.opened_at) + PROBE_AFTER
    }

    /// Returns whether that may bring a deadline forward, or change a status.
    pub fn on_heard(&mut self, now: Duration) -> bool {
        self.heard_at = Some(now);
        self.dead_at = None;
        self.subscriptions.on_heard()
    }

    pub fn is_dead(&self, now: Duration) -> bool {
        self.dead_at.is_some_and(|at| at <= now)
    }

    /// Whether the mailbox has been read, and has shown that it is there.
    pub fn has_answered(&self) -> bool {
        self.has_ended_a_reading && self.heard_at.is_some()
    }

    pub fn is_listening(&self, channel: &ChannelId) -> bool {
        self.has_answered() && self.subscriptions.has_read(channel)
    }

    pub fn on_end_of_stored(&mut self, subscription: &str, sockets: &mut Sockets) {
        if subscription == PROBE {
            return sockets.send(self.socket, nostr::close_message(PROBE));
        }
        let read = self.subscriptions.on_end_of_stored(subscription, sockets);
        self.on_read(&read);
    }

    fn on_read(&mut self, channels: &[ChannelId]) {
        for id in channels {
            self.has_ended_a_reading = true;
            // The date is kept, since a new event must be later than any that may still be there.
            if let Some(counter) = self.read_back.remove(id)
                && let Some(held) = self.held.get_mut(id)
            {
                held.counter = counter;
            }
        }
    }

    pub fn held(&self, channel: &ChannelId) -> Option<Held> {
        self.held.get(channel).copied()
    }

    /// Of several versions, a reader takes the highest counter, and a mailbox keeps the latest date.
    pub fn on_held(&mut self, channel: ChannelId, event: Held) {
        let held = self.held.get_or_insert_with(channel, || event);
        *held = Held { counter: held.counter.max(event.counter), date: held.date.max(event.date) };
        if let Some(counter) = self.read_back.get_mut(&channel) {
            *counter = event.counter.max(*counter);
        }
    }

    pub fn writing_since(&self, channel: &ChannelId) -> Option<Duration> {
        self.writing.get(channel).map(|writing| writing.since)
    }

    pub fn unanswered_writes(&self) -> usize {
        self.writing.len()
    }

    pub fn written_at(&self, channel: &ChannelId) -> Option<Duration> {
        self.written.get(channel).map(|written| written.at)
    }

    pub fn write(
        &mut self,
        channel: ChannelId,
        event: &Event,
        counter: u64,
        sockets: &mut Sockets,
        now: Duration,
    ) {
        let held = Held { counter, date: event.created_at };
        self.writing.insert(channel, Writing { event: event.id.clone(), held, since: now });
        let before = self.written.insert(channel, Written { counter, at: now }).unwrap_or_default();
        // A mailbox that keeps losing the same letter is not sent it every minute.
        if counter > before.counter {
            self.subscriptions.on_new_letter(&channel, now);
        }
        self.expect_answer(now + WRITE_TIMEOUT);
        sockets.send(self.socket, event.to_message());
    }

    /// The write that an `OK` answers, if it is one of ours.
    pub fn end_write(&mut self, event: &str) -> Option<(ChannelId, Held)> {
        let channel = *self.writing.iter().find(|(_, writing)| writing.event == event)?.0;
        Some((channel, self.writing.remove(&channel)?.held))
    }

    /// Returns whether any write has gone unanswered. It may have been taken all the same.
    pub fn give_up_on_writes(&mut self, now: Duration) -> bool {
        let late = self.writing.remove_where(|writing| now >= writing.since + WRITE_TIMEOUT);
        for (channel, writing) in &late {
            self.on_held(*channel, Held { counter: 0, ..writing.held });
        }
        !late.is_empty()
    }

    pub fn deadline(&self) -> Duration {
        let writing = self.writing.values().map(|writing| writing.since + WRITE_TIMEOUT);
        let silence = self.dead_at.unwrap_or_else(|| self.probe_at());
        writing.chain(self.subscriptions.deadline(self.heard_at)).fold(silence, Duration::min)
    }
}
