//! One open socket: its subscription, and what the mailbox behind it is known to hold.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use uttt_protocol::Author;

use crate::{
    ChannelId, SocketId,
    channel::Channel,
    nostr::{self, Event, Query},
    socket::Sockets,
};

/// Some mailboxes never say that they have sent all.
const READ_TIMEOUT: Duration = Duration::from_secs(3);
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
/// A mailbox may lose an event or fail to pass it on, so it is read again after this long with no write,
/// and then ever more rarely.
const FIRST_REREAD: Duration = Duration::from_secs(60);
const LONGEST_REREAD: Duration = Duration::from_secs(60 * 60);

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

/// Whose letters of a channel have been asked for. `None` is anyone's.
type Asked = Option<BTreeSet<Author>>;

pub(crate) struct Connection {
    pub socket: SocketId,
    subscriptions: u32,
    asked: BTreeMap<ChannelId, Asked>,
    reading_since: Option<Duration>,
    read: BTreeSet<ChannelId>,
    /// Unlike `read`, it keeps a channel while that is read again.
    listening: BTreeSet<ChannelId>,
    subscribed_at: Duration,
    /// When the latest reading that the mailbox finished was begun.
    finished: BTreeMap<ChannelId, Duration>,
    pub has_answered: bool,
    held: BTreeMap<ChannelId, Held>,
    writing: BTreeMap<ChannelId, Writing>,
    latest_written: u64,
    reread_gap: Duration,
    reread_at: Duration,
}

/// How a subscription is narrowed.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub reads_back: bool,
    /// After a flood, only known writers are asked for.
    pub admits_strangers: bool,
}

impl Connection {
    pub fn new(socket: SocketId, now: Duration) -> Self {
        Self {
            socket,
            subscriptions: 0,
            asked: BTreeMap::new(),
            reading_since: None,
            read: BTreeSet::new(),
            listening: BTreeSet::new(),
            subscribed_at: now,
            finished: BTreeMap::new(),
            has_answered: false,
            held: BTreeMap::new(),
            writing: BTreeMap::new(),
            latest_written: 0,
            reread_gap: FIRST_REREAD,
            reread_at: now + FIRST_REREAD,
        }
    }

    pub fn subscription(&self) -> String {
        format!("s{}", self.subscriptions)
    }

    /// Subscribes afresh if any of `channels` is not covered, or if it is time to read again.
    pub fn follow(
        &mut self,
        channels: &[(ChannelId, &Channel)],
        scope: Scope,
        sockets: &mut Sockets,
        now: Duration,
    ) {
        let is_wanted = |id: &ChannelId| channels.iter().any(|(wanted, _)| wanted == id);
        self.asked.retain(|id, _| is_wanted(id));
        self.read.retain(is_wanted);
        self.listening.retain(is_wanted);
        self.finished.retain(|id, _| is_wanted(id));
        self.held.retain(|id, _| is_wanted(id));
        if self.reading_since.is_some_and(|since| now >= since + READ_TIMEOUT) {
            self.end_reading();
        }
        if now >= self.reread_at {
            self.reread_gap = LONGEST_REREAD.min(self.reread_gap * 4);
            self.reread_at = now + self.reread_gap;
            self.asked.clear();
            self.read.clear();
            // The dates are kept, since a new event must be later than any that may still be there.
            self.held.values_mut().for_each(|held| held.counter = 0);
        }
        let wanted: Vec<Asked> = channels.iter().map(|(_, channel)| writers(channel, scope)).collect();
        let is_covered =
            channels.iter().zip(&wanted).all(|((id, _), wanted)| match (self.asked.get(id), wanted) {
                (Some(None), _) => true,
                (Some(Some(asked)), Some(wanted)) => wanted.is_subset(asked),
                _ => false,
            });
        let mut read_afters = channels.iter().filter_map(|(_, channel)| channel.plan.read_after);
        if !is_covered || read_afters.any(|after| self.subscribed_at < after && after <= now) {
            self.subscribe(channels, wanted, sockets, now);
        }
    }

