//! Saved games as records, and records as saved games.

use std::path::Path;

use uttt_api::{Code, EndReason, Problem};
use uttt_protocol::{Act, Digest, Header, OfferKind, SeatAct};
use uttt_rules::{Owner, PLAYER_NAMES, Record};
use uttt_store::{SavedGame, Store, StoreError};

use crate::{
    problems,
    saved::{self, ANY_STATUS, Game, Notes},
};

/// The record of a game in `folder`, by default the latest. It works while another process plays.
pub fn export(folder: &Path, game: Option<String>) -> Result<String, Problem> {
    let read = || -> Result<Option<SavedGame>, StoreError> {
        let Some(mut store) = Store::open_to_read(folder)? else { return Ok(None) };
        let id = game.or(store.latest(ANY_STATUS, false, 1)?.pop());
        id.map_or(Ok(None), |id| store.game(&id))
    };
    let saved = read().map_err(|error| problems::of_store(error, folder))?;
    Ok(record(&Game::decode(saved.ok_or(Code::NoSuchGame)?)?).to_string())
}

pub(crate) fn record(game: &Game) -> Record {
    let table = game.log.table();
    let name = |seat: u8| match game.notes.computer(seat) {
        Some(level) => Some(format!("Computer {level}")),
        None => {
            Some(game.notes.names.get(usize::from(seat))?.as_str().to_owned()).filter(|name| !name.is_empty())
        }
    };
    let mut record = Record {
        settings: table.state().settings(),
        tags: PLAYER_NAMES
            .iter()
            .zip(0..)
            .filter_map(|(mark, seat)| Some((mark.to_string(), name(seat)?)))
            .collect(),
        moves: table.clicks().collect(),
    };
    if let Some(outcome) = saved::outcome(table) {
        record.state_result(outcome.winner);
        let termination = match outcome.reason {
            EndReason::Board => return record,
            EndReason::Resignation { seat } => format!("{} resigned", PLAYER_NAMES[usize::from(seat)]),
            EndReason::Agreement => "draw agreed".to_owned(),
        };
        record.tags.push(("Termination".into(), termination));
    }
    record
}

/// A local game whose id follows from the record, so that importing it twice gives one game.
pub(crate) fn game(record: &Record) -> Result<Game, Problem> {
    let seats = 0..record.settings.players();
    let names = seats.clone().map(|seat| record.tag(PLAYER_NAMES[usize::from(seat)]).unwrap_or("").into());
    let header = Header::new(record.settings, Digest::of(&[record.to_string().as_bytes()]), None);
    let mut game = Game::new(header, Notes { names: names.collect(), ..Notes::default() })?;
    let mut make = |seat: Option<u8>, act: Act| {
        let seat = seat.unwrap_or(game.log.table().state().turn());
        game.log.append(SeatAct { seat, act, signature: None }).map(drop).map_err(problems::of_refusal)
    };
    record.moves.iter().try_for_each(|&tile_id| make(None, Act::Click { tile_id }))?;

    let termination = record.tag("Termination").unwrap_or("").to_lowercase();
    let has_resigned =
        |seat: &u8| termination == format!("{} resigned", PLAYER_NAMES[usize::from(*seat)].to_lowercase());
    let resigned = match record.stated_result() {
        Some(Owner::Player(winner)) if seats.len() == 2 => Some(1 - winner),
        _ => seats.clone().find(has_resigned),
    };
    // These are refused, and rightly, where the board has decided the game.
    if let Some(seat) = resigned {
        make(Some(seat), Act::Resign).ok();
    } else if record.stated_result() == Some(Owner::Tied) {
        seats.clone().try_for_each(|seat| make(Some(seat), Act::Offer { kind: OfferKind::Draw })).ok();
    }
    game.status = saved::status(&game.log, &game.notes, true);
    Ok(game)
}
