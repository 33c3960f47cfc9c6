//! Turning records into games that are ready to be written. It takes long, so a driver does it away from
//! the core.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use uttt_api::{Code, GameId, GameSummary, Problem};
use uttt_rules::{Owner, Record, record::read_with_notation};
use uttt_store::GameWrite;

use crate::{problems, record};

pub(crate) const MAX_GAMES: usize = 1000;
const PROGRESS_STEPS: usize = 50;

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
    /// The id that it has if release 1 imported it.
    pub released_id: GameId,
}

impl Records {
    /// `progress` is told now and then how many games are ready, and of how many.
    pub fn read(&self, mut progress: impl FnMut(u32, u32)) -> Result<ReadGames, Problem> {
        let readings = read_with_notation(&self.bytes).map_err(problems::of_record)?;
        let total = readings.len();
        if total > MAX_GAMES {
            return Err(Code::RecordTooLarge.into());
        }
        let (mut read, mut ids) = (ReadGames::default(), BTreeSet::new());
        for (done, reading) in readings.into_iter().enumerate() {
            if done % total.div_ceil(PROGRESS_STEPS) == 0 {
                progress(done as u32, total as u32);
            }
            let mut copy = 0;
            let mut game = record::game(&reading.record, copy, self.date)?;
            while self.taken.contains(&game.log.id().to_string()) {
                copy += 1;
                game = record::game(&reading.record, copy, self.date)?;
            }
            let notation = reading.notation.name().to_owned();
            if !read.notations.contains(&notation) {
                read.notations.push(notation);
            }
            let facts = game.facts(self.date);
            read.first.get_or_insert_with(|| facts.summary());
            if let (true, Some(write)) = (ids.insert(game.log.id()), game.write(self.date)) {
                let winner = facts.outcome().map(|outcome| outcome.winner);
                let released_id = record::released_id(&reading.record);
                read.games.push(ReadGame { write, record: reading.record, winner, released_id });
            }
        }
        Ok(read)
    }
}
