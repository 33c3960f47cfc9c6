//! The browsers and web views that show the pages, each driven through WebDriver.

mod bridge;
mod chromium;
mod firefox;
mod phone;
mod tab;
mod webkit;

pub use chromium::Chromium;
pub use firefox::Firefox;
pub use phone::Phone;
pub use tab::{Tab, brightness};
pub use webkit::{WebKit, Window};
