use rusqlite::{OptionalExtension, named_params};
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
    /// In seconds since 1970.
    pub created: i64,
    pub updated: i64,
}

impl Store {
    /// Makes every write durable, or none.
    pub fn write(&mut self, writes: &[GameWrite]) -> Result<(), StoreError> {
        self.run(|db| {
            let transaction = db.transaction()?;
            for GameWrite { row, entries, played } in writes {
                let mut upsert = transaction.prepare_cached(
                    "INSERT INTO games (id, network, status, header, pending, notes, played)
                     VALUES (:id, :network, :status, :header, :pending, :notes,
                             (SELECT coalesce(max(played), 0) + 1 FROM games))
                     ON CONFLICT DO UPDATE SET
                         status = :status, pending = :pending, notes = :notes,
                         played = iif(:played, excluded.played, played),
                         updated = iif(:played, excluded.updated, updated)",
                )?;
                upsert.execute(named_params! {
                    ":id": row.id, ":network": row.network, ":status": <&str>::from(row.status),
                    ":header": row.header, ":pending": row.pending, ":notes": row.notes, ":played": played,
                })?;
                // An entry that would leave a gap gets no number, which the table refuses.
                let mut append = transaction.prepare_cached(
                    "INSERT INTO entries VALUES (?1,
                         (SELECT ?2 WHERE ?2 = 1 OR EXISTS (SELECT 1 FROM entries WHERE game = ?1 AND seq = ?2 - 1)), ?3)",
                )?;
                for (seq, body) in entries {
                    append.execute((&row.id, seq, body))?;
                }
            }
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
                    },
                    entries: entries.query_map([id], |entry| entry.get(0))?.collect::<Result<_, _>>()?,
                    created: row.get("created")?,
                    updated: row.get("updated")?,
                })
            })
            .optional()
        })
    }

    /// The ids of the games played last with one of `statuses`, the latest first.
    pub fn latest(
        &mut self,
        statuses: &[Status],
        network_only: bool,
        limit: u32,
    ) -> Result<Vec<String>, StoreError> {
        self.run(|db| {
            // One indexed query a status: a single `IN` would sort every game that matches.
            let mut query = db.prepare_cached(
                "SELECT played, id FROM games WHERE status = ? AND network >= ? ORDER BY played DESC LIMIT ?",
            )?;
            let mut games: Vec<(i64, String)> = Vec::new();
            for &status in statuses {
                for game in
                    query.query_map((<&str>::from(status), network_only, limit), |row| row.try_into())?
                {
                    games.push(game?);
                }
            }
            games.sort_unstable();
            Ok(games.into_iter().rev().take(limit as usize).map(|(_, id)| id).collect())
        })
    }
}
