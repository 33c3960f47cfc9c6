//! All channels on all mailboxes. It is told what is wanted, and keeps trying to make that true.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{RngCore, SeedableRng},
};
use tracing::warn;
use uttt_protocol::{Digest, Identity, Mailbox, PlayerKey, mail::Urgency};

use crate::{
    ChannelId, ChannelPlan, ChannelStatus, Keys, Received, SocketCall, SocketEvent, SocketId, Trouble,
    channel::{Channel, Sealed},
    connection::Held,
    mailbox_client::MailboxClient,
    nostr::{Event, KIND},
    rate_limit::Priority,
    seal,
    socket::Sockets,
    status::{Answers, GRACE},
};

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
        Duration::from_secs(if self == Self::Full { 15 } else { 3 })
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
    status: ChannelStatus,
    listening: Answers,
    fresh: Answers,
}

pub struct MailClient {
    identity: Identity,
    mode: Mode,
    random: ChaCha20Rng,
    /// Puts the mailboxes in another order for each background check.
    salt: [u8; 32],
    counter: u64,
    versions: u64,
    channels: BTreeMap<ChannelId, Followed>,
    clients: BTreeMap<Mailbox, MailboxClient>,
    sockets: Sockets,
    changed: BTreeSet<ChannelId>,
    deadline: Option<Duration>,
}

impl MailClient {
    /// `run` must be above the [`Self::run`] of every earlier client of this device, and `seed` secret and fresh.
    pub fn new(identity: Identity, mode: Mode, run: u64, seed: [u8; 32]) -> Self {
        let mut random = ChaCha20Rng::from_seed(seed);
        Self {
            identity,
            mode,
            salt: random_bytes(&mut random),
            random,
            counter: run.saturating_mul(1 << RUN_SHIFT),
            versions: 0,
            channels: BTreeMap::new(),
            clients: BTreeMap::new(),
            sockets: Sockets::default(),
            changed: BTreeSet::new(),
            deadline: None,
        }
    }

    pub fn run(&self) -> u64 {
        self.counter >> RUN_SHIFT
    }

    /// Call it after every input, and at the deadline. With `is_leaving`, nothing is held back for merging.
    pub fn follow(&mut self, plans: BTreeMap<ChannelId, ChannelPlan>, is_leaving: bool, time: Time) {
        self.channels.retain(|id, _| plans.contains_key(id));
        for (id, plan) in plans {
            if !self.channels.contains_key(&id)
                && let Some(keys) = Keys::of(id, &self.identity)
            {
                let channel = Channel::new(keys);
                self.channels.insert(
                    id,
                    Followed {
                        channel,
                        status: ChannelStatus::default(),
                        listening: Answers::default(),
                        fresh: Answers::default(),
                    },
                );
            }
            if let Some(followed) = self.channels.get_mut(&id) {
                if plan.read_after != followed.channel.plan.read_after {
                    followed.fresh = Answers::default();
                }
                followed.channel.follow(plan, time.uptime);
            }
        }
        self.deadline = None;
        self.update_connections(time.uptime);
        self.update_statuses(time.uptime);
        // What has changed may change the letters too, so they wait for the caller's next plans.
        if self.mode == Mode::Full && self.changed.is_empty() {
            self.write_letters(is_leaving, time);
            self.update_statuses(time.uptime);
        }
    }

    pub fn on_socket_event(&mut self, socket: SocketId, event: SocketEvent, time: Time) {
        let Some((mailbox, client)) =
            self.clients.iter_mut().find(|(_, client)| client.socket() == Some(socket))
        else {
            return;
        };
        if let Some(event) = client.on_socket_event(event, &mut self.sockets, time) {
            let mailbox = mailbox.clone();
            self.receive(event, &mailbox, time.uptime);
        }
    }

    /// The device has slept, or its network has changed.
    pub fn wake(&mut self, now: Duration) {
        self.clients.values_mut().for_each(|client| client.wake(&mut self.sockets, now));
    }

    pub fn poll_call(&mut self) -> Option<SocketCall> {
        self.sockets.calls.pop_front()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.deadline
    }

    /// The channels whose status differs from when this was last called.
    pub fn take_changed(&mut self) -> BTreeSet<ChannelId> {
        std::mem::take(&mut self.changed)
    }

