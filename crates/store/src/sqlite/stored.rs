//! The rows of `games` and `entries`, and the checks that show a game to be as it was written.

use crc32fast::Hasher;
use rusqlite::{Connection, OptionalExtension, Row, params, types::Type};

use crate::{GameRow, Status, StoreError};

/// The columns of `games`, in the table's order.
pub(super) const COLUMNS: &str = "id, network, status, played, created, updated, header, pending, notes,
    opponent, points, unseen, labels, length, log_sum, row_sum";

/// Checksums are `None` in rows of database version 1, and so is `length` until the file is migrated.
pub(super) struct StoredRow {
    pub row: GameRow,
    pub order: i64,
    pub length: Option<u32>,
    pub log_sum: Option<u32>,
    pub row_sum: Option<u32>,
}

pub(super) struct StoredEntry {
    pub seq: u32,
    pub body: Vec<u8>,
    pub log_sum: Option<u32>,
}

/// How far a log goes, and its running checksum there.
#[derive(Clone, Copy)]
pub(super) struct LogEnd {
    pub length: u32,
    pub sum: u32,
}

impl LogEnd {
    /// The id is part of every sum, so that one game's entries do not pass for another's.
    pub fn empty(id: &str) -> Self {
        Self { length: 0, sum: crc32fast::hash(id.as_bytes()) }
    }

    pub fn after(self, body: &[u8]) -> Self {
        let mut hasher = Hasher::new_with_initial(self.sum);
        add_part(&mut hasher, body);
        Self { length: self.length + 1, sum: hasher.finalize() }
    }
}

impl StoredRow {
    pub fn new(row: GameRow, order: i64, end: LogEnd) -> Self {
        let mut stored = Self { row, order, length: Some(end.length), log_sum: Some(end.sum), row_sum: None };
        stored.row_sum = Some(stored.checksum());
        stored
    }

    /// From a query for [`COLUMNS`].
    pub fn from_sql(sql: &Row<'_>) -> rusqlite::Result<Self> {
        let status = sql.get::<_, String>(2)?.parse::<Status>();
        let row = GameRow {
            id: sql.get(0)?,
            network: sql.get(1)?,
            status: status.map_err(|_| rusqlite::Error::InvalidColumnType(2, "status".into(), Type::Text))?,
            created: sql.get(4)?,
            updated: sql.get(5)?,
            header: sql.get(6)?,
            pending: sql.get(7)?,
            metadata: sql.get(8)?,
            result: sql.get::<_, Option<String>>(9)?.zip(sql.get(10)?),
            unseen: sql.get(11)?,
            labels: split_labels(&sql.get::<_, String>(12)?),
        };
        Ok(Self {
            row,
            order: sql.get(3)?,
            length: sql.get(13)?,
            log_sum: sql.get(14)?,
            row_sum: sql.get(15)?,
        })
    }

    pub fn load(db: &Connection, id: &str) -> rusqlite::Result<Option<Self>> {
        let mut query = db.prepare_cached(&format!("SELECT {COLUMNS} FROM games WHERE id = ?"))?;
        query.query_row([id], Self::from_sql).optional()
    }

    pub fn save(&self, db: &Connection) -> rusqlite::Result<()> {
        let mut upsert = db.prepare_cached(
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)
             ON CONFLICT DO UPDATE SET
                 network = ?2, status = ?3, played = ?4, created = ?5, updated = ?6, header = ?7,
                 pending = ?8, notes = ?9, opponent = ?10, points = ?11, unseen = ?12, labels = ?13,
                 length = ?14, log_sum = ?15, row_sum = ?16",
        )?;
        let row = &self.row;
        upsert.execute(params![
            row.id,
            row.network,
            <&str>::from(row.status),
            self.order,
            row.created,
            row.updated,
            row.header,
            row.pending,
            row.metadata,
            row.result.as_ref().map(|(opponent, _)| opponent),
            row.result.as_ref().map(|(_, points)| points),
            row.unseen,
            join_labels(&row.labels),
            self.length,
            self.log_sum,
            self.row_sum,
        ])?;
        Ok(())
    }

    pub fn is_intact(&self) -> bool {
        match self.row_sum {
            Some(sum) => sum == self.checksum(),
            None => self.log_sum.is_none(),
        }
    }

    /// Whether peers hold the log too, and will send any last entries that are missing here.
    pub fn can_catch_up(&self) -> bool {
        use Status::{Lobby, Settling, Unfinished, Watching};
        self.row.network && matches!(self.row.status, Lobby | Unfinished | Settling | Watching)
    }

    /// Whether this row and `entries` are as they were written.
    pub fn check(&self, entries: &[StoredEntry]) -> Result<(), StoreError> {
        let end = StoredEntry::intact_start(&self.row.id, entries);
        let length = self.length.unwrap_or(end.length);
        let whole = end.length == length && self.log_sum.is_none_or(|sum| sum == end.sum);
        let behind = end.length < length && self.can_catch_up();
        if self.is_intact() && end.length as usize == entries.len() && (whole || behind) {
            return Ok(());
        }
        Err(StoreError::GameDamaged)
    }

    /// Of everything but the order, which changes when another game is put back. It is stored, so
    /// the way it is made never changes.
    fn checksum(&self) -> u32 {
        let row = &self.row;
        let (opponent, points) =
            row.result.as_ref().map_or(("", -1), |(who, points)| (who, (*points).into()));
        let mut hasher = Hasher::new();
        for text in [row.id.as_str(), row.status.into(), opponent, &join_labels(&row.labels)] {
            add_part(&mut hasher, text.as_bytes());
        }
        for bytes in [&row.header, &row.metadata].into_iter().chain(&row.pending) {
            add_part(&mut hasher, bytes);
        }
        let [length, log_sum] = [self.length, self.log_sum].map(|number| number.map_or(-1, i64::from));
        for number in
            [row.network.into(), row.unseen.into(), points, row.created, row.updated, length, log_sum]
        {
            hasher.update(&number.to_le_bytes());
        }
        hasher.finalize()
    }
}

impl StoredEntry {
    /// How far `entries` go before one is missing or altered.
    pub fn intact_start(id: &str, entries: &[Self]) -> LogEnd {
        let mut end = LogEnd::empty(id);
        for entry in entries {
            let next = end.after(&entry.body);
            if entry.seq != next.length || entry.log_sum.is_some_and(|sum| sum != next.sum) {
                break;
            }
            end = next;
        }
        end
    }

    pub fn load_all(db: &Connection, id: &str) -> rusqlite::Result<Vec<Self>> {
        let mut query =
            db.prepare_cached("SELECT seq, body, log_sum FROM entries WHERE game = ? ORDER BY seq")?;
        query
            .query_map([id], |sql| Ok(Self { seq: sql.get(0)?, body: sql.get(1)?, log_sum: sql.get(2)? }))?
            .collect()
    }
}

fn add_part(hasher: &mut Hasher, part: &[u8]) {
    hasher.update(&(part.len() as u64).to_le_bytes());
    hasher.update(part);
}

fn join_labels(labels: &[String]) -> String {
    if labels.is_empty() { String::new() } else { format!("\n{}\n", labels.join("\n")) }
}

pub(super) fn split_labels(joined: &str) -> Vec<String> {
    joined.split_terminator('\n').skip(1).map(str::to_owned).collect()
}
