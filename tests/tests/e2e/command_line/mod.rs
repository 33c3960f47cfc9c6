//! The commands of `uttt`, but for `pipe`.

pub mod by_post;
mod clocks;
mod commands;
mod days;
mod messages;
mod relay;
pub mod stopping;
