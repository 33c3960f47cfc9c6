//! The whole app as a state machine: [`Input`]s go in with the time, and [`Effect`]s come out. It has
//! no thread, socket, clock or randomness of its own. A driver gives it those, and a [`uttt_store::Storage`].
//!
//! This crate is internal: its items may change in any release.

mod challenges;
mod convert;
mod core;
mod driver;
mod facts;
mod fair_start;
mod game;
mod games;
mod handlers;
mod io;
mod job;
mod labels;
mod learning;
mod library;
mod lifecycle;
mod lobby;
mod look;
mod marks;
mod network;
mod notes;
mod online;
mod page;
mod parts;
mod people;
mod phone;
mod plan;
mod post;
mod preferences;
mod problems;
mod reading;
mod record;
mod requests;
mod review;
mod starting;
mod stopwatch;
mod stored;
mod study;
mod surroundings;
mod syncing;
mod turns;

pub use driver::{COMPUTER_PACE, Config, Effect, Input, LinkSupport, NetEvent, Now, SiteServer};
pub use job::{Answer, JobId, Question};
pub use library::{export, game_by_start};
pub use look::copy_for_background_check;
pub use online::{OnlineConfig, node_address, site_address};
pub use plan::Plan;
pub use problems::of_store as store_problem;
pub use reading::{ReadGames, Records};
pub use requests::Call;

pub use crate::core::Core;
