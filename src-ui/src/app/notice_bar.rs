use gloo_timers::callback::Timeout;
use uttt_api::Request;
use yew::prelude::*;

use super::{
    buttons::button,
    icon::{Icon, icon},
};
use crate::{client::use_client, store::use_store, text::t};

const SHOWN_MS: u32 = 3500;
/// A long notice stays for as long as it takes to read.
const MS_PER_CHARACTER: u32 = 70;
const UNDO_SHOWN_MS: u32 = 10_000;

#[component]
pub fn NoticeBar() -> Html {
    let client = use_client();
    let (shown, deleted) = (use_store(&client.notices.shown), use_store(&client.trash.deleted));
    let notices = client.notices.clone();
    use_effect_with(shown.passing.clone(), |passing| {
        let timer = passing.as_ref().map(|passing| {
            let ms = SHOWN_MS.max(passing.text.chars().count() as u32 * MS_PER_CHARACTER);
            Timeout::new(ms, move || notices.end_passing())
        });
        move || drop(timer)
    });
    let trash = client.trash.clone();
    use_effect_with(deleted.clone(), |deleted| {
        let timer = (!deleted.is_empty()).then(|| Timeout::new(UNDO_SHOWN_MS, move || trash.forget()));
        move || drop(timer)
    });
    let undo = client.callback(|client, _| {
        client.trash.undo();
        client.app.request(Request::Home);
    });
    html! {
        <div id="notice" class="notices" role="alert">
            if let Some(passing) = &shown.passing {
                <div class="notice" onclick={client.callback(|client, _| client.notices.end_passing())}>{&passing.text}</div>
            }
            if let Some(text) = &shown.serious {
                <div class="notice with-button">
                    <span>{text}</span>
                    <button class="icon-button" onclick={client.callback(|client, _| client.notices.close_serious())} aria-label={t!("close")}>
                        {icon(Icon::Close)}
                    </button>
                </div>
            }
            if !deleted.is_empty() {
                <div class="notice with-button"><span>{t!("deleted", count = deleted.len())}</span>{button("undo", "", undo)}</div>
            }
        </div>
    }
}
