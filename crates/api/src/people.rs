//! The people that this device has played.

use serde::{Deserialize, Serialize};

use crate::{Delivery, LobbyView};

/// A device's public key, as text.
pub type PersonId = String;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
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

/// A challenge of this device's that has not been answered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentChallenge {
    pub opponent: PersonId,
    /// It is `Received` only on their app's word, which older apps never give.
    pub delivery: Delivery,
}
