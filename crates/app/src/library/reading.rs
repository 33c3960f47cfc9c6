//! Turning records into games that are ready to be written. It takes long, so a driver does it away from
//! the core.

use std::collections::BTreeSet;

use uttt_api::{Code, Problem};
use uttt_rules::record::read_with_notation;

use crate::{
    driver::{ReadGame, ReadGames, Records},
    problems,
    saved::record,
};

pub(crate) const MAX_GAMES: usize = 1000;
const PROGRESS_STEPS: usize = 50;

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
            let mut game = record::to_game(&reading.record, copy, self.date)?;
            while self.taken.contains(&game.log.id().to_string()) {
                copy += 1;
                game = record::to_game(&reading.record, copy, self.date)?;
            }
            let notation = reading.notation.name().to_owned();
            if !read.notations.contains(&notation) {
                read.notations.push(notation);
            }
            let facts = game.facts(self.date);
            read.first.get_or_insert_with(|| facts.summary());
            if ids.insert(game.log.id())
                && let Some(write) = game.write(self.date)
            {
                let winner = facts.outcome().map(|outcome| outcome.winner);
                let older_id = record::older_id(&reading.record);
                read.games.push(ReadGame { write, record: reading.record, winner, older_id });
            }
        }
        Ok(read)
    }
}
