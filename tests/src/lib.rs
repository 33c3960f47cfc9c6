//! What the end-to-end tests drive: real `uttt` processes, the real window, browsers, and networks
//! made of namespaces. Nothing here contacts any host but loopback and those namespaces.
//!
//! This crate is internal: its items may change in any release.

mod app;
mod browsers;
mod lab;
mod paths;
mod process;
mod servers;
mod tour;
mod wait;

pub use app::{Device, Double, LOOPBACK, Pipe, Run, Script, Transport};
pub use browsers::{Chromium, Firefox, Phone, Tab, WebKit, Window, brightness};
pub use lab::{Host, Lab, Nat};
pub use paths::{bundle, bundle_version, checkout, copy_of_bundle, program};
pub use process::{Process, free_port};
pub use servers::{Authority, Gate, Habit, Kind, Kubo, Mailbox, Relay, Site, StandIn, TlsFront};
pub use tour::{X_WINS, tour};
pub use wait::{PATIENCE, shortened, until, within};
