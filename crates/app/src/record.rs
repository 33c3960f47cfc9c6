//! Saved games as records.

use std::path::Path;

use uttt_api::{Code, EndReason, Problem};
use uttt_rules::{PLAYER_NAMES, Record};
use uttt_store::{SavedGame, Store, StoreError};

use crate::{
    problems,
    saved::{self, ANY_STATUS, Game},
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
    let names = PLAYER_NAMES.iter().zip(&game.notes.names).filter(|(_, name)| !name.as_str().is_empty());
    let mut record = Record {
        settings: table.state().settings(),
        tags: names.map(|(mark, name)| (mark.to_string(), name.as_str().to_owned())).collect(),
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