    pub fn status(&self, id: &ChannelId) -> ChannelStatus {
        self.channels.get(id).map(|followed| followed.status.clone()).unwrap_or_default()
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

    /// What a mailbox holds is believed only if it opens, and only if it is later than what is known.
    fn receive(&mut self, event: Event, mailbox: &Mailbox, now: Duration) -> Option<()> {
        if event.kind != KIND {
            return None;
        }
        let name = event.name()?;
        let (id, followed) =
            self.channels.iter_mut().find(|(_, followed)| followed.channel.keys.name == name)?;
        let author = event.author()?;
        let client = self.clients.get_mut(mailbox)?;
        let opened = seal::open(&event.content, author, &followed.channel.keys)?;
        if opened.from == self.identity.key() {
            let counter = opened.counter;
            self.counter = self.counter.max(counter);
            client.on_read_back(*id, Held { counter, date: event.created_at });
            followed.channel.keep_own(Sealed { counter, letter: opened.letter, content: event.content }, now);
            return Some(());
        }
        if followed.channel.plan.members.contains_key(&opened.from) {
            client.on_members_event(event.created_at);
        }
        if followed.channel.receive(opened, author) {
            self.versions += 1;
            followed.status.version = self.versions;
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
        let mut wanted: BTreeMap<Mailbox, Vec<(ChannelId, &Channel)>> = BTreeMap::new();
        for (id, Followed { channel, .. }) in &self.channels {
            for mailbox in self.mailboxes_of(channel) {
                wanted.entry(mailbox).or_default().push((*id, channel));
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
                self.clients.entry(mailbox.clone()).or_insert_with(|| MailboxClient::new(mailbox, self.mode));
            let had_failed = client.has_failed();
            client.follow(&channels, &mut self.sockets, now);
            // A background check turns to the next mailbox at once.
            let due = if client.has_failed() && !had_failed { now } else { client.deadline() };
            keep_earliest(&mut self.deadline, due);
        }
    }

    fn write_letters(&mut self, is_leaving: bool, time: Time) {
        let mut due: Vec<_> =
            self.channels.iter_mut().map(|(id, followed)| (id, &mut followed.channel)).collect();
        due.sort_by_key(|(_, channel)| Reverse(channel.urgency()));
        for (id, channel) in due {
            let Some(ready_at) = channel.ready_at(is_leaving) else { continue };
            let is_held = self.clients.values().any(|client| client.holds(id, channel));
            let priority = match channel.urgency() {
                Some(Urgency::Soon | Urgency::Now) if is_held => Priority::Normal,
                Some(Urgency::Soon | Urgency::Now) => Priority::High,
                Some(Urgency::IfStaying) => Priority::Normal,
                Some(Urgency::Courtesy) | None => Priority::Low,
            };
            for mailbox in channel.plan.mailboxes.clone() {
                let Some(client) = self.clients.get_mut(&mailbox).filter(|client| !client.holds(id, channel))
                else {
                    continue;
                };
                let Some(at) = client.next_write(id, priority).map(|at| at.max(ready_at)) else { continue };
                if at > time.uptime {
                    keep_earliest(&mut self.deadline, at);
                    continue;
                }
                if channel.current().is_none() {
                    self.counter = self.counter.saturating_add(1);
                    seal_outgoing(channel, self.counter, &self.identity, &mut self.random, time.uptime);
                }
                client.write(*id, channel, random_bytes(&mut self.random), &mut self.sockets, time);
                keep_earliest(&mut self.deadline, client.deadline());
            }
        }
    }

    fn update_statuses(&mut self, now: Duration) {
        let ids: Vec<ChannelId> = self.channels.keys().copied().collect();
        for id in ids {
            let mailboxes = self.mailboxes_of(&self.channels[&id].channel);
            let clients: Vec<&MailboxClient> =
                mailboxes.iter().filter_map(|mailbox| self.clients.get(mailbox)).collect();
            let Some(followed) = self.channels.get_mut(&id) else { continue };
            let read_after = followed.channel.plan.read_after;
            let connections = || clients.iter().filter_map(|client| client.connection());
            let failed = clients.iter().filter(|client| client.has_failed()).count();
            let reachable = mailboxes.len() - failed;
            let listening = connections().filter(|connection| connection.is_listening(&id)).count();
            let is_listening = followed.listening.update(listening, reachable - listening, now);
            let fresh = read_after.map_or(0, |after| {
                connections().filter(|connection| connection.has_read_after(&id, after)).count()
            });
            let is_fresh = followed.fresh.update(fresh, reachable - fresh, now) && is_listening;
            let written_at = connections().filter_map(|connection| connection.writing_since(&id)).max();
            let written_at = written_at.map_or(now, |since| since + GRACE);
            let dues =
                [followed.listening.deadline(), followed.fresh.deadline(), read_after, Some(written_at)];
            for due in dues.into_iter().flatten().filter(|due| *due > now) {
                keep_earliest(&mut self.deadline, due);
            }

            let has_read = followed.status.has_read || is_listening;
            let is_held = clients.iter().any(|client| client.holds(&id, &followed.channel));
            let is_owed = self.mode == Mode::Full && followed.channel.urgency() >= Some(Urgency::Soon);
            let mut status = ChannelStatus {
                version: followed.status.version,
                reached: connections().filter(|connection| connection.has_answered).count() as u8,
                has_read,
                is_listening,
                is_fresh,
                trouble: trouble(&followed.channel, is_owed && !is_held, &self.clients),
                is_held,
                is_settled: has_read && (is_held || !is_owed) && written_at <= now,
                is_cut_off: failed == mailboxes.len(),
            };
            if has_read && !followed.status.has_read {
                self.versions += 1;
                status.version = self.versions;
            }
            if followed.status != status {
                followed.status = status;
                self.changed.insert(id);
            }
        }
    }
}

fn trouble(
    channel: &Channel,
    is_unposted: bool,
    clients: &BTreeMap<Mailbox, MailboxClient>,
) -> Option<Trouble> {
    let trouble_of = |mailbox: &Mailbox| {
        let client = clients.get(mailbox)?;
        match (client.failure(), client.refusal()) {
            (Some(failure), _) => Some(failure.clone()),
            (None, Some(reason)) if is_unposted => Some(Trouble::Refused(reason.to_owned())),
            (None, _) => None,
        }
    };
    let troubles: Vec<Trouble> = channel.plan.mailboxes.iter().map(trouble_of).collect::<Option<_>>()?;
    troubles.into_iter().max_by_key(Trouble::rank)
}

fn seal_outgoing(
    channel: &mut Channel,
    counter: u64,
    identity: &Identity,
    random: &mut ChaCha20Rng,
    now: Duration,
) {
    let Some(letter) = channel.plan.outgoing.as_ref().map(|outgoing| outgoing.letter.clone()) else { return };
    match seal::seal(&letter, counter, &channel.keys, identity, random_bytes(random)) {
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
