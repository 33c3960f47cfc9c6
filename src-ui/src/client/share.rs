//! Getting text into and out of the app.

use std::rc::Rc;

use uttt_api::PhoneCall;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::{bridge::window, browser, notices::Notices, phone, text::t};

/// Whether `text` is meant as an invite, whole or not. A message may wrap it anywhere.
pub fn holds_invite(text: &str) -> bool {
    text.to_ascii_lowercase().replace(char::is_whitespace, "").contains("uttt://")
}

/// The id in the link that a notification carries.
pub fn linked_game(text: &str) -> Option<&str> {
    text.trim().strip_prefix("uttt://open/")
}

pub fn has_share_sheet() -> bool {
    phone::is_android() || browser::is_in_one() && browser::has("share")
}

/// Through the share sheet. Failing that through the clipboard, and failing that as a file.
pub fn share(notices: &Rc<Notices>, text: String) {
    if phone::is_android() {
        phone::tell(PhoneCall::Share { text });
    } else if has_share_sheet() {
        let notices = notices.clone();
        spawn_local(async move {
            let outcome = async { JsFuture::from(browser::share(&text)?).await }.await;
            let is_closed_by_player =
                |error: &JsValue| error.unchecked_ref::<js_sys::Error>().name() == "AbortError";
            if outcome.is_err_and(|error| !is_closed_by_player(&error)) {
                copy(&notices, &text);
            }
        });
    } else if browser::is_at_a_table() {
        save(&text);
    } else {
        copy(notices, &text);
    }
}

/// In a browser, as a download.
pub fn save(records: &str) {
    browser::save_file("ultimate-tic-tac-toe.txt", records);
}

pub fn copy(notices: &Rc<Notices>, text: &str) {
    let (notices, clipboard) = (notices.clone(), window().navigator().clipboard());
    // A web view that does not count the page as secure has no clipboard at all.
    let writing = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(text)));
    spawn_local(async move {
        let is_copied = match writing {
            Some(writing) => writing.await.is_ok(),
            None => false,
        };
        notices.say(if is_copied { t!("copied") } else { t!("copy-failed") });
    });
}
