//! What the players of a match write to each other.

use serde::{Deserialize, Serialize};

use crate::{Delivery, PersonId, Reaction};

/// The open match's messages, in brief. [`crate::Request::Messages`] gives them in full.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MessagesView {
    /// Of all that are kept, the hidden ones included.
    pub count: u32,
    pub latest: Option<MessageView>,
    /// How many this device's player has written.
    pub sent: u16,
    /// How many of those are on their way to someone whose app may show them.
    pub unreceived: u16,
    /// How far the last of them has got.
    pub delivery: Delivery,
    /// The other players.
    pub readers: Vec<MessageReader>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MessageView {
    pub seat: u8,
    #[serde(flatten)]
    pub content: MessageContent,
    /// For a message of this device's player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delivery: Option<Delivery>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MessageContent {
    /// One line of plain text.
    Text(String),
    Reaction(Reaction),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MessageReader {
    pub seat: u8,
    pub person: PersonId,
    pub muted: bool,
    /// Their app has shown itself to be from before there were messages.
    pub has_older_app: bool,
}

/// What a game's card says of its messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MessageCount {
    pub total: u32,
    /// Those that came while the game was not on screen.
    pub unread: u32,
    /// The seat that wrote the last of those.
    pub unread_from: Option<u8>,
}
