//! Turning records into games that are ready to be written. It takes long, so a driver does it away from
//! the core.

use std::collections::BTreeSet;

use uttt_api::{Code, NotationChoice, Problem};
use uttt_rules::record::{Notation, Reading, read_with_notation};

use crate::{
    driver::{ReadGame, ReadGames, Records},
    problems,
    saved::record,
};

/// About as many whole games as fit in the largest file. Each takes memory, however short its record is.
const MAX_GAMES: usize = 50_000;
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
            let reading = self.choose(reading, &mut read.ambiguities)?;
            let mut copy = 0;
            let mut game = record::to_game(&reading.record, copy, self.now)?;
            while self.taken.contains(&game.log.id().to_string()) {
                copy += 1;
                game = record::to_game(&reading.record, copy, self.now)?;
            }
            let notation = reading.notation.name().to_owned();
            if !read.notations.contains(&notation) {
                read.notations.push(notation);
            }
            let facts = game.facts(self.now.time);
            if read.first.is_none() {
                read.first = Some(facts.summary());
                read.first_clicks = facts.table().clicks().collect();
            }
            if ids.insert(game.log.id())
                && let Some(write) = game.write(self.now.time)
            {
                let winner = facts.outcome().map(|outcome| outcome.winner);
                let older_id = record::older_id(&reading.record);
                read.games.push(ReadGame { write, record: reading.record, winner, older_id });
            }
        }
        Ok(read)
    }

    /// Of two ways to read a record, gives the one that the player has chosen, or else the reader's.
    fn choose(
        &self,
        mut usual: Reading,
        ambiguities: &mut Vec<[NotationChoice; 2]>,
    ) -> Result<Reading, Problem> {
        let Some(other) = usual.alternative.take() else { return Ok(usual) };
        let names = [usual.notation, other.notation].map(Notation::name);
        let is_other = self
            .chosen
            .iter()
            .find(|name| names.contains(&name.as_str()))
            .is_some_and(|name| name == names[1]);
        if !ambiguities.iter().any(|pair| pair.iter().all(|choice| names.contains(&choice.notation.as_str())))
        {
            ambiguities.push([self.to_choice(&usual, !is_other)?, self.to_choice(&other, is_other)?]);
        }
        Ok(if is_other { *other } else { usual })
    }

    fn to_choice(&self, reading: &Reading, is_chosen: bool) -> Result<NotationChoice, Problem> {
        let game = record::to_game(&reading.record, 0, self.now)?.facts(self.now.time).summary();
        Ok(NotationChoice { notation: reading.notation.name().to_owned(), game, is_chosen })
    }
}
