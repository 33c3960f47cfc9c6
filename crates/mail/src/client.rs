//! All channels on all mailboxes. It is told what is wanted, and keeps trying to make that true.

use std::{cmp::Reverse, time::Duration};

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{RngCore, SeedableRng},
};
use tracing::warn;
use uttt_protocol::{
    Digest, Identity, Mailbox, PlayerKey,
    mail::{Letter, Urgency},
};
use uttt_sorted::{SortedMap, SortedSet};

use crate::{
    ChannelId, ChannelPlan, ChannelStatus, Keys, Received, SocketCall, SocketEvent, SocketId,
    channel::{Channel, Sealed},
    connection::Held,
    mailbox_client::MailboxClient,
    nostr::{Event, KIND},
    rate_limit::Priority,
    seal,
    socket::Sockets,
    status::StatusTracker,
    subscriptions::Wanted,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// Enough for DNS, TCP, TLS and the upgrade on mobile data.
pub(crate) const SHORT_CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// How many of a channel's mailboxes a background check reads.
const BACKGROUND_CHECK_MAILBOXES: usize = 2;
/// A counter's high bits are its run's number, so that only that need be saved.
const RUN_SHIFT: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Full,
    /// For a closed app: it writes nothing, and reads from few mailboxes.
    BackgroundCheck,
}