    fn subscribe(
        &mut self,
        channels: &[(ChannelId, &Channel)],
        wanted: Vec<Asked>,
        sockets: &mut Sockets,
        now: Duration,
    ) {
        let mut query = Query::default();
        for ((id, channel), writers) in channels.iter().zip(wanted) {
            match &writers {
                Some(authors) => {
                    query.names.push(channel.keys.name.clone());
                    query.authors.extend(authors);
                }
                None => query.open_names.push(channel.keys.name.clone()),
            }
            self.asked.insert(*id, writers);
        }
        if self.subscriptions > 0 {
            sockets.send(self.socket, nostr::close_message(&self.subscription()));
        }
        self.subscriptions += 1;
        self.reading_since = Some(now);
        self.subscribed_at = now;
        sockets.send(self.socket, query.to_message(&self.subscription()));
    }

    pub fn on_end_of_stored(&mut self) {
        self.finished.extend(self.asked.keys().map(|id| (*id, self.subscribed_at)));
        self.end_reading();
    }

    pub fn is_listening(&self, channel: &ChannelId) -> bool {
        self.listening.contains(channel)
    }

    pub fn has_read_after(&self, channel: &ChannelId, after: Duration) -> bool {
        self.finished.get(channel).is_some_and(|begun| *begun >= after)
    }

    fn end_reading(&mut self) {
        self.listening.extend(self.asked.keys());
        self.reading_since = None;
        self.read.extend(self.asked.keys());
        self.has_answered = true;
    }

    pub fn has_read(&self, channel: &ChannelId) -> bool {
        self.read.contains(channel)
    }

    pub fn held(&self, channel: &ChannelId) -> Option<Held> {
        self.held.get(channel).copied()
    }

    /// Of several versions, a reader takes the highest counter, and a mailbox keeps the latest date.
    pub fn on_held(&mut self, channel: ChannelId, event: Held) {
        let held = self.held.entry(channel).or_insert(event);
        *held = Held { counter: held.counter.max(event.counter), date: held.date.max(event.date) };
    }

    pub fn writing_since(&self, channel: &ChannelId) -> Option<Duration> {
        self.writing.get(channel).map(|writing| writing.since)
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
        // A mailbox that keeps losing the same letter is not sent it every minute.
        if counter > self.latest_written {
            self.latest_written = counter;
            self.reread_gap = FIRST_REREAD;
            self.reread_at = now + FIRST_REREAD;
        }
        sockets.send(self.socket, event.to_message());
    }

    /// The write that an `OK` answers, if it is one of ours.
    pub fn end_write(&mut self, event: &str) -> Option<(ChannelId, Held)> {
        let channel = *self.writing.iter().find(|(_, writing)| writing.event == event)?.0;
        Some((channel, self.writing.remove(&channel)?.held))
    }

    /// Returns whether any write has gone unanswered. It may have been taken all the same.
    pub fn give_up_on_writes(&mut self, now: Duration) -> bool {
        let is_late = |_: &ChannelId, writing: &mut Writing| now >= writing.since + WRITE_TIMEOUT;
        let late: Vec<_> = self.writing.extract_if(.., is_late).collect();
        for (channel, writing) in &late {
            self.on_held(*channel, Held { counter: 0, ..writing.held });
        }
        !late.is_empty()
    }

    pub fn deadline(&self) -> Duration {
        let reading = self.reading_since.map(|since| since + READ_TIMEOUT);
        let writing = self.writing.values().map(|writing| writing.since + WRITE_TIMEOUT);
        writing.chain(reading).fold(self.reread_at, Duration::min)
    }
}

fn writers(channel: &Channel, scope: Scope) -> Asked {
    let (mut authors, is_open) = channel.authors();
    if is_open && scope.admits_strangers {
        return None;
    }
    // A subscription must ask for something.
    if scope.reads_back || authors.is_empty() {
        authors.push(channel.keys.author());
    }
    Some(authors.into_iter().collect())
}
