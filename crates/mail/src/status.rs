//! How far reading and writing one channel have got, worked out from each of its mailboxes.

use std::time::Duration;

/// Once one mailbox has answered, slower ones are waited for this long.
pub(crate) const GRACE: Duration = Duration::from_millis(1500);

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
    pub(crate) fn rank(&self) -> u8 {
        match self {
            Self::Unreachable => 0,
            Self::BadCertificate => 1,
            Self::WrongDate => 2,
            Self::Refused(_) => 3,
        }
    }
}

/// Waits for every mailbox of a channel to answer, but only briefly once one has.
#[derive(Default)]
pub(crate) struct Answers {
    first_at: Option<Duration>,
    is_complete: bool,
}

impl Answers {
    /// `awaited` counts the mailboxes that have neither answered nor failed. Returns whether the wait is over.
    pub fn update(&mut self, answered: usize, awaited: usize, now: Duration) -> bool {
        if answered == 0 {
            *self = Self::default();
            return false;
        }
        let first_at = *self.first_at.get_or_insert(now);
        self.is_complete |= awaited == 0 || now >= first_at + GRACE;
        self.is_complete
    }

    pub fn deadline(&self) -> Option<Duration> {
        if self.is_complete { None } else { Some(self.first_at? + GRACE) }
    }
}
