use serde::{Deserialize, Serialize};
use uttt_rules::Settings;

/// What is remembered between games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Preferences {
    /// The settings last used, or being drafted.
    pub settings: Settings,
    /// The names for hot-seat games, by seat.
    pub names: Vec<String>,
    /// The name that other devices see.
    pub name: String,
    /// The page that a front end was on, in its own terms.
    pub page: String,
    pub mute_reactions: bool,
}
