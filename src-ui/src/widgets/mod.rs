//! Small parts that several pages use.

mod access;
mod addresses;
mod buttons;
mod choices;
mod delivery;
mod dialog;
mod field;
mod header;
mod icon;
mod mark;
mod notice;
mod overdue;
mod qr;
mod scanner;

pub use access::NetworkAccess;
pub use addresses::Addresses;
pub use buttons::{action, button, icon_button};
pub use choices::{marks, segments, switch};
pub use delivery::delivery_note;
pub use dialog::{Confirm, Sheet};
pub use field::Field;
pub use header::Header;
pub use icon::{Icon, icon};
pub use mark::{Mark, owner_class};
pub use notice::NoticeBar;
pub use overdue::{PATIENCE_MS, use_overdue};
pub use qr::Qr;
pub use scanner::Scanner;
