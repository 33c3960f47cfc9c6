//! Small parts that several pages use.

mod access;
mod buttons;
mod choices;
mod date;
mod delivery;
mod dialog;
mod face;
mod field;
mod header;
mod icon;
mod mark;
mod open_in_app;
mod overdue;
mod owner_class;
mod progress;
mod update;

pub use access::NetworkAccess;
pub use buttons::{action, button, icon_button, menu_item};
pub use choices::{marks, preference_switch, segments, switch};
pub use date::date;
pub use delivery::delivery_note;
pub use dialog::{Confirm, Sheet};
pub use face::face;
pub use field::Field;
pub use header::Header;
pub use icon::{Icon, icon};
pub use mark::mark;
pub use open_in_app::{OpenInApp, get_the_app};
pub use overdue::{PATIENCE_MS, use_overdue};
pub use owner_class::owner_class;
pub use progress::progress;

pub use update::{UpdateOffer, update_button};
