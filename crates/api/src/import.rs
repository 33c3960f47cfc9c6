//! Importing in two steps, so that the player sees how records were read before they are saved.

use serde::{Deserialize, Serialize};
use uttt_rules::TileId;

use crate::{GameId, GameSummary};

/// Records that have been read, and not saved yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportPreview {
    /// How many different games they hold.
    pub games: u32,
    /// How many of those are saved already.
    pub known: u32,
    /// The first game, as its record has it.
    pub first: Option<GameSummary>,
    /// Its clicks, for a replay that saves nothing.
    #[serde(default)]
    pub first_clicks: Vec<TileId>,
    /// Each way in which some were read: `ours`, `standard` (ours, but legal only under those rules),
    /// `digit-pairs`, `uttt-ai`, `utn`, `upgn`, `ugn` or `compass`.
    pub notations: Vec<String>,
    /// For each pair of notations in which some record is legal as two different games, the first such record in both.
    pub ambiguities: Vec<[NotationChoice; 2]>,
}

/// One of two ways to read a record. `Request::ChooseNotation` picks it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NotationChoice {
    pub notation: String,
    pub game: GameSummary,
    pub is_chosen: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImportReport {
    pub added: Vec<GameId>,
    /// Those that were saved already, at the very position of their records.
    pub known: Vec<GameId>,
    /// How many of all these are on the shelf of games being played.
    pub unfinished: u32,
}
