//! What is saved so that a match can end with no result, or be carried on in another.

use serde::{Deserialize, Serialize};
use uttt_protocol::{CallOff, Digest, PlayerKey, Table, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stopping {
    /// While the match is in play.
    #[serde(skip_serializing_if = "is_default")]
    pub silence: Option<Silence>,
    /// The latest notice, whether or not it has stood.
    #[serde(skip_serializing_if = "is_default")]
    pub call_off: Option<CallOff>,
    #[serde(skip_serializing_if = "is_default")]
    pub carried_from: Option<CarriedFrom>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Silence {
    /// The length of the log that the player sees.
    pub seq: u32,
    /// Whether this device's last act had been posted or received at `since`.
    pub is_sent: bool,
    /// Nothing has happened since then.
    pub since: Moment,
    /// Nobody can have been waiting for this device's player before then.
    pub unawaited_at: Moment,
}

/// In seconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub own: i64,
    /// By the mailboxes' clocks, which the player cannot set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mailbox: Option<i64>,
}

/// The match that a hosted one carries on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CarriedFrom {
    pub game: Digest,
    /// Who had each of this match's seats there.
    pub keys: Vec<PlayerKey>,
    /// The seat whose key is lost. After a fork, when none is, it is the host's own.
    pub lost: u8,
}

impl Stopping {
    /// The notice by which the match has ended with no result, if it has.
    pub fn standing(&self, table: &Table) -> Option<CallOff> {
        self.call_off.filter(|notice| notice.stands(table))
    }

    /// Whether `me` has still to pass such a notice on, or to hear what the absent player says to it.
    pub fn awaits_others(&self, table: &Table, me: Option<u8>) -> bool {
        let Some(notice) = self.standing(table) else { return false };
        let Some(me) = me else { return false };
        (me != notice.absent || me == 0) && notice.seats_unaware(table).next().is_some()
    }

    /// The key that each seat is kept for.
    pub fn reserved_seats(&self) -> Vec<Option<PlayerKey>> {
        let Some(from) = &self.carried_from else { return Vec::new() };
        (0..).zip(&from.keys).map(|(seat, key)| (seat != from.lost).then_some(*key)).collect()
    }
}

impl Moment {
    pub fn seconds_since(self, earlier: Self) -> i64 {
        match (self.mailbox, earlier.mailbox) {
            (Some(now), Some(then)) => now.saturating_sub(then),
            _ => self.own.saturating_sub(earlier.own),
        }
    }
}
