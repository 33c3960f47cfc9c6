//! Getting text out of the app.

use uttt_api::PhoneCall;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::ShareData;

use super::notices::notices;
use crate::{
    platform::{browser, phone, window},
    text::t,
};

pub fn has_share_sheet() -> bool {
    phone::is_android() || browser::is_web_build() && browser::has("share")
}

/// Through the share sheet. Failing that through the clipboard, and failing that as a file.
pub fn share(text: String) {
    if phone::is_android() {
        phone::tell(PhoneCall::Share { text });
    } else if has_share_sheet() {
        spawn_local(async move {
            let data = ShareData::new();
            data.set_text(&text);
            let outcome = JsFuture::from(window().navigator().share_with_data(&data)).await;
            let is_closed_by_player =
                |error: &JsValue| error.unchecked_ref::<js_sys::Error>().name() == "AbortError";
            if outcome.is_err_and(|error| !is_closed_by_player(&error)) {
                copy(&text);
            }
        });
    } else if browser::is_served_by_phone() {
        save(&text);
    } else {
        copy(&text);
    }
}

/// In a browser, as a download.
pub fn save(records: &str) {
    browser::save_file("ultimate-tic-tac-toe.txt", records);
}

pub fn copy(text: &str) {
    let clipboard = window().navigator().clipboard();
    // A web view that does not count the page as secure has no clipboard at all.
    let writing = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(text)));
    spawn_local(async move {
        let is_copied = match writing {
            Some(writing) => writing.await.is_ok(),
            None => false,
        };
        notices().say(if is_copied { t!("copied") } else { t!("copy-failed") });
    });
}
