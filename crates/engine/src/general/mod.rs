//! Play under any settings: a Monte Carlo tree search on a board of bit masks.

mod board;
mod instinct;
mod shape;
mod tree;

pub(crate) use instinct::{hasty_click, impulse};
pub(crate) use tree::{search, survey};
