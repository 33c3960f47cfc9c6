//! The saved games as a whole: lists, results, Continue, import, export, deleting and upkeep.

mod backup;
mod import;
mod known;
mod lists;
mod page;
mod recent;
mod results;
mod roll;
mod tidy;
mod trash;

use std::path::Path;

pub(crate) use lists::needs_player;
pub(crate) use results::results;
use uttt_api::{Code, GameId, Problem};
use uttt_store::{Query, Status, Storage, StoreError};

use crate::{io::Io, lifecycle, problems, record, stored::Stored};

/// About how many entries are replayed between two inputs, so that none waits long.
const SLICE: usize = 2000;

pub(crate) struct Library {
    pub lists: lists::Lists,
    pub page: page::Page,
    pub recent: recent::Recent,
    pub roll: roll::Roll,
    pub import: import::Import,
    pub backup: backup::Backup,
    pub trash: trash::Trash,
    pub tidy: tidy::Tidy,
}

impl Library {
    pub fn load(io: &mut Io) -> Result<Self, Problem> {
        Ok(Self {
            lists: lists::Lists::default(),
            page: page::Page::default(),
            recent: recent::Recent::load(io)?,
            roll: roll::Roll::default(),
            import: import::Import::default(),
            backup: backup::Backup::default(),
            trash: trash::Trash::default(),
            tidy: tidy::Tidy::starting_now(),
        })
    }
}

fn ids(storage: &mut dyn Storage, query: &Query) -> Result<Vec<GameId>, StoreError> {
    Ok(storage.list(query)?.into_iter().map(|game| game.id).collect())
}

/// The game of any kind that was played last.
pub(crate) fn latest(storage: &mut dyn Storage) -> Result<Option<GameId>, StoreError> {
    Ok(ids(storage, &Query { statuses: lifecycle::listed(), limit: 1, ..Query::default() })?.pop())
}

/// The latest matches that this device has a seat in, or has asked for one in, and that have not ended.
pub(crate) fn unfinished_matches(limit: u32, io: &mut Io) -> Result<Vec<GameId>, Problem> {
    let statuses = vec![Status::Lobby, Status::Unfinished];
    io.storage(|storage| ids(storage, &Query { statuses, network_only: true, limit, ..Query::default() }))
}

/// The latest game whose id starts with `start`.
pub fn game_by_start(storage: &mut dyn Storage, folder: &Path, start: &str) -> Result<GameId, Problem> {
    let query = Query { statuses: lifecycle::listed(), limit: u32::MAX, ..Query::default() };
    let all = ids(storage, &query).map_err(|error| problems::of_store(error, folder))?;
    Ok(all.into_iter().find(|id| id.starts_with(start)).ok_or(Code::NoSuchGame)?)
}

/// The latest game's record, from storage that another process may be playing from.
pub fn export(storage: &mut dyn Storage, folder: &Path) -> Result<String, Problem> {
    let failed = |error| problems::of_store(error, folder);
    let id = latest(storage).map_err(failed)?.ok_or(Code::NoSuchGame)?;
    let game = Stored::decode(storage.game(&id).map_err(failed)?.ok_or(Code::NoSuchGame)?)?;
    Ok(record::record(&game.facts(game.dates.last_act)).to_string())
}
