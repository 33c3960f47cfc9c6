//! The real core through `uttt pipe`, on loopback.

mod actions;
mod computer;
mod json;
mod launch;
mod lists;
mod matches;
pub mod records;
mod saving;
