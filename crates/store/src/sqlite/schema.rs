//! The tables, and bringing them to the current version.

use rusqlite::{Connection, ErrorCode};

use super::raw::u32_at;
use crate::StoreError;

/// Step N turns version N − 1 into version N. A released step never changes.
const MIGRATIONS: &[&str] = &[include_str!("../../migrations/1.sql"), include_str!("../../migrations/2.sql")];
/// Temporary views hide the tables of the same names, so version 1 reads as version 2 and is not changed.
const VERSION_1_VIEWS: &str = "
    PRAGMA temp_store = MEMORY;
    CREATE TEMP VIEW games AS
        SELECT *, 0 AS unseen, '' AS labels, NULL AS length, NULL AS log_sum, NULL AS row_sum FROM main.games;
    CREATE TEMP VIEW entries AS SELECT *, NULL AS log_sum FROM main.entries";
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"uttt");

/// 0 for a database with nothing in it. Fails unless the tables are those of the version.
pub(super) fn version(db: &Connection) -> Result<usize, StoreError> {
    let (application, version): (u32, u32) = db
        .query_row("SELECT * FROM pragma_application_id, pragma_user_version", [], |row| row.try_into())
        .map_err(damage_if_refused)?;
    refuse_newer(application, version)?;
    let mut model = Connection::open_in_memory()?;
    apply(&mut model, 0, MIGRATIONS.get(..version as usize).ok_or(StoreError::Damaged)?)?;
    let found = definitions(db)?;
    let expected = definitions(&model)?;
    let is_sound = match version {
        0 => application == 0 && found.is_empty(),
        _ => application == APPLICATION_ID && expected.iter().all(|definition| found.contains(definition)),
    };
    if is_sound { Ok(version as usize) } else { Err(StoreError::Damaged) }
}

/// The same refusal, from the first page of a file that SQLite may be unable to open.
pub(super) fn refuse_newer_header(page: &[u8]) -> Result<(), StoreError> {
    match (page.starts_with(b"SQLite format 3\0"), u32_at(page, 68), u32_at(page, 60)) {
        (true, Some(application), Some(version @ ..=0x7fff_ffff)) => refuse_newer(application, version),
        _ => Ok(()),
    }
}

pub(super) fn migrate(db: &mut Connection, from: usize) -> Result<(), StoreError> {
    apply(db, from, MIGRATIONS)
}

/// It is no migration, so that release 2 still opens the database. Without it, lists by date are only slower.
pub(super) fn add_date_index(db: &Connection) {
    if let Err(error) =
        db.execute_batch("CREATE INDEX IF NOT EXISTS games_by_date ON games (status, updated, played)")
    {
        tracing::warn!(%error, "the index by date is left for another launch");
    }
}

/// Makes the tables of an older version read as the current ones.
pub(super) fn adapt_for_reading(db: &Connection, version: usize) -> Result<(), StoreError> {
    if version == 1 {
        db.execute_batch(VERSION_1_VIEWS)?;
    }
    Ok(())
}

fn refuse_newer(application: u32, version: u32) -> Result<(), StoreError> {
    if application == APPLICATION_ID && version as usize > MIGRATIONS.len() {
        return Err(StoreError::Newer(version));
    }
    Ok(())
}

fn apply(db: &mut Connection, from: usize, migrations: &[&str]) -> Result<(), StoreError> {
    if from < migrations.len() {
        let upgrade = db.transaction()?;
        migrations[from..]
            .iter()
            .try_for_each(|step| upgrade.execute_batch(step))
            .map_err(damage_if_refused)?;
        upgrade.pragma_update(None, "application_id", APPLICATION_ID)?;
        upgrade.pragma_update(None, "user_version", migrations.len() as u32)?;
        upgrade.commit()?;
    }
    Ok(())
}

/// Each index and each column. A table's own text is not compared, since it depends on how the table grew.
fn definitions(db: &Connection) -> Result<Vec<String>, StoreError> {
    let query = "SELECT concat(name, sql) FROM sqlite_schema WHERE type = 'index'
                 UNION ALL
                 SELECT concat_ws(' ', t.name, c.cid, c.name, c.type, c.pk)
                 FROM sqlite_schema AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'";
    let mut query = db.prepare(query).map_err(damage_if_refused)?;
    let found = query.query_map([], |row| Ok(row.get::<_, String>(0)?.split_whitespace().collect()))?;
    found.collect::<Result<_, _>>().map_err(damage_if_refused)
}

/// An impossible header, or a row that breaks its table's rules, gives only a generic error.
fn damage_if_refused(error: rusqlite::Error) -> StoreError {
    match error.sqlite_error_code() {
        Some(ErrorCode::Unknown | ErrorCode::ConstraintViolation) => StoreError::Damaged,
        _ => error.into(),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn open_with(path: &Path, migrations: &[&str]) -> Result<Connection, StoreError> {
        let mut db = Connection::open(path)?;
        let found = version(&db)?;
        apply(&mut db, found, migrations)?;
        Ok(db)
    }

    #[test]
    fn migrations_keep_the_data_and_apply_wholly_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.db");
        open_with(&path, MIGRATIONS)
            .unwrap()
            .execute("INSERT INTO preferences VALUES ('kept', x'01')", [])
            .unwrap();
        let add_column = "ALTER TABLE preferences ADD COLUMN added INTEGER DEFAULT 7";

        assert!(open_with(&path, &[MIGRATIONS, &[add_column, "not SQL"]].concat()).is_err());
        assert!(open_with(&path, MIGRATIONS).unwrap().prepare("SELECT added FROM preferences").is_err());

        let db = open_with(&path, &[MIGRATIONS, &[add_column]].concat()).unwrap();
        let row = db.query_row("SELECT key, added FROM preferences", [], |row| row.try_into());
        assert_eq!(row, Ok(("kept".to_owned(), 7)));
    }
}
