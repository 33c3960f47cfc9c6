//! The people that this device has played, and hosting a match for one of them or for anyone.

use serde::{Deserialize, Serialize};
use uttt_rules::{Settings, TimeControl};

use crate::LobbyView;

/// A device's public key, as text.
pub type PersonId = String;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Person {
    pub id: PersonId,
    /// Empty if they gave none.
    pub name: String,
    /// This device's results against them, in matches of two.
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub blocked: bool,
    /// The match that they have challenged this device to, until it is answered.
    pub challenge: Option<LobbyView>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct HostOptions {
    pub settings: Settings,
    /// Whether to be reachable through relays and mailboxes too.
    pub online: bool,
    pub fair_start: bool,
    /// The host's seat, which is its mark.
    pub seat: u8,
    /// Whom to challenge. They are sent the invite, nearby or by post.
    pub opponent: Option<PersonId>,
    /// Hosts from the open local game's position, as `MoveToNetwork` does, and with its settings.
    pub from_open_game: bool,
    /// Release 1 cannot play a match that has one.
    pub clock: Option<TimeControl>,
}
