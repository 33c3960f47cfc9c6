//! The whole app as a state machine: [`Input`]s go in with the time, and [`Effect`]s come out. It has
//! no thread, socket, clock or randomness of its own. A driver gives it those, and a [`uttt_store::Storage`].
//!
//! The modules are listed in layers. Each imports only from those that are listed before it.
//!
//! This crate is internal: its items may change in any release.

mod problems;

mod driver;

mod saved;

mod device;

mod connection_check;
mod game;

mod games;

mod joining;
mod learning;
mod library;

mod backup;
mod people;
mod starting;
mod sync;

mod runtime;

pub use driver::{
    Answer, COMPUTER_PACE, Call, Config, Effect, Input, JobId, LinkSupport, NetEvent, Now, OnlineConfig,
    Plan, Question, ReadGames, Records, SiteServer, TimeZone, node_address, site_address,
};
pub use library::{export, game_by_start};
pub use problems::of_store as store_problem;
pub use runtime::Core;
pub use sync::background_check::copy_for_background_check;
