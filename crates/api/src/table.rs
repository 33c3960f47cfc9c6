//! Playing at a table: clocks, and games between people on one phone.

use serde::{Deserialize, Serialize};
use uttt_rules::{Settings, TimeControl};

use crate::Level;

/// The clocks as they stand when the event is sent. A front end counts the running one down by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ClockView {
    pub control: Option<TimeControl>,
    /// By seat. It is empty for an imported game. On another phone, the running one is this phone's estimate.
    pub left_ms: Vec<u32>,
    pub running: Option<u8>,
    /// By [`crate::Request::PauseClock`].
    pub paused: bool,
    /// Whether [`crate::Action::Claim`] applies now.
    pub can_claim: bool,
    /// The seat that lost on time. The outcome's reason is then [`crate::EndReason::Board`].
    pub out_of_time: Option<u8>,
    /// Whether another player said so, rather than that seat's own phone.
    pub claimed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct LocalOptions {
    pub settings: Settings,
    /// By seat.
    pub names: Vec<String>,
    /// By seat.
    pub computers: Vec<Option<Level>>,
    pub fair_start: bool,
    pub clock: Option<TimeControl>,
    /// Allows no hint and no undo.
    pub no_help: bool,
}

/// One person's games against other named people on this phone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Standing {
    pub name: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}
