//! Playing by post: through mailboxes, while the other player's app is closed or cannot be reached.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PostView {
    /// How many of the match's mailboxes answer.
    pub reached: u8,
    /// Whether they have been read since the match was loaded.
    pub has_read: bool,
    pub delivery: Delivery,
    /// Whether the mail has been read, and all that is due has been posted.
    pub is_settled: bool,
}

/// How far this device's last action has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Delivery {
    /// Only this device has it.
    Saved,
    /// A mailbox has taken it.
    Posted,
    /// The other players have it, or there is none.
    #[default]
    Received,
}
