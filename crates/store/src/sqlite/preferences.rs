//! The table of preferences. Callers hold a transaction.

use rusqlite::{Connection, OptionalExtension};

use crate::{
    StoreError,
    staging::{self, FLOOR},
};

pub(super) fn get(db: &Connection, key: &str) -> Result<Option<Vec<u8>>, StoreError> {
    let mut query = db.prepare_cached("SELECT value FROM preferences WHERE key = ?")?;
    Ok(query.query_row([key], |row| row.get(0)).optional()?)
}

pub(super) fn set(db: &Connection, key: &str, value: &[u8]) -> Result<(), StoreError> {
    db.prepare_cached("REPLACE INTO preferences VALUES (?, ?)")?.execute((key, value))?;
    Ok(())
}

/// The games whose order is below it are staged.
pub(super) fn floor(db: &Connection) -> Result<i64, StoreError> {
    Ok(staging::read_floor(get(db, FLOOR)?.as_deref()))
}

pub(super) fn remove_floor(db: &Connection) -> Result<(), StoreError> {
    db.execute("DELETE FROM preferences WHERE key = ?", [FLOOR])?;
    Ok(())
}
