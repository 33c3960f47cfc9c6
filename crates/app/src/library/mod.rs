//! The saved games as a whole: lists, results, import, export and deleting.

mod duplicates;
mod export;
pub(crate) mod handlers;
mod import;
pub(crate) mod lists;
mod reading;
mod repacking;
pub(crate) mod results;
mod trash;

use std::{path::Path, time::Duration};
use uttt_rules::Record;

use uttt_api::{Code, GameId, ListFilter, Problem};
use uttt_store::Storage;

use self::{export::ExportAll, import::Import, lists::Lists, repacking::Repacking, trash::Trash};
use crate::{
    device::Device,
    driver::{Io, TimeZone},
    games::Games,
    problems,
    saved::{StoredGame, labels, queries, record},
};

#[derive(Default)]
pub(crate) struct Library {
    pub lists: Lists,
    pub import: Import,
    pub export_all: ExportAll,
    trash: Trash,
    repacking: Repacking,
    /// Of the games that the list last asked for someone's wins or losses in.
    relabelling: Option<Repacking>,
}

impl Library {
    pub fn deadline(&self) -> Option<Duration> {
        let deadlines = [
            self.lists.deadline(),
            self.import.deadline(),
            self.export_all.deadline(),
            self.repacking.deadline(),
            self.relabelling.as_ref().and_then(Repacking::deadline),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// A backup has brought games, which may be from a database of version 1.
    pub fn on_restored(&mut self) {
        self.lists.on_all_changed();
        self.repacking = Repacking::default();
    }

    pub fn show_list(&mut self, filter: &ListFilter) {
        if labels::personal_in(filter).is_some() {
            self.relabelling = filter.opponent.as_ref().map(Repacking::of_games_with);
        }
        self.lists.show(filter.clone());
    }

    pub fn tick(&mut self, games: &mut Games, device: &mut Device, io: &mut Io) {
        let mut written = self.repacking.step(games, io);
        if let Some(relabelling) = &mut self.relabelling {
            written.append(&mut relabelling.step(games, io));
        }
        for row in written {
            self.lists.on_changed(&row.id);
            games.load_if_waiting(&row, device, io);
        }
    }
}

/// The latest game whose id starts with `start`.
pub fn game_by_start(storage: &mut dyn Storage, folder: &Path, start: &str) -> Result<GameId, Problem> {
    let all = queries::latest_ids(storage, u32::MAX).map_err(|error| problems::of_store(error, folder))?;
    Ok(all.into_iter().find(|id| id.starts_with(start)).ok_or(Code::NoSuchGame)?)
}

/// The latest game's record, from storage that another process may be playing from.
pub fn export(storage: &mut dyn Storage, folder: &Path, time_zone: TimeZone) -> Result<Record, Problem> {
    let failed = |error| problems::of_store(error, folder);
    let id = queries::latest(storage).map_err(failed)?.ok_or(Code::NoSuchGame)?;
    let game = StoredGame::decode(storage.game(&id).map_err(failed)?.ok_or(Code::NoSuchGame)?)?;
    Ok(record::of_game(&game.facts(game.timestamps.last_act), time_zone))
}
