//! What every feature shares: the requests to the core, the route, the notices and the preferences.

mod address;
mod callbacks;
mod history;
mod navigator;
mod notices;
mod preferences;
mod requests;
mod route;
pub mod share;
mod store;
mod updates;

pub use callbacks::{closes_dialog, opens, opens_new_game, sends, shows};
pub use history::Entry;
pub use navigator::{navigator, use_address};
pub use notices::notices;
pub use preferences::{preferences, use_preferences};
pub use requests::requests;
pub use route::{Dialog, Page, Route};
pub use store::{Store, singleton, use_select, use_store};

pub use updates::updates;
