//! Reading and writing one game. Callers hold a transaction.

use rusqlite::{Connection, OptionalExtension};

use super::{
    preferences,
    stored::{LogEnd, StoredEntry, StoredRow},
};
use crate::{
    GameRow, GameWrite, SavedGame, StoreError,
    staging::{self, FLOOR, NO_FLOOR},
};

pub(super) fn row(db: &Connection, id: &str) -> Result<Option<GameRow>, StoreError> {
    let floor = preferences::floor(db)?;
    Ok(StoredRow::load(db, id)?.filter(|stored| stored.order >= floor).map(|stored| stored.row))
}

pub(super) fn read(db: &Connection, id: &str) -> Result<Option<SavedGame>, StoreError> {
    let entries = StoredEntry::load_all(db, id)?;
    let Some(stored) = StoredRow::load(db, id)? else {
        // Entries without a row mean that the row is lost, or the way to it.
        return if entries.is_empty() { Ok(None) } else { Err(StoreError::Damaged) };
    };
    if stored.order < preferences::floor(db)? {
        return Ok(None);
    }
    stored.check(&entries)?;
    let entries = entries.into_iter().map(|entry| entry.body).collect();
    Ok(Some(SavedGame { row: stored.row, entries, order: stored.order }))
}

pub(super) fn write(db: &Connection, writes: &[GameWrite]) -> Result<(), StoreError> {
    let mut last: i64 = db
        .prepare_cached("SELECT max(coalesce((SELECT max(played) FROM games), 0), 0)")?
        .query_row([], |row| row.get(0))?;
    let floor = preferences::floor(db)?;
    for write in writes {
        let mut old = StoredRow::load(db, &write.row.id)?;
        if old.take_if(|old| old.order < floor).is_some() {
            delete(db, &write.row.id)?;
        }
        let order = match &old {
            Some(old) if !write.played => old.order,
            _ => last.checked_add(1).ok_or(StoreError::Damaged)?,
        };
        last = last.max(order);
        put(db, write, old.as_ref(), order)?;
    }
    Ok(())
}

pub(super) fn delete(db: &Connection, id: &str) -> Result<(), StoreError> {
    delete_entries(db, id)?;
    db.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id])?;
    Ok(())
}

pub(super) fn restore(db: &Connection, game: &SavedGame) -> Result<(), StoreError> {
    delete(db, &game.row.id)?;
    if db.prepare_cached("SELECT 1 FROM games WHERE played = ?")?.exists([game.order])? {
        db.execute("UPDATE games SET played = played + 1 WHERE played >= ?", [game.order])?;
    }
    put(db, &game.to_write(), None, game.order)
}

pub(super) fn stage(db: &Connection, games: &[GameWrite]) -> Result<(), StoreError> {
    let mut floor = preferences::floor(db)?;
    if floor == NO_FLOOR {
        floor = staging::floor_below(db.query_row("SELECT min(played) FROM games", [], |row| row.get(0))?);
        preferences::set(db, FLOOR, &floor.to_le_bytes())?;
    }
    let last_staged =
        db.query_row("SELECT max(played) FROM games WHERE played < ?", [floor], |row| row.get(0))?;
    for (game, order) in games.iter().zip(staging::next_order(last_staged, floor)..) {
        if !db.prepare_cached("SELECT 1 FROM games WHERE id = ?")?.exists([&game.row.id])? {
            put(db, game, None, order)?;
        }
    }
    Ok(())
}

pub(super) fn discard_staged(db: &Connection, limit: u32) -> Result<bool, StoreError> {
    let mut staged = db.prepare("SELECT id FROM games WHERE played < ? LIMIT ?")?;
    let ids: Vec<String> =
        staged.query_map((preferences::floor(db)?, limit), |row| row.get(0))?.collect::<Result<_, _>>()?;
    ids.iter().try_for_each(|id| delete(db, id))?;
    Ok(!ids.is_empty())
}

fn put(db: &Connection, write: &GameWrite, old: Option<&StoredRow>, order: i64) -> Result<(), StoreError> {
    let id = &write.row.id;
    let mut end = LogEnd::empty(id);
    let mut stays_damaged = false;
    if let Some(old) = old {
        if write.replaces_entries {
            delete_entries(db, id)?;
        } else {
            end = log_end(db, old)?;
            stays_damaged = !old.is_intact();
        }
    }
    write.check(end.length)?;
    let mut append = db.prepare_cached("INSERT INTO entries VALUES (?, ?, ?, ?)")?;
    for (seq, body) in &write.entries {
        end = end.after(body);
        append.execute((id, seq, body, end.sum))?;
    }
    let mut stored = StoredRow::new(write.row.clone(), order, end);
    // The caller may have read the damaged row and written it back, which must not make it pass.
    if stays_damaged {
        stored.row_sum = None;
    }
    Ok(stored.save(db)?)
}

/// Where the next entry goes.
fn log_end(db: &Connection, old: &StoredRow) -> Result<LogEnd, StoreError> {
    let id = &old.row.id;
    if old.can_catch_up() {
        let mut last =
            db.prepare_cached("SELECT seq, log_sum FROM entries WHERE game = ? ORDER BY seq DESC")?;
        if let Some((length, Some(sum))) = last.query_row([id], |row| row.try_into()).optional()? {
            return Ok(LogEnd { length, sum });
        }
    } else if let (Some(length), Some(sum)) = (old.length, old.log_sum) {
        return Ok(LogEnd { length, sum });
    }
    // Database version 1 kept no sums.
    let entries = StoredEntry::load_all(db, id)?;
    let mut end = entries.iter().fold(LogEnd::empty(id), |end, entry| end.after(&entry.body));
    if !old.can_catch_up() {
        end.length = old.length.unwrap_or(end.length);
    }
    Ok(end)
}

pub(super) fn delete_entries(db: &Connection, id: &str) -> rusqlite::Result<usize> {
    db.prepare_cached("DELETE FROM entries WHERE game = ?")?.execute([id])
}
