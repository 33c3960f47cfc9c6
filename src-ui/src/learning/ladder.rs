//! The ladder: one game against each of the computer's levels.

use uttt_api::{GameOptions, Learning, Level, Request, TOP_LEVEL};
use uttt_rules::{RuleSet, Settings};

/// A game for a step of the ladder. The player has the first move, and the draft plays no part.
pub fn ladder_game(rules: RuleSet, level: Level) -> Request {
    let options = GameOptions { computers: vec![None, Some(level)], ..Settings::usual(rules).into() };
    Request::NewLocal { options, names: Vec::new(), replaces_blank: true }
}

/// The lowest level that has not been beaten, or else the top one.
pub fn next_level(progress: &Learning, rules: RuleSet) -> Level {
    let is_beaten =
        |level: &Level| progress.ladder.iter().any(|rung| (rung.rules, rung.level) == (rules, *level));
    (1..=TOP_LEVEL).find(|level| !is_beaten(level)).unwrap_or(TOP_LEVEL)
}
