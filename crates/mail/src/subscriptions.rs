//! What one socket has asked its mailbox for, and how far each channel has been read.
//!
//! A standing subscription reads its channels once, and then brings their new letters. A channel is read again
//! by a short one of its own, so that the others are not downloaded too.

use std::time::Duration;

use uttt_protocol::Author;
use uttt_sorted::{SortedMap, SortedSet};

use crate::{
    ChannelId, SocketId,
    channel::Channel,
    nostr::{self, Query},
    socket::Sockets,
};

/// Some mailboxes never say that they have sent all, so this much quiet ends a reading too.
const QUIET_ENDS_READING: Duration = Duration::from_secs(3);
/// A mailbox may lose an event or fail to pass it on, so a channel is read again after this long with no write,
/// and then ever more rarely.
const FIRST_REREAD: Duration = Duration::from_secs(60);
const LONGEST_REREAD: Duration = Duration::from_secs(60 * 60);
/// Each channel past the first few puts off reading again those that are not on screen, which bounds an hour's traffic.
const REREAD_DELAY_PER_CHANNEL: Duration = Duration::from_secs(30);
const FEW_CHANNELS: usize = 16;
/// With four writers each, they fill the 500 events that a filter may return.
const CHANNELS_PER_SUBSCRIPTION: usize = 125;
/// Mailboxes limit a socket's subscriptions, some to ten. From this many on, small ones are merged.
const MERGE_FROM: usize = 6;

/// How the subscriptions are narrowed and ordered.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub reads_back: bool,
    /// After a flood, only known writers are asked for.
    pub admits_strangers: bool,
    pub on_screen: Option<ChannelId>,
}

/// Whose letters of a channel are asked for.
struct Writers {
    authors: SortedSet<Author>,
    has_strangers: bool,
}

struct Reading {
    writers: Writers,
    asked_at: Duration,
    has_read: bool,
    /// When the latest reading that the mailbox finished was begun.
    finished: Option<Duration>,
    reread_gap: Duration,
    reread_at: Duration,
}

struct Subscription {
    channels: SortedSet<ChannelId>,
    is_standing: bool,
    asked_at: Duration,
    is_reading: bool,
    /// Whether the mailbox has said anything since it was asked.
    is_heard: bool,
}

pub(crate) struct Subscriptions {
    socket: SocketId,
    last_number: u32,
    open: SortedMap<String, Subscription>,
    readings: SortedMap<ChannelId, Reading>,
    has_sent_an_end: bool,
    on_screen: Option<ChannelId>,
    /// How much later than usual a channel that is not on screen is read again.
    reread_delay: Duration,
}

pub(crate) type Wanted<'a> = SortedMap<ChannelId, &'a Channel>;

impl Subscriptions {
    pub fn new(socket: SocketId) -> Self {
        Self {
            socket,
            last_number: 0,
            open: SortedMap::new(),
            readings: SortedMap::new(),
            has_sent_an_end: false,
            on_screen: None,
            reread_delay: Duration::ZERO,
        }
    }

    /// Asks for the channels that are not covered, and for those due to be read again. Gives all that it asked for.
    pub fn follow(
        &mut self,
        wanted: &Wanted<'_>,
        scope: Scope,
        sockets: &mut Sockets,
        now: Duration,
    ) -> Vec<ChannelId> {
        self.on_screen = scope.on_screen;
        self.reread_delay = REREAD_DELAY_PER_CHANNEL * wanted.len().saturating_sub(FEW_CHANNELS) as u32;
        self.readings.retain(|id, _| wanted.contains_key(id));
        let mut new: SortedSet<ChannelId> = wanted
            .iter()
            .filter(|(id, channel)| !self.covers(id, channel, scope))
            .map(|(id, _)| *id)
            .collect();
        if !new.is_empty() && self.open.len() >= MERGE_FROM {
            new.extend(self.channels_to_merge().into_iter().filter(|id| wanted.contains_key(id)));
        }
        self.open.retain(|name, subscription| {
            subscription.channels.retain(|id| wanted.contains_key(id) && !new.contains(id));
            if subscription.channels.is_empty() {
                sockets.send(self.socket, nostr::close_message(name));
            }
            !subscription.channels.is_empty()
        });

        let mut asked = Vec::new();
        let mut batches: Vec<Vec<ChannelId>> = Vec::new();
        // The match on screen need not wait for a crowd of others.
        if new.len() > FEW_CHANNELS
            && let Some(id) = scope.on_screen
            && new.remove(&id)
        {
            batches.push(vec![id]);
        }
        batches.extend(Vec::from_iter(new).chunks(CHANNELS_PER_SUBSCRIPTION).map(Vec::from));
        for batch in batches {
            for id in &batch {
                self.begin_reading(*id, wanted, scope, now);
            }
            self.subscribe(&batch, true, wanted, sockets, now);
            asked.extend(batch);
        }
        let again = self.due_again(wanted, now);
        if !again.is_empty() {
            self.subscribe(&again, false, wanted, sockets, now);
        }
        asked.extend(again);
        asked
    }

