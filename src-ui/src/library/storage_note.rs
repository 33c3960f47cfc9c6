//! The parts of pages that only a browser shows.

use uttt_api::Request;
use yew::prelude::*;

use crate::{browser, client::use_client, phone, text::t, widgets::button};

/// For someone who may have the app, and whose tap on an invite has led here.
#[component]
pub fn OpenInApp() -> Html {
    let invite = browser::invite().filter(|_| phone::is_on_android());
    let code = invite.as_ref().and_then(|invite| invite.rsplit_once("://")).map(|(_, code)| code);
    html! {
        if let Some(code) = code {
            <a id="open-in-app" class="button" href={format!("uttt://{code}")}>{t!("open-in-app")}</a>
        }
    }
}

#[component]
pub fn StorageNote() -> Html {
    let client = use_client();
    html! {
        if browser::is_in_one() {
            <section id="storage">
                <h2>{t!("storage")}</h2>
                <div class="stack">{button("export-all", "", client.requests(Request::ExportAll))}</div>
                <small class="muted caption">{if browser::is_at_a_table() { t!("storage-at-table") } else { t!("storage-about") }}</small>
            </section>
        }
    }
}
