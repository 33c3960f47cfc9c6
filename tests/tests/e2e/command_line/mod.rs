//! The commands of `uttt`, but for `pipe`.

mod backups;
pub mod by_post;
mod check;
mod clocks;
mod commands;
mod copies;
mod days;
mod messages;
mod relay;
pub mod stopping;