    fn covers(&self, id: &ChannelId, channel: &Channel, scope: Scope) -> bool {
        let Some(Reading { writers: asked, .. }) = self.readings.get(id) else { return false };
        if asked.has_strangers {
            return true;
        }
        let wanted = Writers::of(channel, scope);
        !wanted.has_strangers && wanted.authors.is_subset(&asked.authors)
    }

    /// Those of the two smallest standing subscriptions, if they are small.
    fn channels_to_merge(&self) -> Vec<ChannelId> {
        let is_small =
            |it: &&Subscription| it.is_standing && it.channels.len() < CHANNELS_PER_SUBSCRIPTION / 2;
        let mut small: Vec<&Subscription> = self.open.values().filter(is_small).collect();
        small.sort_by_key(|subscription| subscription.channels.len());
        small.iter().take(2).flat_map(|subscription| subscription.channels.iter().copied()).collect()
    }

    fn begin_reading(&mut self, id: ChannelId, wanted: &Wanted<'_>, scope: Scope, now: Duration) {
        let writers = Writers::of(wanted[&id], scope);
        if let Some(reading) = self.readings.get_mut(&id) {
            reading.writers = writers;
            return;
        }
        let gap = self.first_reread_gap(&id);
        let reading = Reading {
            writers,
            asked_at: now,
            has_read: false,
            finished: None,
            reread_gap: gap,
            reread_at: now + gap,
        };
        self.readings.insert(id, reading);
    }

    /// One batch at a time is read again. Those whose plans ask for it go before the routine ones.
    fn due_again(&mut self, wanted: &Wanted<'_>, now: Duration) -> Vec<ChannelId> {
        if self.is_reading_again() {
            return Vec::new();
        }
        let is_asked_for = |(id, reading): &(&ChannelId, &Reading)| {
            wanted[*id].plan.read_after.is_some_and(|after| reading.asked_at < after && after <= now)
        };
        let asked_for = self.readings.iter().filter(is_asked_for).map(|(id, _)| *id);
        let mut due: Vec<ChannelId> = asked_for.take(CHANNELS_PER_SUBSCRIPTION).collect();
        if due.is_empty() {
            let routine = self.readings.iter_mut().filter(|(_, reading)| reading.reread_at <= now);
            for (id, reading) in routine.take(CHANNELS_PER_SUBSCRIPTION) {
                reading.reread_gap = (reading.reread_gap * 4).min(LONGEST_REREAD.max(self.reread_delay));
                reading.reread_at = now + reading.reread_gap;
                due.push(*id);
            }
        }
        due
    }

    fn is_reading_again(&self) -> bool {
        self.open.values().any(|subscription| !subscription.is_standing)
    }

    fn subscribe(
        &mut self,
        channels: &[ChannelId],
        is_standing: bool,
        wanted: &Wanted<'_>,
        sockets: &mut Sockets,
        now: Duration,
    ) {
        let mut query = Query::default();
        let mut awaiting_members = Vec::new();
        for id in channels {
            let Some(reading) = self.readings.get_mut(id) else { continue };
            reading.asked_at = now;
            let channel = wanted[id];
            query.names.push(channel.keys.name.clone());
            query.authors.extend(&reading.writers.authors);
            if reading.writers.has_strangers {
                let names = if channel.plan.is_open { &mut query.open_names } else { &mut awaiting_members };
                names.push(channel.keys.name.clone());
            }
        }
        // Lobbies have the first claim to filters of their own.
        query.open_names.extend(awaiting_members);
        self.last_number += 1;
        let name = format!("s{}", self.last_number);
        sockets.send(self.socket, query.to_message(&name));
        let channels = channels.iter().copied().collect();
        self.open.insert(
            name,
            Subscription { channels, is_standing, asked_at: now, is_reading: true, is_heard: false },
        );
    }

