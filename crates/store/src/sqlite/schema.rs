//! Opening a database and bringing it to the current version.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use crate::StoreError;

/// Step N turns version N − 1 into version N. A released step never changes.
const MIGRATIONS: &[&str] = &[include_str!("../../migrations/1.sql"), include_str!("../../migrations/2.sql")];
/// Temporary views hide the tables of the same names, so version 1 reads as version 2 and is not changed.
const VERSION_1_VIEWS: &str = "
    PRAGMA temp_store = MEMORY;
    CREATE TEMP VIEW games AS
        SELECT *, 0 AS unseen, '' AS labels, NULL AS length, NULL AS log_sum, NULL AS row_sum FROM main.games;
    CREATE TEMP VIEW entries AS SELECT *, NULL AS log_sum FROM main.entries";
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"uttt");

pub(crate) fn open(path: &Path) -> Result<Connection, StoreError> {
    open_with(path, MIGRATIONS)
}

pub(crate) fn open_to_read(path: &Path) -> Result<Option<Connection>, StoreError> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    match version(&db, MIGRATIONS)? {
        0 => return Ok(None),
        1 => db.execute_batch(VERSION_1_VIEWS)?,
        _ => {}
    }
    Ok(Some(db))
}

/// Whether closing `db` leaves the file as it is, rather than folding the write-ahead log into it.
pub(crate) fn leave_untouched(db: &Connection, untouched: bool) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, untouched).map(drop)
}

fn open_with(path: &Path, migrations: &[&str]) -> Result<Connection, StoreError> {
    let mut db = Connection::open(path)?;
    leave_untouched(&db, true)?;
    let found = version(&db, migrations)?;
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = OFF")?;
    if found < migrations.len() {
        let upgrade = db.transaction()?;
        migrations[found..].iter().try_for_each(|step| upgrade.execute_batch(step))?;
        upgrade.pragma_update(None, "application_id", APPLICATION_ID)?;
        upgrade.pragma_update(None, "user_version", migrations.len() as u32)?;
        upgrade.commit()?;
    }
    leave_untouched(&db, false)?;
    Ok(db)
}

fn version(db: &Connection, migrations: &[&str]) -> Result<usize, StoreError> {
    let (application, version, tables): (i32, u32, u32) = db
        .query_row(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
             FROM pragma_application_id, pragma_user_version",
            [],
            |row| row.try_into(),
        )
        // A header with an impossible format number gives only a generic error.
        .map_err(|error| match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::Unknown) => StoreError::Damaged,
            _ => error.into(),
        })?;
    match (application, version, tables) {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, 1.., _) if version as usize > migrations.len() => Err(StoreError::Newer(version)),
        (APPLICATION_ID, 1.., _) => Ok(version as usize),
        _ => Err(StoreError::Damaged),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn migrations_keep_the_data_and_apply_wholly_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.db");
        open(&path).unwrap().execute("INSERT INTO preferences VALUES ('kept', x'01')", []).unwrap();
        let add_column = "ALTER TABLE preferences ADD COLUMN added INTEGER DEFAULT 7";

        assert!(open_with(&path, &[MIGRATIONS, &[add_column, "not SQL"]].concat()).is_err());
        assert!(open(&path).unwrap().prepare("SELECT added FROM preferences").is_err());

        let db = open_with(&path, &[MIGRATIONS, &[add_column]].concat()).unwrap();
        let row = db.query_row("SELECT key, added FROM preferences", [], |row| row.try_into());
        assert_eq!(row, Ok(("kept".to_owned(), 7)));
    }
}
