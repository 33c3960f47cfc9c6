//! The job of reading records for an import: what goes to the driver, and what comes back.

use std::collections::BTreeSet;
use uttt_rules::TileId;

use serde::{Deserialize, Serialize};
use uttt_api::{GameId, GameSummary, NotationChoice};
use uttt_rules::{Owner, Record};
use uttt_store::GameWrite;

use super::LocalMoment;

const GAMES_PER_BATCH: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
pub struct Records {
    pub(crate) bytes: Vec<u8>,
    pub(crate) now: LocalMoment,
    /// The notations that the player has chosen for records that are legal in two, the last choice first.
    pub(crate) chosen: Vec<String>,
    /// The ids of earlier imports that are no longer as their records have them.
    pub(crate) taken: BTreeSet<GameId>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ReadGames {
    /// No two are the same.
    pub(crate) games: Vec<ReadGame>,
    pub(crate) first: Option<GameSummary>,
    pub(crate) first_clicks: Vec<TileId>,
    pub(crate) notations: Vec<String>,
    pub(crate) ambiguities: Vec<[NotationChoice; 2]>,
}

/// A driver whose jobs answer in JSON sends the games in batches, so that decoding them holds up nothing.
impl ReadGames {
    pub fn take_batches(&mut self) -> impl Iterator<Item = Self> + use<> {
        let mut games = std::mem::take(&mut self.games).into_iter();
        std::iter::from_fn(move || {
            let games: Vec<ReadGame> = games.by_ref().take(GAMES_PER_BATCH).collect();
            (!games.is_empty()).then(|| Self { games, ..Self::default() })
        })
    }

    pub fn append(&mut self, mut batch: Self) {
        self.games.append(&mut batch.games);
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadGame {
    pub write: GameWrite,
    pub record: Record,
    pub winner: Option<Owner>,
    /// The id that it has if it was imported into a database of version 1.
    pub older_id: GameId,
}
