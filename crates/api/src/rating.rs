//! How good the player is, on a scale of the game's own.

use serde::{Deserialize, Serialize};
use uttt_rules::RuleSet;

use crate::{GameId, Level, TOP_LEVEL, Theme};

/// The rating of each of the computer's levels. Level 1 is put at 400, and each step follows from the score in
/// `./x bench engine ladder`.
pub fn level_ratings(rules: RuleSet) -> [u16; TOP_LEVEL as usize] {
    match rules {
        RuleSet::Classic => [400, 650, 870, 1130, 1390, 2050],
        RuleSet::Standard => [400, 660, 950, 1190, 1520, 2020],
        RuleSet::Pick => [400, 600, 800, 990, 1150, 1350],
    }
}

/// From unaided games against the computer, under one rule set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rating {
    pub rules: RuleSet,
    /// The rating after each of the last games, the earliest first. It is empty until there is one.
    pub history: Vec<u16>,
    pub games: u32,
    /// Whether it rests on too few games to say much.
    pub is_provisional: bool,
    /// The level that makes the most even game.
    pub level: Level,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatedGame {
    pub game: GameId,
    /// The player's, after it.
    pub rating: u16,
    /// `None` after the first game.
    pub change: Option<i16>,
}

/// The kind of mistake that the player has made most often lately.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Weakness {
    /// How many games have been looked at.
    pub games: u32,
    /// The player's mistakes and blunders in them.
    pub mistakes: u32,
    /// `None` if none of those has a plain reason.
    pub theme: Option<Theme>,
    /// How many are of that kind.
    pub count: u32,
}
