//! What a match remembers because a player may be on two devices, or on an old copy of one.

use serde::{Deserialize, Serialize};
use uttt_protocol::{Digest, SignedTakeover, is_default, mail::News};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Copies {
    /// The id of this device's takeover as of when it last compared logs. After another, the match may be out of date.
    #[serde(skip_serializing_if = "is_default")]
    pub checked_for: u32,
    /// How far the match is known to have got, while the log is shorter.
    #[serde(skip_serializing_if = "is_default")]
    pub behind: Option<u32>,
    /// A letter of a later copy of this player, until the log reaches it.
    #[serde(skip_serializing_if = "is_default")]
    pub own_letter: Option<Box<News>>,
    /// The match has forked, and the players have this many clicks in common.
    #[serde(skip_serializing_if = "is_default")]
    pub shared_clicks: Option<u32>,
    /// The lobby that this device has opened from that position.
    #[serde(skip_serializing_if = "is_default")]
    pub carried_on_in: Option<Digest>,
    /// Each other player's latest, to pass on to their older devices.
    #[serde(skip_serializing_if = "is_default")]
    pub takeovers: Vec<SignedTakeover>,
}

impl Copies {
    pub fn for_next_game(&self) -> Self {
        Self { checked_for: self.checked_for, takeovers: self.takeovers.clone(), ..Self::default() }
    }
}
