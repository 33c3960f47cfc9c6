//! Saved games in SQLite. Headers and entries are bytes here: this crate knows nothing of the game.
//!
//! This crate is internal: its items may change in any release.

mod damage;
mod error;
mod games;
mod key;
mod lists;
mod schema;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use rusqlite::{Connection, OptionalExtension};

pub use error::StoreError;
pub use games::{GameRow, GameWrite, SavedGame, Status};
pub use key::device_seed;
pub use lists::Tally;

pub const DATABASE_FILE: &str = "games.db";

pub struct Store {
    /// `None` between finding the file damaged and replacing it.
    connection: Option<Connection>,
    path: PathBuf,
    /// Held for as long as this process may write. The system drops it however the process ends.
    lock: Option<File>,
    kept_aside: Option<PathBuf>,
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
        let mut store =
            Self { connection: None, path: folder.join(DATABASE_FILE), lock: Some(lock), kept_aside: None };
        store.run(|_| Ok(()))?;
        Ok(store)
    }

    /// Opens the folder only to read, beside a process that may be playing. `None` if nothing is saved.
    pub fn open_to_read(folder: &Path) -> Result<Option<Self>, StoreError> {
        let path = folder.join(DATABASE_FILE);
        let connection = if path.try_exists()? { schema::open_to_read(&path)? } else { None };
        Ok(connection.map(|connection| Self {
            connection: Some(connection),
            path,
            lock: None,
            kept_aside: None,
        }))
    }

    /// Where a damaged database was moved to, once, after that has happened.
    pub fn take_kept_aside(&mut self) -> Option<PathBuf> {
        self.kept_aside.take()
    }

    pub fn preference(&mut self, key: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.run(|db| {
            db.query_row("SELECT value FROM preferences WHERE key = ?", [key], |row| row.get(0)).optional()
        })
    }

    pub fn set_preference(&mut self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        self.run(|db| db.execute("REPLACE INTO preferences VALUES (?, ?)", (key, value)).map(drop))
    }

    /// Runs `work`. If it meets damage, runs it again on a new database with all that could be rescued.
    fn run<T>(&mut self, work: impl Fn(&mut Connection) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        match self.connect().and_then(|db| Ok(work(db)?)) {
            Err(StoreError::Damaged) if self.lock.is_some() => {
                let kept = damage::keep_aside(self.connection.take(), &self.path)?;
                self.kept_aside = Some(kept.clone());
                let db = self.connect()?;
                damage::rescue(&kept, db)?;
                Ok(work(db)?)
            }
            outcome => outcome,
        }
    }

    fn connect(&mut self) -> Result<&mut Connection, StoreError> {
        let connection = self.connection.take().map_or_else(|| schema::open(&self.path), Ok)?;
        Ok(self.connection.insert(connection))
    }
}
