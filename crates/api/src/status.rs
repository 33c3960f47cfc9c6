//! Where a game stands. The core works it out once, and pages, cards, the terminal and notifications only word it.

use serde::{Deserialize, Serialize};

use crate::{OfferKind, TurnedAway};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameStatus {
    pub progress: Progress,
    /// How far this device's last action has got, for as long as that is news. For an open lobby, `Posted` says that
    /// a friend can join by post.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery: Option<Delivery>,
    /// A seat that is not known to have that action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipient: Option<u8>,
    /// `None` on one phone, and where nothing more is awaited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hearing: Option<Hearing>,
    /// With days for each move, once the turn in play has begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due: Option<Due>,
}

/// When a turn's days are up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Due {
    /// In seconds since 1970, by this device's date.
    pub at: i64,
    /// Whether the last third of the time has begun.
    pub is_near: bool,
}

/// Whose act is awaited, in the position that the player sees. The first that applies is the one given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Progress {
    /// It no longer replays. It can only be deleted.
    Damaged,
    /// This device asked for a seat or to watch, and is not in the game.
    TurnedAway {
        reason: TurnedAway,
    },
    /// The match stands still, and opening it says why.
    Stopped,
    /// The match has gone on from this position, or this device has been restored and is finding out whether it has.
    CatchingUp,
    /// Someone without the invite asks to be let in. `name` may be empty.
    JoinRequest {
        name: String,
        watch: bool,
    },
    /// The time of the player in `seat` has passed with no move, and this device can claim the game.
    CanClaim {
        seat: u8,
    },
    /// The player in seat `by` waits for this device's answer.
    Offer {
        kind: OfferKind,
        by: u8,
    },
    /// This device is watching a match that has not ended.
    Watching,
    /// Seats are still free, or the host has yet to give this device one.
    Lobby,
    YourMove,
    TheirMove {
        seat: u8,
    },
    /// An unfinished game on this phone.
    #[default]
    OnThisPhone,
    /// It has a result.
    Ended,
    /// The player in seat `by` has ended it with no result, and may have `carried_on` with a new invite.
    NoResult {
        by: u8,
        carried_on: bool,
    },
    /// Its lobby was closed or left before every seat was taken, so it has no result.
    NeverBegan,
    /// It was restarted, moved to the network or given up, with no result.
    PutAside,
}

impl Progress {
    /// Whether the match waits for this device's player to do something.
    pub fn is_up_to_player(&self) -> bool {
        matches!(self, Self::JoinRequest { .. } | Self::CanClaim { .. } | Self::Offer { .. } | Self::YourMove)
    }
}

/// How far this device's last action has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Delivery {
    /// Only this device is known to have it.
    Saved,
    /// A mailbox that the others read has taken it.
    Posted,
    /// The other players have it, or there is none.
    #[default]
    Received,
}

/// Whether this device would hear of another player's act now, and if not, why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "is", rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Hearing {
    /// It has a link to the host, or as the host to every guest.
    Linked,
    /// It has read its mail, and is listening for more.
    ByPost,
    ReadingMail,
    /// It has no link, and no mailbox in common with the others. It is looking for them.
    Unlinked,
    NoNetwork,
    /// The match is online, and the player has switched online play off.
    OnlineOff,
    NoMailbox,
    BadCertificate,
    /// A mailbox's certificate is not valid at this device's date.
    WrongDate,
    /// The mail can be read, but every mailbox refuses this device's letter. `reason` is a mailbox's own text.
    Refused {
        reason: String,
    },
}

impl Hearing {
    /// Whether something is wrong on this side, so that silence says nothing about the other players.
    pub fn is_trouble(&self) -> bool {
        !matches!(self, Self::Linked | Self::ByPost | Self::ReadingMail | Self::Unlinked)
    }
}
