//! Grades the moves of a game, and says why they were mistakes. `docs/learning.md` has the rules that it goes by.
//!
//! This crate is internal: its items may change in any release.

mod accuracy;
mod examine;
mod forcing;
mod reason;

pub use accuracy::{Cost, accuracy};
pub use examine::{Finding, WORTH_EXAMINING, examine, least_loss};
