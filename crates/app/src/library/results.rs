//! Wins, draws and losses against each opponent.

use uttt_api::{GameResult, Opponent, Problem, Results, Standing};
use uttt_protocol::Header;
use uttt_store::{GameRow, Tally};

use crate::{
    device::People,
    driver::Io,
    saved::{Metadata, labels, parse},
};

const MAX_OPPONENTS: usize = 50;

/// Each with what the opponent is tallied under: a person's key, or a level.
pub(crate) fn tallied(people: &People, io: &mut Io) -> Result<Vec<(String, Results)>, Problem> {
    let mut results = Vec::new();
    let mut tallies = io.storage(|storage| storage.tallies(u32::MAX))?;
    tallies.retain(|tally| labels::table_in(&tally.opponent).is_none());
    for Tally { opponent, latest_game, wins, draws, losses } in
        by_person(tallies, people).into_iter().take(MAX_OPPONENTS)
    {
        let computer = match labels::opponent_in(&opponent) {
            Some(Opponent::Computer(level)) => Some(level),
            _ => None,
        };
        // The name is read without the log, so that a damaged game hides nobody.
        let row = io.storage(|storage| storage.row(&latest_game)).unwrap_or_default();
        let name = row.and_then(|row| opponents_name(&row)).unwrap_or_default();
        results.push((opponent, Results { name, computer, wins, draws, losses }));
    }
    Ok(results)
}

/// Adds up the tallies of all the keys that one person has had.
fn by_person(tallies: Vec<Tally>, people: &People) -> Vec<Tally> {
    let mut merged: Vec<Tally> = Vec::new();
    for mut tally in tallies {
        if let Ok(key) = tally.opponent.parse() {
            tally.opponent = people.present_key(key).to_string();
        }
        match merged.iter_mut().find(|same| same.opponent == tally.opponent) {
            Some(same) => {
                same.wins += tally.wins;
                same.draws += tally.draws;
                same.losses += tally.losses;
            }
            None => merged.push(tally),
        }
    }
    merged
}

/// The people who have played each other on this phone. A win is two points, and a draw one.
pub(super) fn standings(io: &mut Io) -> Result<Vec<Standing>, Problem> {
    let mut people: Vec<Standing> = Vec::new();
    for tally in io.storage(|storage| storage.tallies(u32::MAX))? {
        for (name, result) in labels::table_in(&tally.opponent).into_iter().flatten() {
            let known = people.iter().position(|person| person.name.to_lowercase() == name.to_lowercase());
            let place = known.unwrap_or(people.len());
            if known.is_none() {
                people.push(Standing { name: name.to_owned(), ..Standing::default() });
            }
            match result {
                Some(GameResult::Won) => people[place].wins += tally.wins,
                Some(GameResult::Drawn) => people[place].draws += tally.wins,
                Some(GameResult::Lost) => people[place].losses += tally.wins,
                None => {}
            }
        }
    }
    people.sort_by_key(|person| (std::cmp::Reverse(2 * person.wins + person.draws), person.losses));
    people.truncate(MAX_OPPONENTS);
    Ok(people)
}

fn opponents_name(row: &GameRow) -> Option<String> {
    let (header, metadata): (Header, Metadata) = (parse(&row.header)?, parse(&row.metadata)?);
    let is_first_seat_mine = if row.network {
        header.host() == metadata.membership.me
    } else {
        metadata.options.computer(0).is_none()
    };
    Some(metadata.name(u8::from(is_first_seat_mine)).to_owned())
}
