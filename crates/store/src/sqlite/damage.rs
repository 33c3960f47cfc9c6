//! A damaged database is moved aside whole, and what can still be read is copied out of it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, OpenFlags, params_from_iter, types::Value};

use super::schema;
use crate::StoreError;

pub(crate) fn keep_aside(open: Option<Connection>, path: &Path) -> Result<PathBuf, StoreError> {
    if let Some(db) = open {
        schema::leave_untouched(&db, true)?;
    }
    let numbered = |number: u32| path.with_file_name(format!("damaged-{number}.db"));
    let kept = (1..).map(numbered).find(|name| !name.exists()).ok_or(StoreError::Damaged)?;
    // The log goes first: left behind by a crash, it would be replayed into the new database.
    for suffix in ["db-wal", "db-shm", "db"] {
        match fs::rename(path.with_extension(suffix), kept.with_extension(suffix)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
    }
    Ok(kept)
}

pub(crate) fn rescue(damaged: &Path, into: &mut Connection) -> rusqlite::Result<()> {
    let Ok(from) = Connection::open_with_flags(damaged, OpenFlags::SQLITE_OPEN_READ_ONLY) else {
        return Ok(());
    };
    // This makes SQLite read on in a file that is shorter than its header says.
    from.pragma_update(None, "writable_schema", true).ok();
    let into = into.transaction()?;
    // Each query fails on reaching damage, so tables are read from both ends, and logs one by one.
    for order in ["ASC", "DESC"] {
        for table in ["preferences", "games"] {
            copy_rows(&from, &format!("SELECT * FROM {table} ORDER BY rowid {order}"), &[], &into, table)
                .ok();
        }
    }
    let ids: Vec<String> =
        into.prepare("SELECT id FROM games")?.query_map([], |row| row.get(0))?.flatten().collect();
    for id in &ids {
        let log =
            copy_rows(&from, "SELECT * FROM entries WHERE game = ? ORDER BY seq", &[id], &into, "entries");
        // Part of a log would look like a game that had lost its last moves.
        if log.is_err() {
            into.execute("DELETE FROM entries WHERE game = ?", [id])?;
            into.execute("DELETE FROM games WHERE id = ?", [id])?;
        }
    }
    into.commit()
}

fn copy_rows(
    from: &Connection,
    query: &str,
    values: &[&str],
    into: &Connection,
    table: &str,
) -> rusqlite::Result<()> {
    let mut query = from.prepare(query)?;
    let columns = query.column_count();
    let mut insert =
        into.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({})", vec!["?"; columns].join(",")))?;
    let mut rows = query.query(params_from_iter(values))?;
    while let Some(row) = rows.next()? {
        let values = (0..columns).map(|column| row.get(column)).collect::<Result<Vec<Value>, _>>()?;
        insert.execute(params_from_iter(values))?;
    }
    Ok(())
}
