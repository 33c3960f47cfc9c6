//! What the app asks of a place that keeps games.

use std::{collections::BTreeSet, path::PathBuf};

use crate::{Commit, GameRow, GameWrite, SavedGame, Status, StoreError};

pub trait Storage {
    /// Makes every write durable, or none.
    fn write(&mut self, writes: &[GameWrite]) -> Result<(), StoreError>;

    /// Fails with [`StoreError::GameDamaged`] if the game is not as it was written.
    fn game(&mut self, id: &str) -> Result<Option<SavedGame>, StoreError>;

    /// Gives the row of a damaged game too, as it now reads.
    fn row(&mut self, id: &str) -> Result<Option<GameRow>, StoreError>;

    fn delete(&mut self, id: &str) -> Result<(), StoreError>;

    /// Puts a game back in its place, over any with its id. If another game has taken that order,
    /// it and all later ones move up by one.
    fn restore(&mut self, game: &SavedGame) -> Result<(), StoreError>;

    /// Adds games that no other call sees until [`Self::commit_staged`]. Their orders are below all others,
    /// and rise as they are staged. An id that is there already is passed over.
    fn stage(&mut self, games: &[GameWrite]) -> Result<(), StoreError>;

    /// Brings the staged games into sight and makes `commit` durable, or does neither.
    fn commit_staged(&mut self, commit: &Commit) -> Result<(), StoreError>;

    /// Deletes at most `limit` staged games. Returns whether there were any.
    fn discard_staged(&mut self, limit: u32) -> Result<bool, StoreError>;

    /// The latest first.
    fn list(&mut self, query: &Query) -> Result<Vec<Listed>, StoreError>;

    /// Of all games but the [`Status::Deleted`].
    fn labels(&mut self) -> Result<BTreeSet<String>, StoreError>;

    /// Against the opponents met last, the latest first. [`Status::Deleted`] games do not count.
    fn tallies(&mut self, limit: u32) -> Result<Vec<Tally>, StoreError>;

    fn preference(&mut self, key: &str) -> Result<Option<Vec<u8>>, StoreError>;

    fn set_preference(&mut self, key: &str, value: &[u8]) -> Result<(), StoreError>;

    /// The seed of this device's key. The first call stores `fresh`.
    fn device_seed(&mut self, fresh: [u8; 32]) -> Result<[u8; 32], StoreError>;

    /// Those of all the keys that this device holds. It makes none.
    fn seeds(&mut self) -> Result<Seeds, StoreError>;

    /// Takes the place of [`Seeds::restored`].
    fn set_restored_seeds(&mut self, seeds: &[[u8; 32]]) -> Result<(), StoreError>;

    /// Folds the write-ahead log into the main file, as far as it can without waiting for a reader.
    fn checkpoint(&mut self) -> Result<(), StoreError>;

    /// Gives unused space back to the disk, if there is much.
    fn shrink(&mut self) -> Result<(), StoreError>;

    /// Once, after damage was found. Any call may find some.
    fn take_rescue(&mut self) -> Option<Rescue>;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seeds {
    /// That of [`Storage::device_seed`], once there is one.
    pub own: Option<[u8; 32]>,
    /// Those that came with backups.
    pub restored: Vec<[u8; 32]>,
}

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// A game must have one of these, so an empty list finds nothing.
    pub statuses: Vec<Status>,
    pub network_only: bool,
    /// Only games whose order is below this.
    pub before: Option<i64>,
    pub limit: u32,
    /// A game must have all of these.
    pub labels: Vec<String>,
    /// A game must have one of these, if there are any.
    pub any_labels: Vec<String>,
    /// Whether the latest is the one whose row has the latest `updated`. The order then only breaks ties.
    pub by_date: bool,
    pub unseen_only: bool,
    pub unlabelled_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub order: i64,
    pub id: String,
}

/// The games against one opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub opponent: String,
    pub latest_game: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// What came of a damaged database.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rescue {
    /// Where the damaged file now is.
    pub kept: PathBuf,
    pub saved: u32,
    /// Games of which only a trace was left.
    pub lost: u32,
    /// Whether more may be gone than `lost` counts: games that left no trace, or the latest moves.
    pub maybe_more: bool,
}
