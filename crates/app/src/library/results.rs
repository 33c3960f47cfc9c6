//! Wins, draws and losses against each opponent.

use uttt_api::{Opponent, Problem, Results};
use uttt_protocol::Header;
use uttt_store::{GameRow, Tally};

use crate::{io::Io, labels, notes::Notes, stored::parse};

const MAX_OPPONENTS: u32 = 50;

pub(crate) fn results(io: &mut Io) -> Result<Vec<Results>, Problem> {
    Ok(tallied(io)?.into_iter().map(|(_, results)| results).collect())
}

/// Each with what the opponent is tallied under: a person's key, or a level.
pub(super) fn tallied(io: &mut Io) -> Result<Vec<(String, Results)>, Problem> {
    let mut results = Vec::new();
    for Tally { opponent, latest_game, wins, draws, losses } in
        io.storage(|storage| storage.tallies(MAX_OPPONENTS))?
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

fn opponents_name(row: &GameRow) -> Option<String> {
    let (header, notes): (Header, Notes) = (parse(&row.header)?, parse(&row.notes)?);
    let is_first_seat_mine =
        if row.network { header.host() == notes.me } else { notes.computer(0).is_none() };
    Some(notes.name(u8::from(is_first_seat_mine)).to_owned())
}
