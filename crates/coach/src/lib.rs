//! Grades the moves of a game, says why they were mistakes, and judges the answers to exercises. `docs/learning.md`
//! has the rules that it goes by.
//!
//! This crate is internal: its items may change in any release.

mod accuracy;
mod capture;
mod comparison;
mod examine;
mod judge;
mod reasons;
pub mod tactics;

pub use accuracy::{Cost, accuracy};
pub use comparison::least_loss;
pub use examine::{CLOSE_LOOK, Finding, MISTAKEN, WORTH_EXAMINING, examine};
pub use judge::judge;
