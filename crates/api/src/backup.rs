//! Backing up and restoring. A backup's file passes between the core and a front end in parts, as base64.

use serde::{Deserialize, Serialize};

/// A front end refuses a larger file without reading it.
pub const MAX_BACKUP_BYTES: u32 = 100_000_000;
/// How much of a file a front end should give in one [`crate::Request::ReadBackup`].
pub const BACKUP_PART_BYTES: u32 = 192 << 10;
pub const BACKUP_EXTENSION: &str = "uttt-backup";

/// What a backup holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackupSummary {
    /// When it was made, in seconds since 1970.
    pub date: i64,
    /// The player's name, which may be empty.
    pub name: String,
    pub games: u32,
    /// How many of the games are unfinished matches.
    pub matches: u32,
    pub opponents: u32,
    /// On reading and restoring: how many of the games this device lacked, or had only an earlier part of.
    pub new: u32,
    /// On backing up: how many games were left out because they are damaged.
    pub damaged: u32,
}
