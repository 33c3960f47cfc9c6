//! Getting text into and out of the app.

use std::rc::Rc;

use uttt_api::PhoneCall;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::{bridge::window, notices::Notices, phone, text::t};

/// Whether `text` is meant as an invite, whole or not. A message may wrap it anywhere.
pub fn holds_invite(text: &str) -> bool {
    text.to_ascii_lowercase().replace(char::is_whitespace, "").contains("uttt://")
}

/// The id in the link that a notification carries.
pub fn linked_game(text: &str) -> Option<&str> {
    text.trim().strip_prefix("uttt://open/")
}

/// Through the share sheet, or where there is none, the clipboard.
pub fn share(notices: &Rc<Notices>, text: String) {
    if phone::is_android() { phone::tell(PhoneCall::Share { text }) } else { copy(notices, &text) }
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
