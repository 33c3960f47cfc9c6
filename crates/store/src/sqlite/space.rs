//! Keeping the files small.

use std::time::Duration;

use rusqlite::Connection;

use crate::StoreError;

pub(super) fn fold_log(db: &Connection) -> Result<(), StoreError> {
    // With a reader in the way, this folds what it can and reports the rest in its row, not as an error.
    db.busy_timeout(Duration::ZERO)?;
    let folded = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
    db.busy_timeout(Duration::from_secs(5))?;
    Ok(folded?)
}

pub(super) fn shrink(db: &Connection) -> Result<(), StoreError> {
    let (free, all): (i64, i64) = db.query_row(
        "SELECT freelist_count, page_count FROM pragma_freelist_count, pragma_page_count",
        [],
        |row| row.try_into(),
    )?;
    if free >= 256 && free * 4 >= all {
        db.execute_batch("VACUUM")?;
        fold_log(db)?;
    }
    Ok(())
}
