//! An open database: how it is opened, checked, and kept small.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use super::{lock, raw::Wal, schema};
use crate::StoreError;

const WAIT_FOR_LOCK: Duration = Duration::from_secs(5);
/// A larger database would hold up the launch if all of it were checked.
const MOST_PAGES_TO_CHECK: i64 = 512;
const FEWEST_PAGES_TO_GIVE_BACK: i64 = 256;

pub(super) struct Database {
    pub connection: Connection,
    /// Closed after the connection, since closing a file drops all of the process's locks on it.
    log_index: Option<File>,
}

impl Database {
    /// A damaged or newer database is left as it was.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        check_header(path)?;
        check_log(path)?;
        let mut connection = Connection::open(path)?;
        fold_on_close(&connection, false)?;
        connection.busy_timeout(WAIT_FOR_LOCK)?;
        connection.set_prepared_statement_cache_capacity(32);
        let version = schema::version(&connection)?;
        check_integrity(&connection)?;
        // Entries are written before their game's row, whose checksum covers them.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = OFF",
        )?;
        schema::migrate(&mut connection, version)?;
        schema::add_date_index(&connection);
        // The first read in WAL mode makes the index.
        count_pages(&connection)?;
        let log_index = File::options().write(true).open(path.with_extension("db-shm"))?;
        fold_on_close(&connection, true)?;
        Ok(Self { connection, log_index: Some(log_index) })
    }

    /// `None` if the database has no tables yet.
    pub fn open_to_read(path: &Path) -> Result<Option<Self>, StoreError> {
        check_header(path)?;
        // A process that is playing has checked the log, and may be changing it. It may also just have stopped.
        if check_log(path).is_err() && !lock::is_held(&path.with_file_name(lock::FILE))? {
            check_log(path)?;
        }
        let mut connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        if let Err(StoreError::Unwritable(reason)) = count_pages(&connection) {
            // A process that is playing has both files, and then it would not be safe to do without locks.
            if path.with_extension("db-wal").try_exists()? && path.with_extension("db-shm").try_exists()? {
                return Err(StoreError::Unwritable(reason));
            }
            connection = open_without_making_files(path)?;
        }
        let version = schema::version(&connection)?;
        check_integrity(&connection)?;
        schema::adapt_for_reading(&connection, version)?;
        Ok((version > 0).then_some(Self { connection, log_index: None }))
    }

    pub fn close_untouched(self) -> Result<(), StoreError> {
        fold_on_close(&self.connection, false)
    }

    pub fn checkpoint(&mut self) -> Result<(), StoreError> {
        // With a reader in the way, a checkpoint folds what it can, and does not fail.
        self.connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?;
        // After a power cut, an old index beside an empty log would look like a log that was lost.
        if let Some(index) = &self.log_index {
            index.sync_data()?;
        }
        self.connection.busy_timeout(Duration::ZERO)?;
        let emptied = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
        self.connection.busy_timeout(WAIT_FOR_LOCK)?;
        Ok(emptied?)
    }

    pub fn shrink(&mut self) -> Result<(), StoreError> {
        let free: i64 = self.connection.query_row("PRAGMA freelist_count", [], |row| row.get(0))?;
        if free >= FEWEST_PAGES_TO_GIVE_BACK && free * 8 >= count_pages(&self.connection)? {
            self.connection.execute_batch("VACUUM")?;
            self.checkpoint()?;
        }
        Ok(())
    }
}

/// SQLite would take an emptied file for a new one, and delete its log. It would take a wrong write
/// version for a reason never to write again.
fn check_header(path: &Path) -> Result<(), StoreError> {
    let mut header = Vec::new();
    File::open(path)?.take(100).read_to_end(&mut header)?;
    if header.len() < 100 || header[18] > 2 {
        return Err(StoreError::Damaged);
    }
    Ok(())
}

fn check_log(path: &Path) -> Result<(), StoreError> {
    if Wal::read(path)?.is_damaged() {
        return Err(StoreError::Damaged);
    }
    Ok(())
}

/// Finds what no checksum covers, such as a game that has dropped out of an index.
fn check_integrity(db: &Connection) -> Result<(), StoreError> {
    if count_pages(db)? > MOST_PAGES_TO_CHECK {
        return Ok(());
    }
    let verdict: String = db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        tracing::warn!(verdict, "the database is damaged");
        return Err(StoreError::Damaged);
    }
    Ok(())
}

fn count_pages(db: &Connection) -> Result<i64, StoreError> {
    Ok(db.query_row("PRAGMA page_count", [], |row| row.get(0))?)
}

fn fold_on_close(db: &Connection, fold: bool) -> Result<(), StoreError> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !fold)?;
    Ok(())
}

/// Even to read, SQLite makes the log and its index if they are missing, which a read-only folder refuses.
fn open_without_making_files(path: &Path) -> Result<Connection, StoreError> {
    let path = fs::canonicalize(path)?;
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let options = if path.with_extension("db-wal").try_exists()? { "vfs=unix-none" } else { "immutable=1" };
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(format!("file:{escaped}?{options}"), flags)?;
    fold_on_close(&db, false)?;
    // This keeps the log's index in memory.
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(db)
}
