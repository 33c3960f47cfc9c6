//! The waiting matches that are not loaded. Their mail is still read and posted, and each says when it needs loading.

use std::time::Duration;

use uttt_mail::{ChannelId, ChannelStatus};
use uttt_protocol::{Digest, PlayerKey};
use uttt_sorted::SortedMap;

use crate::{
    device::{Device, StandingPlans},
    game::standby::Standby,
};

/// What the mail has done to a match that is not loaded.
pub(super) struct Change {
    pub game: Digest,
    /// Whether a letter has come that it has not read.
    pub has_news: bool,
}

struct Match {
    channel: Option<ChannelId>,
    letters_read: SortedMap<PlayerKey, u64>,
    /// Its channel's, when that was last looked at.
    status: ChannelStatus,
    awaits_posting: bool,
    awaits_mail: bool,
    is_timed: bool,
    is_challenge: bool,
    /// Its place in the queue for a turn, if it wants one.
    place: Option<u64>,
    wakes_at: Option<Duration>,
}

#[derive(Default)]
pub(super) struct UnloadedMatches {
    matches: SortedMap<Digest, Match>,
    by_channel: SortedMap<ChannelId, Digest>,
    last_place: u64,
    pub plans: StandingPlans,
}

impl UnloadedMatches {
    pub fn insert(&mut self, id: Digest, standby: Standby, device: &Device) {
        self.remove(id);
        let channel = standby.channel.as_ref().map(|(channel, _)| *channel);
        if let Some((channel, plan)) = standby.channel {
            self.by_channel.insert(channel, id);
            self.plans.insert(channel, plan);
        }
        self.last_place += 1;
        let unloaded = Match {
            channel,
            letters_read: standby.letters_read,
            status: channel.map(|channel| device.mailboxes.status(&channel)).unwrap_or_default(),
            awaits_posting: standby.awaits_posting,
            awaits_mail: standby.awaits_mail,
            is_timed: standby.is_timed,
            is_challenge: standby.is_challenge,
            place: standby.wants_turn.then_some(self.last_place),
            wakes_at: standby.wakes_at,
        };
        self.matches.insert(id, unloaded);
    }

    /// Gives its channel, if it was followed here.
    pub fn remove(&mut self, id: Digest) -> Option<ChannelId> {
        let channel = self.matches.remove(&id)?.channel?;
        self.by_channel.remove(&channel);
        self.plans.remove(channel);
        Some(channel)
    }

    pub fn contains(&self, id: Digest) -> bool {
        self.matches.contains_key(&id)
    }

    pub fn ids(&self) -> Vec<Digest> {
        self.matches.keys().copied().collect()
    }

    /// The channel has new letters, or another status.
    pub fn on_mail(&mut self, channel: ChannelId, device: &Device) -> Option<Change> {
        let id = *self.by_channel.get(&channel)?;
        let unloaded = self.matches.get_mut(&id)?;
        let status = device.mailboxes.status(&channel);
        let before = std::mem::replace(&mut unloaded.status, status.clone());
        let has_more = status.version != before.version;
        let is_unread =
            |(writer, counter): (&PlayerKey, u64)| unloaded.letters_read.get(writer) < Some(&counter);
        let mut counters = device.mailboxes.letters(channel).map(|(writer, letter)| (writer, letter.counter));
        let has_news = has_more && counters.any(is_unread);
        // What a match has to post follows from the letters that it has read, old ones too.
        let is_read = has_more && status.has_read;
        let is_posted = unloaded.awaits_posting && status.is_held && !before.is_held;
        let bears_on_clock =
            status.is_listening != before.is_listening || status.is_fresh && !before.is_fresh;
        if is_read || is_posted || unloaded.is_timed && bears_on_clock {
            unloaded.wakes_at = Some(Duration::ZERO);
        }
        Some(Change { game: id, has_news })
    }

    /// It could not be loaded, and is to be tried again then.
    pub fn put_off(&mut self, id: Digest, until: Duration) {
        if let Some(unloaded) = self.matches.get_mut(&id) {
            unloaded.wakes_at = Some(until);
        }
    }

    /// Those that need loading now.
    pub fn due(&self, most: usize, now: Duration) -> Vec<Digest> {
        let due = self.matches.iter().filter(|(_, unloaded)| unloaded.wakes_at.is_some_and(|at| at <= now));
        due.take(most).map(|(id, _)| *id).collect()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.matches.values().filter_map(|unloaded| unloaded.wakes_at).min()
    }

    /// Those that have waited longest for a turn.
    pub fn next_in_turn(&self, most: usize) -> Vec<Digest> {
        let mut queue: Vec<_> = self.matches.iter().filter_map(|(id, it)| Some((it.place?, *id))).collect();
        queue.sort();
        queue.into_iter().take(most).map(|(_, id)| id).collect()
    }

    pub fn any_wants_turn(&self) -> bool {
        self.matches.values().any(|unloaded| unloaded.place.is_some())
    }

    pub fn any_awaits_mail(&self) -> bool {
        self.matches.values().any(|unloaded| unloaded.awaits_mail)
    }

    pub fn any_is_challenge(&self) -> bool {
        self.matches.values().any(|unloaded| unloaded.is_challenge)
    }
}
