//! What the player has yet to be told of a rescue. It is committed with the rescued games.

use rusqlite::{Connection, OptionalExtension, Row};

use crate::StoreError;

/// A [`crate::Rescue`] with the number of the kept file for its path, since a folder can move.
#[derive(Clone, Copy, Default)]
pub(super) struct Notice {
    pub number: u32,
    pub saved: u32,
    pub lost: u32,
    pub maybe_more: bool,
}

impl Notice {
    pub fn load(db: &Connection) -> Result<Option<Self>, StoreError> {
        let notice = |row: &Row<'_>| {
            let (number, saved, lost, maybe_more) = row.try_into()?;
            Ok(Self { number, saved, lost, maybe_more })
        };
        Ok(db.query_row("SELECT number, saved, lost, maybe_more FROM rescue", [], notice).optional()?)
    }

    pub fn save(self, db: &Connection) -> Result<(), StoreError> {
        db.execute(
            "INSERT INTO rescue VALUES (?, ?, ?, ?)",
            (self.number, self.saved, self.lost, self.maybe_more),
        )?;
        Ok(())
    }

    pub fn clear(db: &Connection) -> Result<(), StoreError> {
        Ok(db.execute_batch("DELETE FROM rescue")?)
    }
}
