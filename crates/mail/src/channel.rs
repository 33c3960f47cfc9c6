//! One channel: the others' latest letters, and this device's own.

use std::time::Duration;

use uttt_protocol::{
    Author, Mailbox, PlayerKey,
    mail::{Letter, Outgoing, Urgency},
};
use uttt_sorted::{SortedMap, SortedSet};

use crate::{Keys, seal::Opened};

/// Of writers who are not members: those who ask for a seat.
const MAX_STRANGERS: usize = 16;
/// How long a letter that can wait does, so that it may be merged with the next.
const MERGING_WAIT: Duration = Duration::from_secs(10);

/// What is wanted of one channel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChannelPlan {
    /// Which of the client's identities reads and writes it. `None` is its first.
    pub writer: Option<PlayerKey>,
    pub mailboxes: Vec<Mailbox>,
    /// The other writers, with the keys that they are known to write under.
    pub members: SortedMap<PlayerKey, Option<Author>>,
    /// Whether others may write too.
    pub is_open: bool,
    pub outgoing: Option<Outgoing>,
    /// Asks every mailbox for a reading begun at or after this uptime. See `ChannelStatus::is_fresh`.
    pub read_after: Option<Duration>,
}

impl ChannelPlan {
    /// Whether the two differ at most in the letter to be written.
    pub(crate) fn reads_as(&self, other: &Self) -> bool {
        let Self { mailboxes, members, is_open, read_after, outgoing: _, writer: _ } = self;
        *mailboxes == other.mailboxes
            && *members == other.members
            && *is_open == other.is_open
            && *read_after == other.read_after
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Received {
    pub author: Author,
    pub counter: u64,
    pub letter: Letter,
    /// When it came, if this device was listening already. Otherwise it may be of any age.
    pub came_at: Option<Duration>,
}

/// This device's latest letter. Every mailbox should hold this very one.
pub(crate) struct Sealed {
    pub counter: u64,
    pub letter: Letter,
    pub content: String,
}

pub(crate) struct Channel {
    pub keys: Keys,
    pub plan: ChannelPlan,
    letters: SortedMap<PlayerKey, Received>,
    own: Option<Sealed>,
    /// The latest letter under this device's key that this client did not write, with its counter.
    found: Option<(u64, Letter)>,
    /// The latest own letter that a mailbox was seen to hold, with its counter.
    posted: Option<(u64, Letter)>,
    /// The mailboxes whose last write was only for messages. A move does not wait for the gap after one.
    pub written_for_messages: SortedSet<Mailbox>,
    /// Since when there has been something new to write.
    due_since: Option<Duration>,
}

impl Channel {
    pub fn new(keys: Keys) -> Self {
        Self {
            keys,
            plan: ChannelPlan::default(),
            letters: SortedMap::new(),
            own: None,
            found: None,
            posted: None,
            written_for_messages: SortedSet::new(),
            due_since: None,
        }
    }

    pub fn follow(&mut self, plan: ChannelPlan, now: Duration) {
        self.plan = plan;
        let is_due = self.plan.outgoing.is_some() && self.current().is_none();
        self.due_since = is_due.then(|| self.due_since.unwrap_or(now));
    }

    pub fn letters(&self) -> &SortedMap<PlayerKey, Received> {
        &self.letters
    }

    /// Returns whether it is news.
    pub fn receive(
        &mut self,
        Opened { from, counter, letter }: Opened,
        author: Author,
        came_at: Option<Duration>,
    ) -> bool {
        let is_member = |key: &PlayerKey| self.plan.members.contains_key(key);
        let strangers = self.letters.keys().filter(|key| !is_member(key)).count();
        let is_news = match self.letters.get(&from) {
            Some(known) => known.counter < counter,
            None => is_member(&from) || self.plan.is_open && strangers < MAX_STRANGERS,
        };
        if is_news {
            self.letters.insert(from, Received { author, counter, letter, came_at });
        }
        is_news
    }

    pub fn own_letter(&self) -> Option<&Letter> {
        self.own.as_ref().map(|own| &own.letter)
    }

    pub fn found_letter(&self) -> Option<&Letter> {
        self.found.as_ref().map(|(_, letter)| letter)
    }

    /// A letter under this device's key has been read back. Returns whether it is news: from an earlier run, or from
    /// another device. Two devices' counters need not be in order, so a later takeover counts for more.
    pub fn find_own(&mut self, counter: u64, letter: &Letter, content: &str) -> bool {
        let Letter::News(news) = letter else { return false };
        let is_later = match &self.found {
            Some((known, Letter::News(found))) => (news.takeover, counter) > (found.takeover, *known),
            _ => true,
        };
        let is_news = is_later && self.own.as_ref().is_none_or(|own| own.content != content);
        if is_news {
            self.found = Some((counter, letter.clone()));
        }
        is_news
    }

    /// A letter of this device: just sealed, or read back.
    pub fn keep_own(&mut self, sealed: Sealed, now: Duration) {
        if self.own.as_ref().is_none_or(|own| own.counter < sealed.counter) {
            self.own = Some(sealed);
            let plan = std::mem::take(&mut self.plan);
            self.follow(plan, now);
        }
    }

    /// The latest own letter, if it says all that is to be said.
    pub fn current(&self) -> Option<&Sealed> {
        let outgoing = self.plan.outgoing.as_ref()?;
        self.own.as_ref().filter(|own| outgoing.is_covered_by(&own.letter))
    }

    /// A mailbox holds the own letter that has this counter.
    pub fn on_held(&mut self, counter: u64) {
        if let Some(own) = &self.own
            && own.counter == counter
            && self.posted.as_ref().is_none_or(|(posted, _)| *posted < counter)
        {
            self.posted = Some((counter, own.letter.clone()));
        }
    }

    pub fn posted(&self) -> Option<&Letter> {
        self.posted.as_ref().map(|(_, letter)| letter)
    }

    /// That of what has not been posted. If all has, that of the whole letter, which some mailbox may still lack.
    pub fn urgency(&self) -> Option<Urgency> {
        let outgoing = self.plan.outgoing.as_ref()?;
        Some(outgoing.urgency_beyond(self.posted()).unwrap_or_else(|| outgoing.greatest_urgency()))
    }

    pub fn is_only_for_messages(&self) -> bool {
        self.plan.outgoing.as_ref().is_some_and(|outgoing| outgoing.is_only_for_messages(self.posted()))
    }

    /// When its letter may go out, if at all. With `is_leaving`, there is no later.
    pub fn ready_at(&self, is_leaving: bool) -> Option<Duration> {
        match (self.urgency()?, self.due_since) {
            (Urgency::IfStaying, _) if is_leaving => None,
            (Urgency::Now, _) | (_, None) => Some(Duration::ZERO),
            _ if is_leaving => Some(Duration::ZERO),
            (_, Some(since)) => Some(since + MERGING_WAIT),
        }
    }

    /// The keys that the members write under, and whether anyone else's letter may matter.
    pub fn authors(&self) -> (Vec<Author>, bool) {
        let author_of = |(key, author): (&PlayerKey, &Option<Author>)| {
            self.letters.get(key).map(|received| received.author).or(*author)
        };
        let known: Vec<Author> = self.plan.members.iter().filter_map(author_of).collect();
        let is_open = self.plan.is_open || known.len() < self.plan.members.len();
        (known, is_open)
    }
}
