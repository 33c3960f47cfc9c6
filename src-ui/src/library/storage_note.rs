//! In a browser, how long the games last there, and the way to export them.

use uttt_api::Request;
use yew::prelude::*;

use crate::{client::sends, platform::browser, text::t, widgets::button};

#[component]
pub fn StorageNote() -> Html {
    html! {
        if browser::is_web_build() {
            <section id="storage">
                <h2>{t!("storage")}</h2>
                <div class="stack">{button("export-all", "", sends(Request::ExportAll))}</div>
                <small class="muted caption">{if browser::is_served_by_phone() { t!("storage-at-table") } else { t!("storage-about") }}</small>
            </section>
        }
    }
}
