//! Making a database, and replacing a damaged one, in steps that a kill may interrupt anywhere.
//!
//! | found | means | next |
//! |---|---|---|
//! | `rescued.db` | the copy is complete | move the damaged files aside, and it into their place |
//! | `draft.db` and `games.db` | the copy was begun | make it again |
//! | a log without `games.db` | the main file is lost | rescue what is in the log |
//! | none of these, nor `games.db` | nothing is saved | make an empty database |

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use rusqlite::Connection;

use super::{
    DATABASE_FILE,
    error::if_there,
    raw::{PAGE_SIZE, Pages, Wal},
    salvage, schema,
};
use crate::StoreError;

pub(super) struct Files {
    folder: PathBuf,
    database: PathBuf,
    draft: PathBuf,
    rescued: PathBuf,
}

struct Move {
    from: PathBuf,
    to: PathBuf,
}

impl Files {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            database: folder.join(DATABASE_FILE),
            draft: folder.join("draft.db"),
            rescued: folder.join("rescued.db"),
        }
    }

    pub fn kept(&self, number: u32) -> PathBuf {
        self.folder.join(format!("damaged-{number}.db"))
    }

    /// The database that has the games, for a process that may change nothing.
    pub fn readable(&self) -> Result<Option<PathBuf>, StoreError> {
        for path in [&self.rescued, &self.database] {
            if path.try_exists()? {
                return Ok(Some(path.clone()));
            }
        }
        // The database is looked for again, in case another process has just made both.
        if self.has_log()? && !self.database.try_exists()? { Err(StoreError::Damaged) } else { Ok(None) }
    }

    /// Takes up whatever was interrupted, so that there is a database at the path returned.
    pub fn prepare(&self) -> Result<PathBuf, StoreError> {
        if self.rescued.try_exists()? {
            self.replace_damaged()?;
        } else if self.database.try_exists()? {
            if self.draft.try_exists()? {
                self.rescue()?;
            }
        } else if self.has_log()? {
            File::create(&self.database)?;
            self.rescue()?;
        } else {
            if_there(fs::remove_file(self.database.with_extension("db-shm")))?;
            // By way of a draft, so that an empty file is always one that was emptied.
            self.build(&self.database, |_| Ok(()))?;
        }
        Ok(self.database.clone())
    }

    /// Replaces the database, which must be closed, by what can be read of it.
    pub fn rescue(&self) -> Result<(), StoreError> {
        self.copy_damaged()?;
        self.replace_damaged()
    }

    fn has_log(&self) -> io::Result<bool> {
        let log = if_there(fs::metadata(self.database.with_extension("db-wal")))?;
        Ok(log.is_some_and(|log| log.len() > 0))
    }

    fn copy_damaged(&self) -> Result<(), StoreError> {
        if let Some(first) = Pages::open(&self.database, Wal::read(&self.database)?.latest())?.get(1) {
            schema::refuse_newer_header(&first)?;
        }
        let number = self.unused_number()?;
        self.build(&self.rescued, |db| salvage::copy(&self.database, db, number))
    }

    fn replace_damaged(&self) -> Result<(), StoreError> {
        for Move { from, to } in self.moves_left()? {
            fs::rename(from, to)?;
            sync_folder(&self.folder)?;
        }
        Ok(())
    }

    /// The main file goes after its log, so that the same number is unused until both have gone.
    fn moves_left(&self) -> io::Result<Vec<Move>> {
        let kept = self.kept(self.unused_number()?);
        let mut moves = Vec::new();
        for suffix in ["db-journal", "db-wal", "db-shm", "db"] {
            let from = self.database.with_extension(suffix);
            if from.try_exists()? {
                moves.push(Move { from, to: kept.with_extension(suffix) });
            }
        }
        moves.push(Move { from: self.rescued.clone(), to: self.database.clone() });
        Ok(moves)
    }

    fn unused_number(&self) -> io::Result<u32> {
        let mut number = 1;
        while self.kept(number).try_exists()? {
            number += 1;
        }
        Ok(number)
    }

    /// Makes a database that appears at `path` complete or not at all.
    fn build(
        &self,
        path: &Path,
        fill: impl FnOnce(&Connection) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let draft = File::create(&self.draft)?;
        if let Err(error) = self.write_draft(fill) {
            // This gives the space back, and leaves the sign that a copy was begun.
            draft.set_len(0)?;
            return Err(error);
        }
        draft.sync_all()?;
        drop(draft);
        fs::rename(&self.draft, path)?;
        Ok(sync_folder(&self.folder)?)
    }

    fn write_draft(
        &self,
        fill: impl FnOnce(&Connection) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let mut db = Connection::open(&self.draft)?;
        db.pragma_update(None, "page_size", PAGE_SIZE as u32)?;
        db.execute_batch(
            "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF",
        )?;
        schema::migrate(&mut db, 0)?;
        let transaction = db.transaction()?;
        fill(&transaction)?;
        Ok(transaction.commit()?)
    }
}

/// Makes the folder's names durable.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rescue, Storage, Store};

    /// Kills while the copy is being written are in `tests/store/interruptions.rs`.
    #[test]
    fn a_kill_after_each_move_of_a_rescue_loses_nothing() {
        let version_1 = include_bytes!("../../../../tests/fixtures/version-1.db");
        let ids = include_str!("../../../../tests/fixtures/version-1.ids");
        let playing = tempfile::tempdir().unwrap();
        fs::write(playing.path().join(DATABASE_FILE), version_1).unwrap();
        let mut store = Store::open(playing.path()).unwrap();
        store.set_preference("in the log", b"only").unwrap();
        let games: Vec<_> = ids.lines().map(|id| store.game(id).unwrap().unwrap()).collect();

        for moves_made in 0..=4 {
            let folder = tempfile::tempdir().unwrap();
            let files = Files::new(folder.path());
            for name in ["games.db", "games.db-wal", "games.db-shm"] {
                fs::copy(playing.path().join(name), folder.path().join(name)).unwrap();
            }
            let log = fs::read(files.database.with_extension("db-wal")).unwrap();
            files.copy_damaged().unwrap();
            let moves = files.moves_left().unwrap();
            assert_eq!(moves.len(), 4);
            moves[..moves_made].iter().for_each(|step| fs::rename(&step.from, &step.to).unwrap());

            let assert_whole = |mut store: Store| {
                assert_eq!(store.preference("in the log"), Ok(Some(b"only".into())));
                games
                    .iter()
                    .for_each(|game| assert_eq!(store.game(&game.row.id).unwrap().as_ref(), Some(game)));
            };
            assert_whole(Store::open_to_read(folder.path()).unwrap().unwrap());
            assert_whole(Store::open(folder.path()).unwrap());
            let rescue = Rescue { kept: files.kept(1), saved: 3, lost: 0, maybe_more: false };
            assert_eq!(Store::open(folder.path()).unwrap().take_rescue(), Some(rescue));
            assert_eq!(fs::read(files.kept(1)).unwrap(), version_1);
            assert_eq!(fs::read(files.kept(1).with_extension("db-wal")).unwrap(), log);
        }
    }
}
