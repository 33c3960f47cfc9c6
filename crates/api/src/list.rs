//! The lists that keep themselves up to date: My games, and what needs the player.

use crate::GameStatus;
use serde::{Deserialize, Serialize};
use uttt_rules::RuleSet;

use crate::{GameId, GameSummary, Level};

/// A saved game as a row of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameCard {
    pub id: GameId,
    /// `None` for a damaged game.
    pub summary: Option<GameSummary>,
    #[serde(flatten)]
    pub status: GameStatus,
    /// It ended, or turned this device away, while it was not on screen, and has not been opened since.
    pub unseen: bool,
    #[serde(default)]
    pub messages: crate::MessageCount,
    pub can_delete: bool,
    /// For a challenge of this device's that waits for an answer, or has been declined.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenged: Option<Challenged>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Challenged {
    pub person: crate::PersonId,
    /// It may be empty.
    pub name: String,
    pub has_declined: bool,
}

/// The names are stored, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TurnedAway {
    TableFull,
    /// The host cancelled, or a seated player left, before the game began.
    LobbyClosed,
    Declined,
    UnknownMatch,
    WrongSecret,
}

/// Which games a list holds. Each part that is given narrows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ListFilter {
    pub shelf: Shelf,
    /// Leaves out the games on one phone.
    pub matches_only: bool,
    pub opponent: Option<Opponent>,
    pub rules: Option<RuleSet>,
    pub result: Option<GameResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Shelf {
    #[default]
    Playing,
    Finished,
    /// Comes as `Results` events rather than `List`, and is not narrowed.
    Results,
}

/// Anyone who has played a seat other than this device's own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Opponent {
    Person(String),
    Computer(Level),
}

/// It is that of this device's player. In a game where the device had no one seat, it is that of the filter's opponent.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum GameResult {
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListView {
    pub filter: ListFilter,
    /// The whole list as far as it has been asked for, the latest first.
    pub games: Vec<GameId>,
    /// The cards of those among `games` that were not in the event before, or have changed since.
    pub cards: Vec<GameCard>,
    /// Whether there are games beyond these.
    pub more: bool,
    /// What `filter.opponent` can be.
    pub opponents: Vec<Opponent>,
}
