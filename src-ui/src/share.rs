//! Getting text out of the app.

use uttt_api::PhoneCall;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::{bridge::window, client::Client, phone, text::t};

/// Through the share sheet, or where there is none, the clipboard.
pub fn share(client: &Client, text: String) {
    if phone::is_android() { phone::tell(PhoneCall::Share { text }) } else { copy(client, &text) }
}

pub fn copy(client: &Client, text: &str) {
    let (client, clipboard) = (client.clone(), window().navigator().clipboard());
    // A web view that does not count the page as secure has no clipboard at all.
    let writing = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(text)));
    spawn_local(async move {
        let is_copied = match writing {
            Some(writing) => writing.await.is_ok(),
            None => false,
        };
        client.notify(if is_copied { t!("copied") } else { t!("copy-failed") });
    });
}
