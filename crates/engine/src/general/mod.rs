//! Play under any settings: a Monte Carlo tree search on a board of bit masks.

mod board;
mod heuristics;
mod shape;
mod tree;

pub(crate) use heuristics::{beginner_click, greedy_click};
pub(crate) use tree::{rank_moves, search};
