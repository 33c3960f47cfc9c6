//! How far reading and writing one channel have got, worked out from each of its mailboxes.

use std::time::Duration;

use uttt_protocol::{
    Mailbox,
    mail::{Letter, Urgency},
};
use uttt_sorted::SortedMap;

use crate::{ChannelId, Mode, channel::Channel, mailbox_client::MailboxClient};

/// Once one mailbox has answered, slower ones are waited for this long.
const GRACE: Duration = Duration::from_millis(1500);

/// How far reading and writing one channel have got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChannelStatus {
    /// Changes whenever there is something new to read.
    pub version: u64,
    pub reached: u8,
    /// Whether it has been read at any time since it was first planned.
    pub has_read: bool,
    /// Whether it has been read on a socket that is still open, so that a new letter would arrive.
    pub is_listening: bool,
    /// Whether it is listening, and a mailbox has finished a reading begun at or after its plan's `read_after`.
    /// A mailbox that never says that it has finished cannot make this true.
    pub is_fresh: bool,
    /// Whether a mailbox holds the letter that its plan asks for.
    pub is_held: bool,
    /// The number of this device's last message that a mailbox was seen to hold.
    pub messages_posted: u16,
    /// Whether it has been read, and nothing that is due or under way is left.
    pub is_settled: bool,
    /// Whether every mailbox has been tried, and has failed.
    pub is_cut_off: bool,
    pub trouble: Option<Trouble>,
}

/// Why a channel's mail is not getting through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// No mailbox answers.
    Unreachable,
    /// No mailbox answers, and one has a certificate that cannot be trusted.
    BadCertificate,
    /// No mailbox answers, and one has a certificate that is not valid on this device's date.
    WrongDate,
    /// Every mailbox that answers refuses the letter. This is the start of one's own reason.
    Refused(String),
}

impl Trouble {
    /// Higher for a cause that tells the player more.
    fn rank(&self) -> u8 {
        match self {
            Self::Unreachable => 0,
            Self::BadCertificate => 1,
            Self::WrongDate => 2,
            Self::Refused(_) => 3,
        }
    }
}

/// One channel's status, and what it is waiting for.
#[derive(Default)]
pub(crate) struct StatusTracker {
    pub status: ChannelStatus,
    /// Whether someone is waiting for its letter, and no mailbox holds that.
    pub is_unposted: bool,
    /// Whether any mailbox that is connected lacks its letter.
    pub is_lacking: bool,
    /// When the status may change with no other cause.
    pub deadline: Option<Duration>,
    listening: Answers,
    fresh: Answers,
}

impl StatusTracker {
    pub fn on_new_reading_asked(&mut self) {
        self.fresh = Answers::default();
    }

    /// `in_use` are those of the channel's mailboxes that are read. Returns whether the status has changed.
    pub fn update(
        &mut self,
        id: &ChannelId,
        channel: &Channel,
        in_use: &[Mailbox],
        all_clients: &SortedMap<Mailbox, MailboxClient>,
        mode: Mode,
        now: Duration,
    ) -> bool {
        let clients: Vec<&MailboxClient> =
            in_use.iter().filter_map(|mailbox| all_clients.get(mailbox)).collect();
        let connections = || clients.iter().filter_map(|client| client.connection());
        let reachable = in_use.len() - clients.iter().filter(|client| client.has_failed()).count();

        let listening = connections().filter(|connection| connection.is_listening(id)).count();
        let is_listening = self.listening.update(listening, reachable - listening, now);
        let has_read = self.status.has_read || is_listening;

        let read_after = channel.plan.read_after;
        let fresh = read_after.map_or(0, |after| {
            connections().filter(|connection| connection.subscriptions.has_read_after(id, after)).count()
        });
        let is_fresh = self.fresh.update(fresh, reachable - fresh, now) && is_listening;
        let is_refreshing = read_after.is_some_and(|after| after <= now)
            && !is_fresh
            && (fresh > 0 || connections().any(|connection| connection.subscriptions.is_reading()));

        let holding = clients.iter().filter(|client| client.holds(id, channel)).count();
        self.is_lacking = channel.plan.outgoing.is_some() && holding < connections().count();
        self.is_unposted = mode == Mode::Full && channel.urgency() >= Some(Urgency::Soon) && holding == 0;
        let written_at = connections().filter_map(|connection| connection.writing_since(id)).max();
        let written_at = written_at.map(|since| since + GRACE);
        let is_writing = written_at.is_some_and(|at| at > now);

        let deadlines = [self.listening.deadline(), self.fresh.deadline(), read_after, written_at];
        self.deadline = deadlines.into_iter().flatten().filter(|due| *due > now).min();
        let status = ChannelStatus {
            version: self.status.version,
            reached: connections().filter(|connection| connection.has_answered()).count() as u8,
            has_read,
            is_listening,
            is_fresh,
            is_held: holding > 0,
            messages_posted: channel
                .posted()
                .and_then(Letter::messages)
                .map_or(0, |posted| posted.batch.until()),
            is_settled: has_read && !self.is_unposted && !is_writing && !is_refreshing,
            is_cut_off: reachable == 0,
            trouble: self.trouble(channel, all_clients),
        };
        let has_changed = status != self.status;
        self.status = status;
        has_changed
    }

    fn trouble(&self, channel: &Channel, clients: &SortedMap<Mailbox, MailboxClient>) -> Option<Trouble> {
        let trouble_of = |mailbox: &Mailbox| {
            let client = clients.get(mailbox)?;
            match (client.failure(), client.refusal()) {
                (Some(failure), _) => Some(failure.clone()),
                (None, Some(reason)) if self.is_unposted => Some(Trouble::Refused(reason.to_owned())),
                (None, _) => None,
            }
        };
        let troubles: Vec<Trouble> = channel.plan.mailboxes.iter().map(trouble_of).collect::<Option<_>>()?;
        troubles.into_iter().max_by_key(Trouble::rank)
    }
}

/// Waits for every mailbox of a channel to answer, but only briefly once one has.
#[derive(Default)]
struct Answers {
    first_at: Option<Duration>,
    is_complete: bool,
}

impl Answers {
    /// `awaited` counts the mailboxes that have neither answered nor failed. Returns whether the wait is over.
    fn update(&mut self, answered: usize, awaited: usize, now: Duration) -> bool {
        if answered == 0 {
            *self = Self::default();
            return false;
        }
        let first_at = *self.first_at.get_or_insert(now);
        self.is_complete |= awaited == 0 || now >= first_at + GRACE;
        self.is_complete
    }

    fn deadline(&self) -> Option<Duration> {
        if self.is_complete { None } else { Some(self.first_at? + GRACE) }
    }
}
