//! What a player chooses before a game begins.

use serde::{Deserialize, Serialize};
use uttt_rules::{Settings, TimeControl};

use crate::Level;

/// A game's options. The New game form drafts them in the preferences, a request starts a game with them, and
/// that game saves them and shows them in its table. Restart, Play again, a rematch, the next level, Host again and a
/// move to two phones inherit them. So a field that is added here is carried all the way with no more code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GameOptions {
    pub settings: Settings,
    pub clock: Option<TimeControl>,
    /// The computer's level for each seat that it plays. A match between phones has none.
    pub computers: Vec<Option<Level>>,
    /// Opens with a few random, even moves, where the settings have such a start.
    // The aliases are the names in saved games.
    #[serde(alias = "fair_start")]
    pub fair_start: bool,
    /// Allows no hint, no undo and no take-back.
    #[serde(alias = "no_help")]
    pub no_help: bool,
}

impl GameOptions {
    /// The level of the computer in `seat`, or `None` if a person plays it.
    pub fn computer(&self, seat: u8) -> Option<Level> {
        *self.computers.get(usize::from(seat))?
    }

    pub fn has_computer(&self) -> bool {
        self.computers.iter().any(Option::is_some)
    }
}

impl From<Settings> for GameOptions {
    fn from(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }
}
