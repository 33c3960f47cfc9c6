//! Storage in a folder, with SQLite.

mod damage;
mod error;
mod games;
mod key;
mod lists;
mod schema;
mod space;
mod stored;

use std::{
    collections::BTreeSet,
    fs::{self, File},
    path::{Path, PathBuf},
};

use rusqlite::{Connection, OptionalExtension};

use crate::{GameRow, GameWrite, Listed, Query, Rescue, SavedGame, Storage, StoreError, Tally};
pub use key::device_seed;
use stored::StoredRow;

pub const DATABASE_FILE: &str = "games.db";

pub struct Store {
    /// `None` between finding the file damaged and replacing it.
    connection: Option<Connection>,
    path: PathBuf,
    key_folder: PathBuf,
    /// Held for as long as this process may write. The system drops it however the process ends.
    lock: Option<File>,
    rescue: Option<Rescue>,
}

impl Store {
    /// Opens the folder for playing, which one process may do at a time.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        fs::create_dir_all(folder)?;
        let lock = File::options().create(true).append(true).open(folder.join("lock"))?;
        // std's own `try_lock` is unsupported on Android.
        fs4::FileExt::try_lock(&lock).map_err(|error| match error {
            fs4::TryLockError::WouldBlock => StoreError::InUse,
            fs4::TryLockError::Error(error) => error.into(),
        })?;
        let (path, key_folder) = (folder.join(DATABASE_FILE), folder.to_owned());
        let mut store = Self { connection: None, path, key_folder, lock: Some(lock), rescue: None };
        store.run(|_| Ok(()))?;
        Ok(store)
    }

    /// Opens the folder only to read, beside a process that may be playing. `None` if nothing is saved.
    pub fn open_to_read(folder: &Path) -> Result<Option<Self>, StoreError> {
        let (path, key_folder) = (folder.join(DATABASE_FILE), folder.to_owned());
        let connection = if path.try_exists()? { schema::open_to_read(&path)? } else { None };
        Ok(connection.map(|db| Self { connection: Some(db), path, key_folder, lock: None, rescue: None }))
    }

    /// Keeps the device's key in `folder` rather than beside the games.
    pub fn with_key_folder(mut self, folder: PathBuf) -> Self {
        self.key_folder = folder;
        self
    }

    /// Runs `work`. If it meets damage, runs it again on a new database with all that could be rescued.
    fn run<T>(&mut self, work: impl Fn(&mut Connection) -> Result<T, StoreError>) -> Result<T, StoreError> {
        match self.connect().and_then(&work) {
            Err(StoreError::Damaged) if self.lock.is_some() => {
                let kept = damage::keep_aside(self.connection.take(), &self.path)?;
                let db = self.connect()?;
                damage::rescue(&kept, db)?;
                let saved = db.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?;
                self.rescue = Some(Rescue { kept, saved, lost: 0, maybe_more: true });
                work(self.connect()?)
            }
            outcome => outcome,
        }
    }

    fn transact<T>(&mut self, work: impl Fn(&Connection) -> Result<T, StoreError>) -> Result<T, StoreError> {
        self.run(|db| {
            let transaction = db.transaction()?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
    }

    fn connect(&mut self) -> Result<&mut Connection, StoreError> {
        let connection = self.connection.take().map_or_else(|| schema::open(&self.path), Ok)?;
        Ok(self.connection.insert(connection))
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
        self.run(|db| Ok(StoredRow::load(db, id)?.map(|stored| stored.row)))
    }

    fn delete(&mut self, id: &str) -> Result<(), StoreError> {
        self.transact(|db| games::delete(db, id))
    }

    fn restore(&mut self, game: &SavedGame) -> Result<(), StoreError> {
        self.transact(|db| games::restore(db, game))
    }

    fn list(&mut self, query: &Query) -> Result<Vec<Listed>, StoreError> {
        self.transact(|db| lists::list(db, query))
    }

    fn labels(&mut self) -> Result<BTreeSet<String>, StoreError> {
        self.run(|db| lists::labels(db))
    }

    fn tallies(&mut self, limit: u32) -> Result<Vec<Tally>, StoreError> {
        self.run(|db| lists::tallies(db, limit))
    }

    fn preference(&mut self, key: &str) -> Result<Option<Vec<u8>>, StoreError> {
        let query = "SELECT value FROM preferences WHERE key = ?";
        self.run(|db| Ok(db.query_row(query, [key], |row| row.get(0)).optional()?))
    }

    fn set_preference(&mut self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        self.run(|db| Ok(db.execute("REPLACE INTO preferences VALUES (?, ?)", (key, value))?))?;
        Ok(())
    }

    fn device_seed(&mut self, fresh: [u8; 32]) -> Result<[u8; 32], StoreError> {
        device_seed(&self.key_folder, fresh)
    }

    fn fold_log(&mut self) -> Result<(), StoreError> {
        self.run(|db| space::fold_log(db))
    }

    fn shrink(&mut self) -> Result<(), StoreError> {
        self.run(|db| space::shrink(db))
    }

    fn take_rescue(&mut self) -> Option<Rescue> {
        self.rescue.take()
    }
}
