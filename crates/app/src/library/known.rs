//! Finds the saved game that a record is a record of.

use std::collections::BTreeMap;

use uttt_api::{Code, GameId, Problem};
use uttt_protocol::Header;
use uttt_store::Query;

use crate::{games::Games, io::Io, lifecycle, reading::ReadGame, record, stored};

/// How many of the latest games are searched for one whose id does not follow from its record.
const SEARCHED: u32 = 1000;

pub(super) enum Saved {
    No,
    /// At the record's very position.
    As(GameId),
    /// The game that has its id has been played on, or is damaged.
    Changed,
}

/// An answer for each of `read`, in order.
pub(super) fn find(read: &[ReadGame], games: &Games, io: &mut Io) -> Result<Vec<Saved>, Problem> {
    let mut answers = Vec::new();
    // Of the games not found by id, the places of those that have a date, by that day.
    let mut sought: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
    for (index, game) in read.iter().enumerate() {
        let mut saved = by_id(&game.write.row.id, game, games, io)?;
        if !matches!(saved, Saved::As(_))
            && let earlier @ Saved::As(_) = by_id(&game.released_id, game, games, io)?
        {
            saved = earlier;
        }
        if !matches!(saved, Saved::As(_))
            && let Some(day) = record::day_of(&game.record)
        {
            sought.entry(day).or_default().push(index);
        }
        answers.push(saved);
    }
    if !sought.is_empty() {
        for (index, id) in by_export(read, &sought, games, io)? {
            answers[index] = Saved::As(id);
        }
    }
    Ok(answers)
}

fn by_id(id: &str, game: &ReadGame, games: &Games, io: &mut Io) -> Result<Saved, Problem> {
    let saved = match io.storage(|storage| storage.game(id)) {
        Ok(Some(saved)) => saved,
        Ok(None) => return Ok(Saved::No),
        Err(problem) if problem.code == Code::GameDamaged => return Ok(Saved::Changed),
        Err(problem) => return Err(problem),
    };
    // The same bytes need no replay.
    let has_same_bytes = saved.row.status == game.write.row.status
        && saved.entries.iter().eq(game.write.entries.iter().map(|(_, bytes)| bytes));
    let is_alike = has_same_bytes
        || games.find(id, io).is_ok_and(|found| {
            let facts = found.facts();
            // Release 1 saved every stated result as a resignation or an agreed draw, so only winners compare.
            !facts.notes.abandoned
                && facts.outcome().map(|outcome| outcome.winner) == game.winner
                && facts.table().clicks().eq(game.record.moves.iter().copied())
        });
    Ok(if is_alike { Saved::As(id.to_owned()) } else { Saved::Changed })
}

/// Games on this phone that export as one of the records: played here, played on, or imported by release 1.
fn by_export(
    read: &[ReadGame],
    sought: &BTreeMap<i64, Vec<usize>>,
    games: &Games,
    io: &mut Io,
) -> Result<BTreeMap<usize, GameId>, Problem> {
    let query = Query { statuses: lifecycle::listed(), limit: SEARCHED, ..Query::default() };
    let mut found = BTreeMap::new();
    for listed in io.storage(|storage| storage.list(&query))? {
        let Some(row) = io.storage(|storage| storage.row(&listed.id))? else { continue };
        let Some(indexes) = sought.get(&record::day_at(row.updated)) else { continue };
        let Some(header) = stored::parse::<Header>(&row.header) else { continue };
        let could_be =
            |index: &usize| !found.contains_key(index) && read[*index].record.settings == header.settings;
        if row.network || !indexes.iter().any(could_be) {
            continue;
        }
        // A damaged game is no match, and is reported where it is listed.
        let Ok(game) = games.find(&row.id, io) else { continue };
        let facts = game.facts();
        let exported = record::record(&facts);
        if !facts.notes.abandoned
            && let Some(&index) = indexes.iter().find(|&&index| read[index].record == exported)
        {
            found.entry(index).or_insert(row.id);
        }
    }
    Ok(found)
}
