//! What one opponent says to another outside any match, on a link or in a letter.

use serde::{Deserialize, Serialize};

use crate::{Digest, Name, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub challenge: Option<Challenge>,
    /// The match that the writer was challenged to, and does not want.
    #[serde(skip_serializing_if = "is_default")]
    pub declined: Option<Digest>,
    /// The match that the writer was challenged to, and is showing to its player.
    #[serde(skip_serializing_if = "is_default")]
    pub received: Option<Digest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    pub game: Digest,
    pub invite: String,
}
