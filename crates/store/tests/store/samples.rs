//! Games and folders for the other tests.

use std::{fs, path::Path};

use rusqlite::Connection;
use tempfile::TempDir;
use uttt_store::{DATABASE_FILE, SavedGame, Status, Storage, Store};

pub use crate::suite::{all_games, entries, everything, ids, write};

pub const PAGE: usize = 4096;
pub const LOG_FILE: &str = "games.db-wal";
pub const INDEX_FILE: &str = "games.db-shm";

pub fn database(folder: &Path) -> Vec<u8> {
    fs::read(folder.join(DATABASE_FILE)).unwrap()
}

pub fn sql(folder: &Path) -> Connection {
    Connection::open(folder.join(DATABASE_FILE)).unwrap()
}

pub fn folder_with(database: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(DATABASE_FILE), database).unwrap();
    folder
}

/// Of a folder in use, this is what a kill would leave.
pub fn copy_of(folder: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    copy_files(folder, copy.path());
    copy
}

pub fn copy_files(from: &Path, to: &Path) {
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

/// What fills the header, metadata and entries of a game of a [`History`], so that its pages can be found.
pub fn mark(id: &str) -> Vec<u8> {
    format!("<{id}>").into_bytes()
}

/// A closed database whose free pages hold deleted games.
pub struct History {
    pub file: Vec<u8>,
    pub games: Vec<SavedGame>,
}

impl History {
    pub fn current() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::open(folder.path()).unwrap();
        let (games, deleted) = Self::games(true);
        games.iter().chain(&deleted).for_each(|game| store.restore(game).unwrap());
        deleted.iter().for_each(|game| store.delete(&game.row.id).unwrap());
        store.set_preference("name", b"<name>").unwrap();
        drop(store);
        Self { file: database(folder.path()), games }
    }

    pub fn version_1() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let db = sql(folder.path());
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF").unwrap();
        db.execute_batch(include_str!("../../migrations/1.sql")).unwrap();
        db.execute_batch("PRAGMA application_id = 0x75747474; PRAGMA user_version = 1").unwrap();
        let (games, deleted) = Self::games(false);
        for SavedGame { row, entries, order } in games.iter().chain(&deleted) {
            let (opponent, points) = row.result.clone().unzip();
            let values =
                (&row.id, <&str>::from(row.status), order, &row.header, &row.metadata, opponent, points);
            db.execute("INSERT INTO games VALUES (?, 0, ?, ?, 1, 2, ?, NULL, ?, ?, ?)", values).unwrap();
            for (seq, body) in (1..).zip(entries) {
                db.execute("INSERT INTO entries VALUES (?, ?, ?)", (&row.id, seq, body)).unwrap();
            }
        }
        for game in deleted {
            db.execute("DELETE FROM games WHERE id = ?", [game.row.id]).unwrap();
        }
        db.execute("INSERT INTO preferences VALUES ('name', ?)", [b"<name>"]).unwrap();
        drop(db);
        Self { file: database(folder.path()), games }
    }

    /// Those that stay, and those that are deleted. Some have no entries, and some overflow a page.
    fn games(labelled: bool) -> (Vec<SavedGame>, Vec<SavedGame>) {
        let game = |order: i64| {
            // Real ids are hashes, so one flipped bit never turns one into another.
            let id = format!("g{0:02}{0:02}", order * 7 % 41);
            let mut row = write(&id, [Status::Finished, Status::Unfinished][order as usize % 2], 0..0).row;
            row.header = mark(&id).repeat(if order == 9 { 860 } else { 43 });
            row.metadata = mark(&id).repeat(21);
            row.result = (order % 2 == 0).then(|| ("Ana".into(), order as u8 % 3));
            if labelled {
                row.labels = vec!["classic".into()];
                row.unseen = order % 5 == 0;
            }
            let body = mark(&id).repeat(if order == 11 { 1360 } else { 43 });
            SavedGame { row, entries: vec![body; order as usize % 5], order }
        };
        ((1..=24).map(game).collect(), (25..=40).map(game).collect())
    }
}
