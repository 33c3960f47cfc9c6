//! Storage in a folder, with SQLite.

mod database;
mod error;
mod files;
mod games;
mod key;
mod lists;
mod lock;
mod log_lengths;
mod notice;
mod preferences;
mod raw;
mod salvage;
mod schema;
mod stored;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use rusqlite::Connection;

use crate::{
    Commit, GameRow, GameWrite, Listed, Query, Rescue, SavedGame, Seeds, Storage, StoreError, Tally,
};
use database::Database;
use files::Files;
pub use key::device_seed;
use lock::Lock;
use notice::Notice;

pub const DATABASE_FILE: &str = "games.db";

pub struct Store {
    /// `None` between finding the file damaged and replacing it.
    database: Option<Database>,
    files: Files,
    key_folder: PathBuf,
    notice: NoticeState,
    /// Held for as long as this process may write. The system drops it however the process ends.
    lock: Option<Lock>,
}

/// How far the news of a rescue has got.
enum NoticeState {
    Nothing,
    Due(Notice),
    /// It stays in the database until the log is folded, in case a kill comes before the player sees it.
    Taken,
}

impl Store {
    /// Opens the folder for playing, which one process may do at a time.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        fs::create_dir_all(folder)?;
        let lock = lock::take(&folder.join(lock::FILE))?;
        let mut store = Self::new(folder, None, Some(lock));
        store.run(|_| Ok(()))?;
        Ok(store)
    }

    /// Opens the folder only to read, beside another process that may be playing. The folder may be
    /// read-only. `None` if nothing is saved.
    pub fn open_to_read(folder: &Path) -> Result<Option<Self>, StoreError> {
        let Some(path) = Files::new(folder).readable()? else { return Ok(None) };
        Ok(Database::open_to_read(&path)?.map(|database| Self::new(folder, Some(database), None)))
    }

    /// Keeps the device's key in `folder` rather than beside the games.
    pub fn with_key_folder(mut self, folder: PathBuf) -> Self {
        self.key_folder = folder;
        self
    }

    fn new(folder: &Path, database: Option<Database>, lock: Option<Lock>) -> Self {
        Self {
            database,
            files: Files::new(folder),
            key_folder: folder.to_owned(),
            notice: NoticeState::Nothing,
            lock,
        }
    }

    /// Runs `work`. If it meets damage, runs it again on a new database with all that could be rescued.
    fn run<T>(&mut self, work: impl Fn(&mut Database) -> Result<T, StoreError>) -> Result<T, StoreError> {
        match self.connect().and_then(&work) {
            Err(StoreError::Damaged) if self.lock.is_some() => {
                if let Some(database) = self.database.take() {
                    database.close_untouched()?;
                }
                self.files.rescue()?;
                work(self.connect()?)
            }
            outcome => outcome,
        }
    }

    fn connect(&mut self) -> Result<&mut Database, StoreError> {
        if let Some(database) = self.database.take() {
            return Ok(self.database.insert(database));
        }
        let database = self.database.insert(Database::open(&self.files.prepare()?)?);
        self.notice = Notice::load(&database.connection)?.map_or(NoticeState::Nothing, NoticeState::Due);
        Ok(database)
    }

    fn transact<T>(&mut self, work: impl Fn(&Connection) -> Result<T, StoreError>) -> Result<T, StoreError> {
        self.run(|database| {
            let transaction = database.connection.transaction()?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
    }

    fn forget_taken_notice(&mut self) {
        if let (NoticeState::Taken, Some(database)) = (&self.notice, &self.database) {
            match Notice::clear(&database.connection) {
                Ok(()) => self.notice = NoticeState::Nothing,
                Err(error) => tracing::warn!(%error, "the notice of a rescue will be given again"),
            }
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.forget_taken_notice();
    }
}

impl Storage for Store {
    fn write(&mut self, writes: &[GameWrite]) -> Result<(), StoreError> {
        self.transact(|db| games::write(db, writes))
    }

    fn game(&mut self, id: &str) -> Result<Option<SavedGame>, StoreError> {
        self.transact(|db| games::read(db, id))
    }

    fn row(&mut self, id: &str) -> Result<Option<GameRow>, StoreError> {
        self.transact(|db| games::row(db, id))
    }

    fn delete(&mut self, id: &str) -> Result<(), StoreError> {
        self.transact(|db| games::delete(db, id))
    }

    fn restore(&mut self, game: &SavedGame) -> Result<(), StoreError> {
        self.transact(|db| games::restore(db, game))
    }

    fn stage(&mut self, games: &[GameWrite]) -> Result<(), StoreError> {
        self.transact(|db| games::stage(db, games))
    }

    fn commit_staged(&mut self, commit: &Commit) -> Result<(), StoreError> {
        self.transact(|db| {
            games::write(db, &commit.writes)?;
            commit.preferences.iter().try_for_each(|(key, value)| preferences::set(db, key, value))?;
            preferences::remove_floor(db)
        })
    }

    fn discard_staged(&mut self, limit: u32) -> Result<bool, StoreError> {
        self.transact(|db| games::discard_staged(db, limit))
    }

    fn list(&mut self, query: &Query) -> Result<Vec<Listed>, StoreError> {
        self.transact(|db| lists::list(db, query))
    }

    fn labels(&mut self) -> Result<BTreeSet<String>, StoreError> {
        self.transact(lists::labels)
    }

    fn tallies(&mut self, limit: u32) -> Result<Vec<Tally>, StoreError> {
        self.transact(|db| lists::tallies(db, limit))
    }

    fn preference(&mut self, key: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.transact(|db| preferences::get(db, key))
    }

    fn set_preference(&mut self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        self.transact(|db| preferences::set(db, key, value))
    }

    fn device_seed(&mut self, fresh: [u8; 32]) -> Result<[u8; 32], StoreError> {
        device_seed(&self.key_folder, fresh)
    }

    fn seeds(&mut self) -> Result<Seeds, StoreError> {
        key::seeds(&self.key_folder)
    }

    fn set_restored_seeds(&mut self, seeds: &[[u8; 32]]) -> Result<(), StoreError> {
        key::set_restored_seeds(&self.key_folder, seeds)
    }

    fn checkpoint(&mut self) -> Result<(), StoreError> {
        self.forget_taken_notice();
        self.run(Database::checkpoint)
    }

    fn shrink(&mut self) -> Result<(), StoreError> {
        self.run(Database::shrink)
    }

    fn take_rescue(&mut self) -> Option<Rescue> {
        let NoticeState::Due(Notice { number, saved, lost, maybe_more }) = self.notice else { return None };
        self.notice = NoticeState::Taken;
        Some(Rescue { kept: self.files.kept(number), saved, lost, maybe_more })
    }
}
