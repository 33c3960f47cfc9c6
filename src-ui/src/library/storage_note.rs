//! In a browser, how long the games last there, and the way to export them.

use uttt_api::Request;
use yew::prelude::*;

use crate::{client::sends, platform::browser, text::t, widgets::button};

/// `back_up` is the button for that, where the page has no other.
pub fn storage_note(back_up: Html) -> Html {
    html! {
        if browser::is_web_build() {
            <section id="storage">
                <h2>{t!("storage")}</h2>
                <div class="buttons">{back_up}{button("export-all", "", sends(Request::ExportAll))}</div>
                <small class="muted caption">{if browser::is_served_by_phone() { t!("storage-at-table") } else { t!("storage-about") }}</small>
            </section>
        }
    }
}
