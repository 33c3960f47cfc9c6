//! Copies every game that is still whole out of a damaged database.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use rusqlite::{Connection, params_from_iter, types::Value};

use super::{
    games,
    log_lengths::LogLengths,
    notice::Notice,
    preferences,
    raw::{Found, Pages, Trees, Wal},
    stored::{COLUMNS, StoredEntry, StoredRow},
};
use crate::StoreError;

// The schema may be what is damaged, so it is not read. SQLite gives out root pages in the order that
// tables are made, and never moves the first two.
const GAMES_ROOT: u32 = 2;
const IDS_ROOT: u32 = 3;
/// Above any real order, with room to spare for later games.
const MAX_ORDER: i64 = 1 << 48;

/// Fills `into`, which is empty, and leaves there the notice for `damaged-{number}.db`.
pub(super) fn copy(damaged: &Path, into: &Connection, number: u32) -> Result<(), StoreError> {
    let log = Wal::read(damaged)?;
    let latest = Remains::gather(Pages::open(damaged, log.latest())?, into, None)?;
    let known = latest.count();
    let mut missing = latest.ids();
    let earlier = latest.notice.unwrap_or_default();
    let mut maybe_more = log.is_damaged() || !latest.counts_all() || earlier.maybe_more;
    let mut kept = latest.keep_whole_games()?;

    // A game that cannot be had as it is may still be had as it was.
    if log.is_damaged() {
        for game in &kept {
            missing.remove(&game.stored.row.id);
        }
        let older = Remains::gather(Pages::open(damaged, log.before_damage())?, into, Some(missing))?;
        kept.extend(older.keep_whole_games()?);
    }

    // The floor has no checksum, so staged games are kept too.
    preferences::remove_floor(into)?;
    kept.sort_by_key(|game| game.stored.order);
    let mut last = 0;
    for game in &mut kept {
        last = game.stored.order.min(MAX_ORDER).max(last + 1);
        game.stored.order = last;
        game.stored.save(into)?;
        maybe_more |= game.is_behind;
    }
    let lost = earlier.lost.saturating_add(known.saturating_sub(kept.len()) as u32);
    Notice { number, saved: kept.len() as u32, lost, maybe_more }.save(into)
}

struct Kept {
    stored: StoredRow,
    /// Whether it may lack its last entries.
    is_behind: bool,
}

/// What is left in the pages. Entries and preferences go straight into the new database, since they
/// may not fit in memory.
struct Remains<'a> {
    db: &'a Connection,
    /// The games to look for, if not all.
    wanted: Option<BTreeSet<String>>,
    rows: BTreeMap<String, StoredRow>,
    table_is_whole: bool,
    /// The ids in the table's index, and how many cells of the table could not be read as games.
    indexed: BTreeSet<String>,
    unreadable_rows: usize,
    index_is_whole: bool,
    /// The games that have entries.
    logged: BTreeSet<String>,
    log_lengths: LogLengths,
    notice: Option<Notice>,
}

impl<'a> Remains<'a> {
    fn gather(
        pages: Pages,
        db: &'a Connection,
        wanted: Option<BTreeSet<String>>,
    ) -> Result<Self, StoreError> {
        let mut remains = Self {
            db,
            wanted,
            rows: BTreeMap::new(),
            table_is_whole: false,
            indexed: BTreeSet::new(),
            unreadable_rows: 0,
            index_is_whole: false,
            logged: BTreeSet::new(),
            log_lengths: LogLengths::default(),
            notice: None,
        };
        let mut trees = Trees::new(pages);
        remains.index_is_whole = trees.walk(IDS_ROOT, |found| {
            if let Found::Record(values) = found
                && let [Value::Text(id), Value::Integer(_)] = values.as_slice()
            {
                remains.indexed.insert(id.clone());
            }
            Ok::<(), StoreError>(())
        })?;
        remains.table_is_whole = trees.walk(GAMES_ROOT, |found| remains.take_from_table(found))?;
        // A broken table can lead to a free page, with the rows of deleted games.
        if remains.index_is_whole && !remains.table_is_whole {
            remains.rows.retain(|id, _| remains.indexed.contains(id));
            remains.unreadable_rows = 0;
        }
        // In version 1 it is page 7, except in the earliest files, which have the preferences there.
        let entries_root = if trees.is_table(7) { 6 } else { 7 };
        for root in trees.unvisited() {
            remains.log_lengths.begin(root == entries_root);
            trees.walk(root, |found| remains.take(found))?;
            remains.log_lengths.finish(root == entries_root);
        }
        Ok(remains)
    }

    fn take_from_table(&mut self, found: Found) -> Result<(), StoreError> {
        let Found::Record(values) = found else { return Ok(()) };
        match self.parse_row(values)? {
            Some(stored) => self.add_row(stored),
            None => self.unreadable_rows += 1,
        }
        Ok(())
    }

