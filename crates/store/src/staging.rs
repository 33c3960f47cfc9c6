//! Games that are added out of sight, a slice at a time, and then appear all at once.
//!
//! A staged game has an order below the **floor**, and every query passes over those. So a commit only has to
//! lower the floor, however many games there are.

use crate::GameWrite;

/// The preference that holds the floor. It is stored, so it never changes.
pub(crate) const FLOOR: &str = "staging-floor";
pub(crate) const NO_FLOOR: i64 = i64::MIN;
/// Between the first staged game and the floor, and between that and the games in sight.
const GAP: i64 = 1 << 24;

/// What is saved along with the staged games.
#[derive(Clone, Debug, Default)]
pub struct Commit {
    pub writes: Vec<GameWrite>,
    pub preferences: Vec<(&'static str, Vec<u8>)>,
}

pub(crate) fn read_floor(saved: Option<&[u8]>) -> i64 {
    saved.and_then(|bytes| bytes.try_into().ok()).map_or(NO_FLOOR, i64::from_le_bytes)
}

pub(crate) fn floor_below(lowest_order: Option<i64>) -> i64 {
    lowest_order.unwrap_or_default().min(0).saturating_sub(GAP)
}

pub(crate) fn next_order(last_staged: Option<i64>, floor: i64) -> i64 {
    last_staged.map_or(floor.saturating_sub(GAP), |last| last + 1)
}
