//! What the pages need of the web view, the browser and the phone.

pub mod animations;
pub mod bridge;
pub mod browser;
pub mod double_tap;
pub mod files;
pub mod focus;
pub mod language;
pub mod links;
pub mod phone;
pub mod quick_tap;
pub mod sound;
mod timestamp;

pub use timestamp::Timestamp;
use wasm_bindgen::{JsCast, UnwrapThrowExt, closure::Closure};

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

/// Calls `act` once the next frame has been drawn, or soon if the page is hidden and draws none.
pub fn after_paint(act: impl FnOnce() + 'static) {
    let act: Box<dyn FnOnce()> = Box::new(act);
    let in_next_task = move || {
        gloo_timers::callback::Timeout::new(0, act).forget();
    };
    if document().hidden() {
        return in_next_task();
    }
    window().request_animation_frame(Closure::once_into_js(in_next_task).unchecked_ref()).ok();
}