impl Mode {
    pub(crate) fn connect_timeout(self) -> Duration {
        if self == Self::Full { CONNECT_TIMEOUT } else { SHORT_CONNECT_TIMEOUT }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Time {
    pub uptime: Duration,
    /// Seconds since 1970, by this device's clock.
    pub date: i64,
}

struct Followed {
    channel: Channel,
    tracker: StatusTracker,
}

pub struct MailClient {
    identities: Vec<Identity>,
    mode: Mode,
    random: ChaCha20Rng,
    /// Puts the mailboxes in another order for each background check.
    salt: [u8; 32],
    counter: u64,
    versions: u64,
    channels: SortedMap<ChannelId, Followed>,
    by_name: SortedMap<String, ChannelId>,
    on_screen: Option<ChannelId>,
    is_leaving: bool,
    clients: SortedMap<Mailbox, MailboxClient>,
    sockets: Sockets,
    changed: SortedSet<ChannelId>,
    deadline: Option<Duration>,
    /// What the next [`Self::advance`] must look at. Most inputs bear on one channel, or on none.
    stale_channels: SortedSet<ChannelId>,
    is_all_stale: bool,
    is_writing_due: bool,
}

impl MailClient {
    /// `run` must be above the [`Self::run`] of every earlier client of this device, and `seed` secret and fresh.
    pub fn new(identity: Identity, mode: Mode, run: u64, seed: [u8; 32]) -> Self {
        let mut random = ChaCha20Rng::from_seed(seed);
        Self {
            identities: vec![identity],
            mode,
            salt: random_bytes(&mut random),
            random,
            counter: run.saturating_mul(1 << RUN_SHIFT),
            versions: 0,
            channels: SortedMap::new(),
            by_name: SortedMap::new(),
            on_screen: None,
            is_leaving: false,
            clients: SortedMap::new(),
            sockets: Sockets::default(),
            changed: SortedSet::new(),
            deadline: None,
            stale_channels: SortedSet::new(),
            is_all_stale: false,
            is_writing_due: false,
        }
    }

    pub fn run(&self) -> u64 {
        self.counter >> RUN_SHIFT
    }

    /// Goes on as a client of `run` would, unless it is past that.
    pub fn raise_run(&mut self, run: u64) {
        self.counter = self.counter.max(run.saturating_mul(1 << RUN_SHIFT));
    }

    /// Lets plans name `identity` as their writer.
    pub fn add_identity(&mut self, identity: &Identity) {
        if self.identities.iter().all(|known| known.key() != identity.key()) {
            self.identities.push(identity.clone());
        }
    }

    /// Follows a channel by this plan from now on.
    pub fn set_plan(&mut self, id: ChannelId, plan: ChannelPlan, now: Duration) {
        let is_writer = |identity: &&Identity| plan.writer.is_none_or(|key| key == identity.key());
        let Some(writer) = self.identities.iter().find(is_writer) else { return };
        if self.channels.get(&id).is_none_or(|followed| followed.channel.keys.identity.key() != writer.key())
        {
            let Some(keys) = Keys::of(id, writer) else { return };
            // What a mailbox has sent already was read under the other key.
            if self.channels.contains_key(&id) {
                self.wake(now);
            }
            self.by_name.insert(keys.name.clone(), id);
            self.channels
                .insert(id, Followed { channel: Channel::new(keys), tracker: StatusTracker::default() });
            self.is_all_stale = true;
        }
        let Some(Followed { channel, tracker }) = self.channels.get_mut(&id) else { return };
        if plan == channel.plan {
            return;
        }
        if plan.read_after > channel.plan.read_after {
            tracker.on_new_reading_asked();
        }
        self.is_all_stale |= !plan.reads_as(&channel.plan);
        self.stale_channels.insert(id);
        channel.follow(plan, now);
    }

    pub fn drop_channel(&mut self, id: &ChannelId) {
        if let Some(followed) = self.channels.remove(id) {
            self.by_name.remove(&followed.channel.keys.name);
            self.is_all_stale = true;
        }
    }

    pub fn drop_all_channels(&mut self) {
        self.is_all_stale |= !self.channels.is_empty();
        self.channels.clear();
        self.by_name.clear();
    }

    /// The channel of the match that the player is looking at is read and written first, and retried soonest.
    pub fn set_on_screen(&mut self, channel: Option<ChannelId>) {
        self.is_all_stale |= self.on_screen != channel;
        self.on_screen = channel;
    }

    /// Call it after every input, and at the deadline. With `is_leaving`, nothing is held back for merging.
    pub fn advance(&mut self, is_leaving: bool, time: Time) {
        let now = time.uptime;
        self.is_writing_due |= self.is_leaving != is_leaving;
        self.is_leaving = is_leaving;
        if std::mem::take(&mut self.is_all_stale) || self.deadline.is_some_and(|due| due <= now) {
            self.deadline = None;
            self.update_connections(now);
            self.stale_channels.extend(self.channels.keys());
        }
        self.is_writing_due |= !self.stale_channels.is_empty();
        self.update_statuses(now);
        // What has changed may change the letters too, so they wait for the caller's next plans.
        if self.mode == Mode::Full && self.changed.is_empty() && std::mem::take(&mut self.is_writing_due) {
            self.write_letters(time);
            self.update_statuses(now);
        }
    }

    pub fn on_socket_event(&mut self, socket: SocketId, event: SocketEvent, time: Time) {
        let Some((mailbox, client)) =
            self.clients.iter_mut().find(|(_, client)| client.socket() == Some(socket))
        else {
            return;
        };
        let heard = client.on_socket_event(event, &mut self.sockets, time);
        self.is_all_stale |= heard.is_change;
        if let Some(event) = heard.event {
            let mailbox = mailbox.clone();
            self.receive(event, &mailbox, time.uptime);
        }
    }

    /// The device has slept, or its network has changed.
    pub fn wake(&mut self, now: Duration) {
        self.clients.values_mut().for_each(|client| client.wake(&mut self.sockets, now));
        self.is_all_stale = true;
    }

    pub fn poll_call(&mut self) -> Option<SocketCall> {
        self.sockets.calls.pop_front()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    /// The channels whose status differs from when this was last called.
    pub fn take_changed(&mut self) -> SortedSet<ChannelId> {
        std::mem::take(&mut self.changed)
    }

    pub fn status(&self, id: &ChannelId) -> ChannelStatus {
        self.channels.get(id).map(|followed| followed.tracker.status.clone()).unwrap_or_default()
    }

    /// Of every channel that is followed.
    pub fn statuses(&self) -> impl Iterator<Item = &ChannelStatus> {
        self.channels.values().map(|followed| &followed.tracker.status)
    }

    /// The date now, in seconds since 1970: the median of those that the mailboxes gave, carried forward.
    pub fn mailbox_date(&self, uptime: Duration) -> Option<i64> {
        let mut dates: Vec<i64> = self.clients.values().filter_map(|client| client.date(uptime)).collect();
        dates.sort_unstable();
        // Of two in the middle, the earlier gives a player who is on the clock the benefit of the doubt.
        dates.get(dates.len().checked_sub(1)? / 2).copied()
    }

    /// The others' latest.
    pub fn letters(&self, id: &ChannelId) -> impl Iterator<Item = (&PlayerKey, &Received)> + use<'_> {
        self.channels.get(id).into_iter().flat_map(|followed| followed.channel.letters())
    }

    /// The latest under this device's key, whether it was written here or read back.
    pub fn own_letter(&self, id: &ChannelId) -> Option<&Letter> {
        self.channels.get(id)?.channel.own_letter()
    }

    /// The latest under this device's key that was read back from an earlier run, or from another device.
    pub fn found_letter(&self, id: &ChannelId) -> Option<&Letter> {
        self.channels.get(id)?.channel.found_letter()
    }

    /// What a mailbox holds is believed only if it opens, and only if it is later than what is known.
    fn receive(&mut self, event: Event, mailbox: &Mailbox, now: Duration) -> Option<()> {
        if event.kind != KIND {
            return None;
        }
        let id = self.by_name.get(event.name()?)?;
        let followed = self.channels.get_mut(id)?;
        let author = event.author()?;
        let client = self.clients.get_mut(mailbox)?;
        let opened = seal::open(&event.content, author, &followed.channel.keys)?;
        if opened.from == followed.channel.keys.identity.key() {
            let counter = opened.counter;
            self.counter = self.counter.max(counter);
            client.on_read_back(*id, Held { counter, date: event.created_at });
            if followed.channel.find_own(counter, &opened.letter, &event.content) {
                self.versions += 1;
                followed.tracker.status.version = self.versions;
                self.changed.insert(*id);
            }
            followed.channel.keep_own(Sealed { counter, letter: opened.letter, content: event.content }, now);
            followed.channel.on_held(counter);
            if followed.channel.plan.outgoing.is_some() {
                self.stale_channels.insert(*id);
            }
            return Some(());
        }
        if followed.channel.plan.members.contains_key(&opened.from) {
            client.on_members_event(event.created_at);
        }
        if followed.channel.receive(opened, author, followed.tracker.status.is_listening.then_some(now)) {
            self.versions += 1;
            followed.tracker.status.version = self.versions;
            self.changed.insert(*id);
        }
        Some(())
    }

    fn mailboxes_of(&self, channel: &Channel) -> Vec<Mailbox> {
        let mut mailboxes = channel.plan.mailboxes.clone();
        if self.mode == Mode::BackgroundCheck {
            mailboxes.retain(|mailbox| !self.clients.get(mailbox).is_some_and(MailboxClient::has_failed));
            mailboxes.sort_by_cached_key(|mailbox| Digest::of(&[&self.salt, mailbox.as_str().as_bytes()]));
            mailboxes.truncate(BACKGROUND_CHECK_MAILBOXES);
        }
        mailboxes
    }

    fn update_connections(&mut self, now: Duration) {
        let mut wanted: SortedMap<Mailbox, Wanted<'_>> = SortedMap::new();
        for (id, Followed { channel, .. }) in &self.channels {
            for mailbox in self.mailboxes_of(channel) {
                wanted.get_or_default(mailbox).insert(*id, channel);
            }
        }
        self.clients.retain(|mailbox, client| {
            if !wanted.contains_key(mailbox) {
                client.disconnect(&mut self.sockets);
            }
            // A background check remembers which have failed it.
            wanted.contains_key(mailbox) || self.mode == Mode::BackgroundCheck
        });
        for (mailbox, channels) in wanted {
            let client =
                self.clients.get_or_insert_with(mailbox.clone(), || MailboxClient::new(mailbox, self.mode));
            let had_failed = client.has_failed();
            client.follow(&channels, self.on_screen, &mut self.sockets, now);
            // A background check turns to the next mailbox at once.
            let due = if client.has_failed() && !had_failed { now } else { client.deadline() };
            keep_earliest(&mut self.deadline, due);
        }
    }

    fn write_letters(&mut self, time: Time) {
        let mut due: Vec<_> =
            self.channels.iter_mut().filter(|(_, followed)| followed.tracker.is_lacking).collect();
        due.sort_by_key(|(id, Followed { channel, tracker })| {
            Reverse((channel.urgency(), !tracker.status.is_held, self.on_screen == Some(**id)))
        });
        for (id, Followed { channel, .. }) in due {
            let Some(ready_at) = channel.ready_at(self.is_leaving) else { continue };
            let is_held = self.clients.values().any(|client| client.holds(id, channel));
            let priority = match channel.urgency() {
                _ if channel.is_only_for_messages() => Priority::Message,
                Some(Urgency::Soon | Urgency::Now) if is_held => Priority::Normal,
                Some(Urgency::Soon | Urgency::Now) => Priority::High,
                Some(Urgency::IfStaying) => Priority::Normal,
                Some(Urgency::Courtesy) | None => Priority::Low,
            };
            let spared = spared_mailbox(channel, &self.clients);
            for mailbox in channel.plan.mailboxes.clone() {
                let is_spared = priority == Priority::Message && spared.as_ref() == Some(&mailbox);
                let allowance = if is_spared { Priority::Low } else { priority };
                let follows_messages = channel.written_for_messages.contains(&mailbox);
                let Some(client) = self.clients.get_mut(&mailbox).filter(|client| !client.holds(id, channel))
                else {
                    continue;
                };
                let Some(at) = client.next_write(id, allowance, follows_messages).map(|at| at.max(ready_at))
                else {
                    continue;
                };
                if at > time.uptime {
                    keep_earliest(&mut self.deadline, at);
                    continue;
                }
                if channel.current().is_none() {
                    self.counter = self.counter.saturating_add(1);
                    seal_outgoing(channel, self.counter, &mut self.random, time.uptime);
                }
                client.write(*id, channel, priority, random_bytes(&mut self.random), &mut self.sockets, time);
                if priority == Priority::Message {
                    channel.written_for_messages.insert(mailbox);
                } else {
                    channel.written_for_messages.remove(&mailbox);
                }
                keep_earliest(&mut self.deadline, client.deadline());
                self.stale_channels.insert(*id);
            }
        }
    }

    fn update_statuses(&mut self, now: Duration) {
        for id in std::mem::take(&mut self.stale_channels) {
            let Some(followed) = self.channels.get(&id) else { continue };
            let in_use = self.mailboxes_of(&followed.channel);
            let Some(Followed { channel, tracker }) = self.channels.get_mut(&id) else { continue };
            if self.clients.values().any(|client| client.holds(&id, channel))
                && let Some(counter) = channel.current().map(|current| current.counter)
            {
                channel.on_held(counter);
            }
            let had_read = tracker.status.has_read;
            if tracker.update(&id, channel, &in_use, &self.clients, self.mode, now) {
                self.changed.insert(id);
            }
            if tracker.status.has_read && !had_read {
                self.versions += 1;
                tracker.status.version = self.versions;
            }
            if let Some(due) = tracker.deadline {
                keep_earliest(&mut self.deadline, due);
            }
            if self.on_screen == Some(id) && (!tracker.status.is_listening || tracker.is_unposted) {
                for (_, client) in self.clients.iter_mut().filter(|(mailbox, _)| in_use.contains(mailbox)) {
                    client.hurry();
                    keep_earliest(&mut self.deadline, client.deadline());
                }
            }
        }
    }
}

/// Of several mailboxes that answer, one gets messages only at the strictest rate, so that it always has room for a move.
fn spared_mailbox(channel: &Channel, clients: &SortedMap<Mailbox, MailboxClient>) -> Option<Mailbox> {
    let is_working = |client: &MailboxClient| client.has_answered() && client.refusal().is_none();
    let working =
        channel.plan.mailboxes.iter().filter(|mailbox| clients.get(mailbox).is_some_and(is_working));
    working.skip(1).last().cloned()
}

fn seal_outgoing(channel: &mut Channel, counter: u64, random: &mut ChaCha20Rng, now: Duration) {
    let Some(letter) = channel.plan.outgoing.as_ref().map(|outgoing| outgoing.letter.clone()) else { return };
    match seal::seal(&letter, counter, &channel.keys, &channel.keys.identity, random_bytes(random)) {
        Some(content) => channel.keep_own(Sealed { counter, letter, content }, now),
        None => warn!("a letter is too long to post"),
    }
}

fn keep_earliest(deadline: &mut Option<Duration>, due: Duration) {
    *deadline = Some(deadline.map_or(due, |known| known.min(due)));
}

fn random_bytes<const N: usize>(random: &mut ChaCha20Rng) -> [u8; N] {
    let mut bytes = [0; N];
    random.fill_bytes(&mut bytes);
    bytes
}
