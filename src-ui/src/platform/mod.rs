//! What the pages need of the web view, the browser and the phone.

pub mod bridge;
pub mod browser;
pub mod double_tap;
pub mod files;
pub mod language;
pub mod links;
pub mod phone;
pub mod sound;
mod timestamp;

pub use timestamp::Timestamp;
use wasm_bindgen::UnwrapThrowExt;

pub fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> web_sys::Document {
    window().document().unwrap_throw()
}

pub fn now() -> Timestamp {
    let page_ms = window().performance().map_or(0.0, |page| page.now());
    Timestamp { date_ms: js_sys::Date::now(), page_ms }
}

/// In seconds since 1970.
pub fn today() -> i64 {
    (js_sys::Date::now() / 1000.0) as i64
}
