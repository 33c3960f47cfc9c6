//! The quick path for two players on nine boards of nine cells, under `classic` or `standard`.
//!
//! It is public for the [`Solver`], and for the training and benchmark programs. Play needs only [`crate::Engine`].

pub mod features;
mod grid;
pub mod network;
mod ordering;
mod position;
pub(crate) mod rank_moves;
pub(crate) mod recipe;
mod search;
mod solver;
mod table;

pub use crate::limits::Budget;
pub use position::{Move, Position, Variant};
pub use search::{Searcher, Verdict};
pub use solver::{OutOfWork, Solver};
