//! Finds the saved game that a record is a record of, a slice at a time.

use std::collections::BTreeMap;

use uttt_api::{Code, GameId, Problem};
use uttt_protocol::Header;
use uttt_rules::Record;

use crate::{
    driver::{Io, ReadGame, TimeZone},
    games::{Games, SLICE},
    saved::{parse, queries, record},
};

/// How many of the latest games are searched for one whose id does not follow from its record.
const SEARCHED: u32 = 1000;
/// Reading a row takes about as long as replaying this many entries.
const ROW_COST: usize = 10;
/// Passing over this many records takes about as long as replaying one entry.
const RECORDS_PER_COST: usize = 100;

pub(super) enum Duplicate {
    No,
    /// At the record's very position.
    Of(GameId),
    /// The game that has its id has been played on, or is damaged.
    Changed,
}

#[derive(Default)]
pub(super) struct DuplicateSearch {
    /// For each game that has been looked up by its id, in order.
    answers: Vec<Duplicate>,
    /// Of the games not found so, the places of those that have a date, by that day.
    sought: BTreeMap<i64, Vec<usize>>,
    /// The saved games that have yet to be compared with those, the latest last.
    candidates: Option<Vec<GameId>>,
    /// Of this slice so far.
    cost: usize,
}

impl DuplicateSearch {
    /// Goes on with it. Once it is complete, gives an answer for each of `read`, in order.
    pub fn advance(
        &mut self,
        read: &[ReadGame],
        games: &Games,
        io: &mut Io,
    ) -> Result<Option<&[Duplicate]>, Problem> {
        self.cost = 0;
        while let Some(game) = read.get(self.answers.len()) {
            if self.cost > SLICE {
                return Ok(None);
            }
            self.look_up(game, games, io)?;
        }
        while let Some(id) = self.next_candidate(io)? {
            self.compare(&id, read, games, io)?;
            if self.cost > SLICE {
                return Ok(None);
            }
        }
        Ok(Some(&self.answers))
    }

    fn look_up(&mut self, game: &ReadGame, games: &Games, io: &mut Io) -> Result<(), Problem> {
        let mut saved = by_id(&game.write.row.id, game, games, io)?;
        if !matches!(saved, Duplicate::Of(_))
            && let earlier @ Duplicate::Of(_) = by_id(&game.older_id, game, games, io)?
        {
            saved = earlier;
        }
        if !matches!(saved, Duplicate::Of(_))
            && let Some(day) = record::day_of(&game.record)
        {
            self.sought.entry(day).or_default().push(self.answers.len());
        }
        self.cost += ROW_COST + if matches!(saved, Duplicate::No) { 0 } else { game.record.moves.len() };
        self.answers.push(saved);
        Ok(())
    }

    fn next_candidate(&mut self, io: &mut Io) -> Result<Option<GameId>, Problem> {
        if self.candidates.is_none() && !self.sought.is_empty() {
            let latest = io.storage(|storage| queries::latest_ids(storage, SEARCHED))?;
            self.candidates = Some(latest.into_iter().rev().collect());
        }
        Ok(self.candidates.as_mut().and_then(Vec::pop))
    }

    /// A game on this phone may export as one of the records: played here, played on, or imported under an older id.
    fn compare(&mut self, id: &str, read: &[ReadGame], games: &Games, io: &mut Io) -> Result<(), Problem> {
        self.cost += ROW_COST;
        let Some(row) = io.storage(|storage| storage.row(id))? else { return Ok(()) };
        let Some(header) = parse::<Header>(&row.header) else { return Ok(()) };
        // The releases dated their records in UTC.
        for time_zone in [io.time_zone, TimeZone::UTC] {
            let Some(indexes) = self.sought.get_mut(&time_zone.at(row.updated).day()) else { continue };
            self.cost += indexes.len() / RECORDS_PER_COST;
            if row.network || !indexes.iter().any(|&index| read[index].record.settings == header.settings) {
                continue;
            }
            // A damaged game is no match, and is reported where it is listed.
            let Ok(game) = games.find(id, io) else { return Ok(()) };
            self.cost += game.cost();
            let facts = game.facts();
            let exported = record::in_released_form(record::of_game(&facts, time_zone));
            let is_same = |given: &Record| {
                given.moves == exported.moves && record::in_released_form(given.clone()) == exported
            };
            if !facts.metadata.flags.abandoned
                && let Some(place) = indexes.iter().position(|&index| is_same(&read[index].record))
            {
                self.answers[indexes.remove(place)] = Duplicate::Of(row.id);
                break;
            }
        }
        Ok(())
    }
}

fn by_id(id: &str, game: &ReadGame, games: &Games, io: &mut Io) -> Result<Duplicate, Problem> {
    let saved = match io.storage(|storage| storage.game(id)) {
        Ok(Some(saved)) => saved,
        Ok(None) => return Ok(Duplicate::No),
        Err(problem) if problem.code == Code::GameDamaged => return Ok(Duplicate::Changed),
        Err(problem) => return Err(problem),
    };
    // The same bytes need no replay.
    let has_same_bytes = saved.row.status == game.write.row.status
        && saved.entries.iter().eq(game.write.entries.iter().map(|(_, bytes)| bytes));
    let is_alike = has_same_bytes
        || games.find(id, io).is_ok_and(|found| {
            let facts = found.facts();
            // A database of version 1 has every stated result as a resignation or an agreed draw, so only winners compare.
            !facts.metadata.flags.abandoned
                && facts.outcome().map(|outcome| outcome.winner) == game.winner
                && facts.table().clicks().eq(game.record.moves.iter().copied())
        });
    Ok(if is_alike { Duplicate::Of(id.to_owned()) } else { Duplicate::Changed })
}
