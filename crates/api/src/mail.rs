//! Playing by post: through mailboxes, while the other player's app is closed or cannot be reached.

use crate::Delivery;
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
    /// Whether another player has just written, and so has the app open.
    pub is_live: bool,
}
