//! Whole apps, each a production `Core`, on a fake clock, network, disk and engine.
//!
//! A `world` holds a few phones made of `fakes`, and its `referee` checks all that they save, send and show.
//! Two kinds of test drive it: `stories` are scripted, and `random` has random players under random faults.
//!
//! A seed repeats a random run: `UTTT_SEEDS=1234..1235 ./x test --test apps`. With `UTTT_TRACE=1`, any test
//! prints every step.

mod backups;
mod copies;
mod fakes;
mod random;
mod referee;
mod stories;
mod violation;
mod world;
