//! Exercises, and how far the player has come.

use serde::{Deserialize, Serialize};
use uttt_rules::{RuleSet, Settings, TileId};

use crate::{GameId, Level, Mistake};

/// Each rule set has this many lessons in strategy.
pub const LESSONS: u8 = 3;

/// Where an exercise comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Topic {
    /// The puzzle of the player's calendar day.
    Daily,
    /// The next puzzle of the endless run. Those of `standard` stand in for `pick`, which has none.
    Run { rules: RuleSet },
    /// They are numbered from 0.
    Lesson { rules: RuleSet, number: u8 },
    /// The mistake that came after `moves` clicks, in a game that has been coached.
    Mistake { game: GameId, moves: u32 },
    /// A mistake that was missed on an earlier day.
    Due,
}

/// A position with a task. It is no game, and is in no list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Exercise {
    pub settings: Settings,
    /// They lead to the position.
    pub clicks: Vec<TileId>,
    /// Every right way on, as the player's clicks and the replies to them.
    pub lines: Vec<Vec<TileId>>,
    /// Of a puzzle: the player's clicks in its win.
    pub win_in: Option<u8>,
    /// Of a lesson: its name.
    pub lesson: Option<String>,
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Learning {
    pub has_solved_daily: bool,
    /// The days in a row with a solved daily puzzle. Today's may be still to come.
    pub streak: u32,
    /// The run's puzzles that have been solved in a row, at the first try.
    pub run: u32,
    pub best_run: u32,
    /// The length of the run's next puzzle.
    pub win_in: u8,
    /// How many mistakes are due to be tried again.
    pub due: u32,
    /// The levels that have been beaten.
    pub ladder: Vec<Rung>,
    /// The open game, if it is a win that earns a star.
    pub starred: Option<GameId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rung {
    pub rules: RuleSet,
    pub level: Level,
    /// For a win with no hint and no undo.
    pub has_star: bool,
}
