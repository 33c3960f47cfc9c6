use rusqlite::{OptionalExtension, Transaction, named_params};
use strum::{EnumString, IntoStaticStr};

use crate::{Store, StoreError};

/// The names are stored, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    /// Hosted, and nobody has joined.
    Lobby,
    Unfinished,
    /// Over for this device, but a peer has yet to hear so.
    Settling,
    Finished,
    Abandoned,
    /// Seen as a spectator.
    Watched,
}

/// What is kept of a game besides its entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRow {
    pub id: String,
    pub network: bool,
    pub status: Status,
    pub header: Vec<u8>,
    pub pending: Option<Vec<u8>>,
    pub notes: Vec<u8>,
    /// Of a finished game against one opponent: who, and 2 for a win, 1 for a draw or 0.
    pub result: Option<(String, u8)>,
}

#[derive(Clone, Debug)]
pub struct GameWrite {
    pub row: GameRow,
    /// To append, with their numbers.
    pub entries: Vec<(u32, Vec<u8>)>,
    /// Whether this makes it the game played last. A new game always is.
    pub played: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub row: GameRow,
    pub entries: Vec<Vec<u8>>,
    /// Higher for a game played later.
    pub order: i64,
    /// In seconds since 1970.
    pub created: i64,
    pub updated: i64,
}

impl Store {
    /// Makes every write durable, or none.
    pub fn write(&mut self, writes: &[GameWrite]) -> Result<(), StoreError> {
        self.run(|db| {
            let transaction = db.transaction()?;
            writes.iter().try_for_each(|write| put(&transaction, write))?;
            transaction.commit()
        })
    }

    pub fn game(&mut self, id: &str) -> Result<Option<SavedGame>, StoreError> {
        self.run(|db| {
            // One snapshot, in case another process is playing.
            let db = db.transaction()?;
            let mut entries = db.prepare_cached("SELECT body FROM entries WHERE game = ? ORDER BY seq")?;
            let mut game = db.prepare_cached("SELECT * FROM games WHERE id = ?")?;
            game.query_row([id], |row| {
                Ok(SavedGame {
                    row: GameRow {
                        id: id.to_owned(),
                        network: row.get("network")?,
                        status: row.get::<_, String>("status")?.parse().unwrap_or(Status::Unfinished),
                        header: row.get("header")?,
                        pending: row.get("pending")?,
                        notes: row.get("notes")?,
                        result: row.get::<_, Option<_>>("opponent")?.zip(row.get("points")?),
                    },
                    entries: entries.query_map([id], |entry| entry.get(0))?.collect::<Result<_, _>>()?,
                    order: row.get("played")?,
                    created: row.get("created")?,
                    updated: row.get("updated")?,
                })
            })
            .optional()
        })
    }

    pub fn delete(&mut self, id: &str) -> Result<(), StoreError> {
        self.run(|db| db.execute("DELETE FROM games WHERE id = ?", [id]).map(drop))
    }

    /// Puts a deleted game back, with its dates and its place in the order.
    pub fn restore(&mut self, game: &SavedGame) -> Result<(), StoreError> {
        let entries = (1..).zip(game.entries.iter().cloned()).collect();
        let write = GameWrite { row: game.row.clone(), entries, played: true };
        self.run(|db| {
            let transaction = db.transaction()?;
            put(&transaction, &write)?;
            transaction.execute(
                "UPDATE games SET played = ?, created = ?, updated = ? WHERE id = ?",
                (game.order, game.created, game.updated, &game.row.id),
            )?;
            transaction.commit()
        })
    }
}

fn put(db: &Transaction<'_>, GameWrite { row, entries, played }: &GameWrite) -> rusqlite::Result<()> {
    let mut upsert = db.prepare_cached(
        "INSERT INTO games (id, network, status, header, pending, notes, opponent, points, played)
         VALUES (:id, :network, :status, :header, :pending, :notes, :opponent, :points,
                 (SELECT coalesce(max(played), 0) + 1 FROM games))
         ON CONFLICT DO UPDATE SET
             status = :status, pending = :pending, notes = :notes, opponent = :opponent, points = :points,
             played = iif(:played, excluded.played, played),
             updated = iif(:played, excluded.updated, updated)",
    )?;
    upsert.execute(named_params! {
        ":id": row.id,
        ":network": row.network,
        ":status": <&str>::from(row.status),
        ":header": row.header,
        ":pending": row.pending,
        ":notes": row.notes,
        ":opponent": row.result.as_ref().map(|(opponent, _)| opponent),
        ":points": row.result.as_ref().map(|(_, points)| points),
        ":played": played,
    })?;
    // An entry that would leave a gap gets no number, which the table refuses.
    let mut append = db.prepare_cached(
        "INSERT INTO entries VALUES (?1,
             (SELECT ?2 WHERE ?2 = 1 OR EXISTS (SELECT 1 FROM entries WHERE game = ?1 AND seq = ?2 - 1)), ?3)",
    )?;
    entries.iter().try_for_each(|(seq, body)| append.execute((&row.id, seq, body)).map(drop))
}