    /// No two tables or indexes have records of the same shape.
    fn take(&mut self, found: Found) -> Result<(), StoreError> {
        use Value::{Blob, Integer, Null, Text};
        let values = match found {
            Found::Record(values) => values,
            Found::Gap => Vec::new(),
        };
        match values.as_slice() {
            [Text(id), Integer(seq), Blob(body)] | [Text(id), Integer(seq), Blob(body), Null] => {
                return self.add_entry(id, *seq, body, None);
            }
            [Text(id), Integer(seq), Blob(body), Integer(sum)] => {
                return self.add_entry(id, *seq, body, Some(*sum));
            }
            [Text(key), Blob(value)] => {
                self.db.execute("INSERT OR IGNORE INTO preferences VALUES (?, ?)", (key, value))?;
            }
            [Integer(_), Integer(_), Integer(lost), Integer(maybe_more)] => {
                let lost = u32::try_from(*lost).unwrap_or(0);
                self.notice = Some(Notice { lost, maybe_more: *maybe_more != 0, ..Notice::default() });
            }
            _ => {
                // A row outside its table may be that of a deleted game.
                if let Some(stored) = self.parse_row(values)?
                    && (self.indexed.contains(&stored.row.id) || !self.counts_all())
                {
                    self.add_row(stored);
                }
            }
        }
        self.log_lengths.interrupt();
        Ok(())
    }

    fn parse_row(&self, mut values: Vec<Value>) -> Result<Option<StoredRow>, StoreError> {
        // A row that is older than a column stops short of it. These follow `notes`.
        let null = Value::Null;
        let defaults = [&null, &null, &Value::Integer(0), &Value::Text(String::new()), &null, &null, &null];
        let columns = COLUMNS.split(',').count();
        let added = match values.len() {
            9 => &defaults[..],
            11 => &defaults[2..],
            _ => &[],
        };
        values.extend(added.iter().copied().cloned());
        if values.len() != columns {
            return Ok(None);
        }
        // By way of SQLite, so that one function reads a row wherever it comes from.
        let mut echo = self.db.prepare_cached(&format!("SELECT {}", vec!["?"; columns].join(",")))?;
        match echo.query_row(params_from_iter(values), StoredRow::from_sql).map_err(StoreError::from) {
            Err(StoreError::Damaged) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    fn is_wanted(&self, id: &str) -> bool {
        self.wanted.as_ref().is_none_or(|wanted| wanted.contains(id))
    }

    fn add_row(&mut self, stored: StoredRow) {
        // Of two rows for one game, one is left over from earlier.
        let rank = |stored: &StoredRow| (stored.is_intact(), stored.order, stored.row.updated);
        let is_best = self.rows.get(&stored.row.id).is_none_or(|other| rank(other) < rank(&stored));
        if is_best && self.is_wanted(&stored.row.id) {
            self.rows.insert(stored.row.id.clone(), stored);
        }
    }

    fn add_entry(&mut self, id: &str, seq: i64, body: &[u8], sum: Option<i64>) -> Result<(), StoreError> {
        let (Ok(seq), Ok(sum)) = (u32::try_from(seq), sum.map(u32::try_from).transpose()) else {
            self.log_lengths.interrupt();
            return Ok(());
        };
        self.log_lengths.pass(id, seq);
        if self.is_wanted(id) {
            self.logged.insert(id.to_owned());
            let mut insert = self.db.prepare_cached("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)")?;
            insert.execute((id, seq, body, sum))?;
        }
        Ok(())
    }

    fn counts_all(&self) -> bool {
        self.table_is_whole || self.index_is_whole
    }

    /// Of every game that left a trace.
    fn ids(&self) -> BTreeSet<String> {
        self.rows.keys().chain(&self.indexed).chain(&self.logged).cloned().collect()
    }

    /// How many games there were, at least.
    fn count(&self) -> usize {
        if !self.counts_all() {
            return self.ids().len();
        }
        // Not their union, in which an id with a flipped bit would count twice.
        self.indexed.len().max(self.rows.len() + self.unreadable_rows)
    }

    /// Takes the entries of all other games out of the new database again.
    fn keep_whole_games(mut self) -> Result<Vec<Kept>, StoreError> {
        let mut kept = Vec::new();
        for (id, mut stored) in self.rows {
            stored.length = stored.length.or_else(|| self.log_lengths.length_of(&id));
            let mut entries = StoredEntry::load_all(self.db, &id)?;
            let found = entries.len();
            // Any beyond the end are from before the log was replaced, or newer than the row.
            if let (Some(length), Some(_)) = (stored.length, stored.log_sum) {
                entries.retain(|entry| entry.seq <= length);
            }
            if stored.can_catch_up() {
                entries.truncate(StoredEntry::intact_start(&id, &entries).length as usize);
            } else if stored.length.is_none() {
                continue;
            }
            if stored.check(&entries).is_err() {
                continue;
            }
            let length = entries.len() as u32;
            let mut trim =
                self.db.prepare_cached("DELETE FROM entries WHERE game = ? AND seq NOT BETWEEN 1 AND ?")?;
            trim.execute((&id, length))?;
            self.logged.remove(&id);
            let is_behind = stored.length != Some(length) || entries.len() < found;
            stored.length = stored.length.or(Some(length));
            kept.push(Kept { stored, is_behind });
        }
        for id in &self.logged {
            games::delete_entries(self.db, id)?;
        }
        Ok(kept)
    }
}
