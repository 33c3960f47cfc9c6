//! What a [`crate::MemoryStore`] has changed, as rows for a browser's database. The rows' names and bytes
//! are stored, so they never change.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::{SavedGame, StoreError};

const GAME: &str = "game/";
const PREFERENCE: &str = "preference/";
const SEED: &str = "seed";
const RESTORED_SEEDS: &str = "restored-seeds";

/// Each row's new bytes, or `None` where it is deleted.
pub type Changes = BTreeMap<String, Option<Vec<u8>>>;

pub(crate) enum Row {
    Game(SavedGame),
    Preference(String, Vec<u8>),
    Seed([u8; 32]),
    RestoredSeeds(Vec<[u8; 32]>),
    Damaged,
    /// One that the driver keeps for itself.
    Other,
}

impl Row {
    pub fn read(name: &str, bytes: Vec<u8>) -> Self {
        if let Some(id) = name.strip_prefix(GAME) {
            let game = postcard::from_bytes(&bytes).ok().filter(|game: &SavedGame| game.row.id == id);
            return game.map_or(Self::Damaged, Self::Game);
        }
        if let Some(key) = name.strip_prefix(PREFERENCE) {
            return Self::Preference(key.to_owned(), bytes);
        }
        if name == SEED {
            return bytes.try_into().map_or(Self::Damaged, Self::Seed);
        }
        if name == RESTORED_SEEDS {
            return Self::RestoredSeeds(bytes.as_chunks().0.to_vec());
        }
        Self::Other
    }
}

/// The driver's end of a store. Its clones share one journal.
#[derive(Clone, Debug, Default)]
pub struct Journal(Rc<RefCell<JournalState>>);

#[derive(Debug, Default)]
struct JournalState {
    changes: Changes,
    refusal: Option<StoreError>,
    damaged_rows: usize,
}

impl Journal {
    /// All that has changed since the last call. It must be committed whole, or the store be loaded again.
    pub fn take(&self) -> Changes {
        std::mem::take(&mut self.0.borrow_mut().changes)
    }

    /// While there is a `refusal`, every write fails with it. Deleting still works, to make room.
    pub fn refuse(&self, refusal: Option<StoreError>) {
        self.0.borrow_mut().refusal = refusal;
    }

    /// How many rows could not be read. They are left as they are.
    pub fn damaged_rows(&self) -> usize {
        self.0.borrow().damaged_rows
    }

    pub fn check_writable(&self) -> Result<(), StoreError> {
        self.0.borrow().refusal.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn count_damaged_row(&self) {
        self.0.borrow_mut().damaged_rows += 1;
    }

    pub(crate) fn put_game(&self, game: &SavedGame) {
        let bytes = postcard::to_allocvec(game).expect("a game holds only strings, numbers and lists");
        self.note(format!("{GAME}{}", game.row.id), Some(bytes));
    }

    pub(crate) fn delete_game(&self, id: &str) {
        self.note(format!("{GAME}{id}"), None);
    }

    pub(crate) fn put_preference(&self, key: &str, value: &[u8]) {
        self.note(format!("{PREFERENCE}{key}"), Some(value.to_vec()));
    }

    pub(crate) fn put_seed(&self, seed: [u8; 32]) {
        self.note(SEED.to_owned(), Some(seed.to_vec()));
    }

    pub(crate) fn put_restored_seeds(&self, seeds: &[[u8; 32]]) {
        self.note(RESTORED_SEEDS.to_owned(), Some(seeds.concat()));
    }

    fn note(&self, name: String, bytes: Option<Vec<u8>>) {
        self.0.borrow_mut().changes.insert(name, bytes);
    }
}
