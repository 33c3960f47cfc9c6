//! Exercises, and how far the player has come.

use serde::{Deserialize, Serialize};
use uttt_rules::{RuleSet, Settings, TileId};

use crate::{GameId, Level, Mistake, RatedGame, Rating, Reason};

/// Each rule set has this many lessons in strategy.
pub const LESSONS: u8 = 3;

/// Where an exercise comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Topic {
    /// The puzzle of the player's calendar day. It is an easy one until they have solved any.
    Daily,
    /// The next puzzle of the endless run. Those of `standard` stand in for `pick`, which has none.
    Run { rules: RuleSet },
    /// The same, out of those with one theme.
    Theme { rules: RuleSet, theme: Theme },
    /// They are numbered from 0.
    Lesson { rules: RuleSet, number: u8 },
    /// The mistake that came after `moves` clicks, in a game that has been coached.
    Mistake { game: GameId, moves: u32 },
    /// A mistake that was missed on an earlier day.
    Due,
}

/// What a puzzle teaches.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    Win,
    TakeBoard,
    Defend,
    /// Not giving the opponent one.
    FreeMove,
    /// Sending the opponent where it hurts.
    Sending,
}

/// A position with a task. It is no game, and is in no list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Exercise {
    pub settings: Settings,
    /// They lead to the position.
    pub clicks: Vec<TileId>,
    /// Right ways on, as the player's clicks and the replies to them. [`crate::Request::Judge`] may accept another.
    pub lines: Vec<Vec<TileId>>,
    /// Of a puzzle.
    pub theme: Option<Theme>,
    /// Of a puzzle: how hard it is, on the scale of [`Learning::puzzle_rating`].
    pub rating: Option<u16>,
    /// Of a puzzle that is a win: the player's clicks in it.
    pub win_in: Option<u8>,
    /// Of a lesson: its name.
    pub lesson: Option<String>,
    pub mistake: Option<Mistake>,
}

impl Exercise {
    /// Whether `click`, which its lines lack, is wrong whatever the engine makes of it.
    pub fn rules_out(&self, click: TileId) -> bool {
        let is_listed_in_full = self.win_in.is_some() || self.lesson.is_some();
        is_listed_in_full || self.mistake.as_ref().is_some_and(|mistake| mistake.played == click)
    }
}

/// The verdict on an answer to an exercise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    pub is_right: bool,
    /// The clicks after a wrong answer that show it to be wrong. There are none if it ends the game.
    pub refutation: Vec<TileId>,
    /// What the answer allows, if that has a plain name, and the board that it is about.
    pub reason: Option<Reason>,
    pub board: TileId,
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
    /// `None` until a puzzle has been tried.
    pub puzzle_rating: Option<u16>,
    /// One for each rule set.
    pub ratings: Vec<Rating>,
    /// The open game, if it has been rated.
    pub rated: Option<RatedGame>,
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
