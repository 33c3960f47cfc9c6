//! The ways out of a match, besides playing it to its end.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoppingView {
    /// When the match last moved, in seconds since 1970 by this device's date.
    pub last_moved: i64,
    /// Whether [`crate::Request::EndWithNoResult`] applies now.
    pub can_end: bool,
    /// Whether [`crate::Request::CarryOn`] applies now.
    pub can_carry_on: bool,
    /// Whether [`crate::Request::Abandon`] would resign. A match that has halted is left with no result.
    pub leaving_loses: bool,
    /// Whether this device has just ended the match with no result, and that has not stood.
    pub end_failed: bool,
}
