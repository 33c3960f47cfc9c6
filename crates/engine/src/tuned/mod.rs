//! The quick path for two players on nine boards of nine cells, under `classic` or `standard`.
//!
//! It is public for the [`Solver`], and for the training and benchmark programs. Play needs only [`crate::Engine`].

pub mod features;
mod grid;
pub mod network;
mod ordering;
mod position;
mod pruning;
pub(crate) mod rank_moves;
pub(crate) mod recipe;
mod row;
mod search;
mod solver;
mod table;
mod verdict;

pub use crate::limits::Budget;
pub use position::{Move, Position, Variant};
pub use search::Searcher;
pub use solver::{OutOfWork, Solver};
pub use verdict::Verdict;