    /// Returns whether a reading has had its first sign of life.
    pub fn on_heard(&mut self) -> bool {
        let is_first = self.open.values().any(|subscription| !subscription.is_heard);
        self.open.values_mut().for_each(|subscription| subscription.is_heard = true);
        is_first
    }

    pub fn has(&self, name: &str) -> bool {
        self.open.contains_key(name)
    }

    /// The mailbox has sent all that it holds. Gives the channels that are read by that.
    pub fn on_end_of_stored(&mut self, name: &str, sockets: &mut Sockets) -> Vec<ChannelId> {
        self.has_sent_an_end = true;
        let Some(subscription) = self.open.get(name) else { return Vec::new() };
        for id in &subscription.channels {
            if let Some(reading) = self.readings.get_mut(id) {
                reading.finished = reading.finished.max(Some(subscription.asked_at));
            }
        }
        self.end_reading(name, sockets)
    }

    /// Ends the readings that have gone quiet, and gives their channels.
    pub fn end_quiet_readings(
        &mut self,
        heard_at: Option<Duration>,
        sockets: &mut Sockets,
        now: Duration,
    ) -> Vec<ChannelId> {
        let is_quiet = |it: &Subscription| self.quiet_at(it, heard_at).is_some_and(|at| at <= now);
        let quiet: Vec<String> =
            self.open.iter().filter(|(_, it)| is_quiet(it)).map(|(name, _)| name.clone()).collect();
        quiet.iter().flat_map(|name| self.end_reading(name, sockets)).collect()
    }

    /// `None` too if a mailbox that used to finish its readings has said nothing at all: its socket may be dead.
    fn quiet_at(&self, subscription: &Subscription, heard_at: Option<Duration>) -> Option<Duration> {
        if !subscription.is_reading || self.has_sent_an_end && !subscription.is_heard {
            return None;
        }
        Some(subscription.asked_at.max(heard_at.unwrap_or_default()) + QUIET_ENDS_READING)
    }

    fn end_reading(&mut self, name: &str, sockets: &mut Sockets) -> Vec<ChannelId> {
        let Some(subscription) = self.open.get_mut(name) else { return Vec::new() };
        subscription.is_reading = false;
        let channels: Vec<ChannelId> = subscription.channels.iter().copied().collect();
        if !subscription.is_standing {
            self.open.remove(name);
            sockets.send(self.socket, nostr::close_message(name));
        }
        for id in &channels {
            if let Some(reading) = self.readings.get_mut(id) {
                reading.has_read = true;
            }
        }
        channels
    }

    pub fn on_new_letter(&mut self, id: &ChannelId, now: Duration) {
        let gap = self.first_reread_gap(id);
        if let Some(reading) = self.readings.get_mut(id) {
            reading.reread_gap = gap;
            reading.reread_at = now + gap;
        }
    }

    fn first_reread_gap(&self, id: &ChannelId) -> Duration {
        if self.on_screen == Some(*id) { FIRST_REREAD } else { FIRST_REREAD + self.reread_delay }
    }

    pub fn channel_count(&self) -> usize {
        self.readings.len()
    }

    pub fn has_read(&self, id: &ChannelId) -> bool {
        self.readings.get(id).is_some_and(|reading| reading.has_read)
    }

    pub fn has_read_after(&self, id: &ChannelId, after: Duration) -> bool {
        self.readings.get(id).is_some_and(|reading| reading.finished >= Some(after))
    }

    pub fn is_reading(&self) -> bool {
        self.open.values().any(|subscription| subscription.is_reading)
    }

    pub fn deadline(&self, heard_at: Option<Duration>) -> Option<Duration> {
        let quiet = self.open.values().filter_map(|subscription| self.quiet_at(subscription, heard_at)).min();
        if self.is_reading_again() {
            return quiet;
        }
        self.readings.values().map(|reading| reading.reread_at).chain(quiet).min()
    }
}

impl Writers {
    fn of(channel: &Channel, scope: Scope) -> Self {
        let (mut authors, is_open) = channel.authors();
        // A filter must ask for someone.
        if scope.reads_back || authors.is_empty() {
            authors.push(channel.keys.author());
        }
        Self { authors: authors.into_iter().collect(), has_strangers: is_open && scope.admits_strangers }
    }
}
