//! The job of reading records for an import: what goes to the driver, and what comes back.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use uttt_api::{GameId, GameSummary};
use uttt_rules::{Owner, Record};
use uttt_store::GameWrite;

#[derive(Clone, Serialize, Deserialize)]
pub struct Records {
    pub(crate) bytes: Vec<u8>,
    pub(crate) date: i64,
    /// The ids of earlier imports that are no longer as their records have them.
    pub(crate) taken: BTreeSet<GameId>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ReadGames {
    /// No two are the same.
    pub(crate) games: Vec<ReadGame>,
    pub(crate) first: Option<GameSummary>,
    pub(crate) notations: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadGame {
    pub write: GameWrite,
    pub record: Record,
    pub winner: Option<Owner>,
    /// The id that it has if it was imported into a database of version 1.
    pub older_id: GameId,
}
