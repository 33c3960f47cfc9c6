//! Saved games, in SQLite or in memory. Headers and entries are bytes here: this crate knows nothing
//! of the game.
//!
//! This crate is internal: its items may change in any release.

mod error;
mod game;
mod journal;
mod memory;
#[cfg(not(target_family = "wasm"))]
mod sqlite;
mod staging;
mod storage;

pub use error::StoreError;
pub use game::{GameRow, GameWrite, SavedGame, Status};
pub use journal::{Changes, Journal};
pub use memory::MemoryStore;
#[cfg(not(target_family = "wasm"))]
pub use sqlite::{DATABASE_FILE, Store, device_seed};
pub use staging::Commit;
pub use storage::{Listed, Query, Rescue, Seeds, Storage, Tally};
