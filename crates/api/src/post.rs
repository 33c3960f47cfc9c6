//! Playing by post: through mailboxes, while the other player's app is closed or cannot be reached.

use serde::{Deserialize, Serialize};

/// What is shown of a match besides its [`crate::TableView`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct MatchDetails {
    /// 0, unless the host chose another mark.
    pub host_seat: u8,
    /// The name of the opponent whom this lobby is for, while they have not answered. It may be empty.
    pub challenged: Option<String>,
    /// `None` for a match that has no mailboxes.
    pub post: Option<PostView>,
    /// The host's invite as a link that opens in a browser, where there is a page for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// A game on one phone that allows no hint and no undo.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_help: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct PostView {
    /// How many of the match's mailboxes answer.
    pub reached: u8,
    /// Whether they have been read since the match was loaded.
    pub has_read: bool,
    pub delivery: Delivery,
    /// Whether the mail has been read, and all that is due has been posted.
    pub is_settled: bool,
    /// Whether every other player is known to read their mail. Release 1 does not.
    pub is_read_by_all: bool,
}

/// How far this device's last action has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Delivery {
    /// Only this device has it.
    Saved,
    /// A mailbox has taken it.
    Posted,
    /// The other players have it, or there is none.
    #[default]
    Received,
}
