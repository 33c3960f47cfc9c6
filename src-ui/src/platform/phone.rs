//! What the pages ask of Android. Elsewhere the calls fail, and the pages do without.

use gloo_timers::callback::Timeout;
use js_sys::Reflect;
use uttt_api::PhoneCall;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::spawn_local;

use super::{bridge, browser, window};

const BUZZ_MS: u32 = 10;
const BETWEEN_BUZZES_MS: u32 = 130;

/// Whether this is the Android app.
pub fn is_android() -> bool {
    is_on_android() && !browser::is_web_build()
}

/// Whether the device runs Android, in the app or not.
pub fn is_on_android() -> bool {
    window().navigator().user_agent().is_ok_and(|agent| agent.contains("Android"))
}

pub(super) async fn call(call: PhoneCall) -> Result<JsValue, JsValue> {
    bridge::call("ask_phone", "json", &serde_json::to_string(&call).unwrap_throw().into()).await
}

/// Makes a call whose answer does not matter.
pub fn tell(request: PhoneCall) {
    if is_android() {
        spawn_local(async { drop(call(request).await) });
    }
}

/// A short buzz, where the device can.
pub fn buzz() {
    if browser::is_web_build() && browser::has("vibrate") {
        window().navigator().vibrate_with_duration(BUZZ_MS);
    }
    tell(PhoneCall::Haptic);
}

/// Several in a row, which cannot be taken for the buzz of a move.
pub fn buzz_times(count: u32) {
    for index in 0..count {
        Timeout::new(index * BETWEEN_BUZZES_MS, buzz).forget();
    }
}

/// Only the Android app can tell. An iPhone's browser keeps quiet by itself.
pub async fn is_silenced() -> bool {
    if !is_android() {
        return false;
    }
    let answer = call(PhoneCall::CheckSilentMode).await;
    answer.and_then(|answer| Reflect::get(&answer, &"silent".into())).is_ok_and(|silent| silent.is_truthy())
}

/// Whether the local network may be used. With `ask`, the system's prompt is shown if it is due.
pub async fn has_local_network(ask: bool, ask_to_notify: bool) -> bool {
    if browser::is_web_build() {
        return true;
    }
    let answer = call(PhoneCall::CheckAccess { ask, ask_to_notify }).await;
    answer.and_then(|answer| Reflect::get(&answer, &"granted".into())).ok().and_then(|is| is.as_bool())
        != Some(false)
}
