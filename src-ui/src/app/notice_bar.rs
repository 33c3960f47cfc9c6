use gloo_timers::callback::Timeout;
use uttt_api::Request;
use yew::prelude::*;

use crate::{
    client::{notices, requests, use_store},
    library::trash,
    text::{t, words},
    widgets::{Icon, button, icon, update_button},
};

const SHOWN_MS: u32 = 3500;
/// A long notice stays for as long as it takes to read.
const MS_PER_CHARACTER: u32 = 70;
const UNDO_SHOWN_MS: u32 = 10_000;

#[component]
pub fn NoticeBar() -> Html {
    let toast = use_store(&notices().toast);
    let serious = use_store(&notices().serious);
    let deleted = use_store(&trash().deleted);
    use_effect_with((*toast).clone(), |toast| {
        let timer = toast.as_ref().map(|toast| {
            let least = if toast.undo.is_some() { UNDO_SHOWN_MS } else { SHOWN_MS };
            let ms = least.max(toast.text.chars().count() as u32 * MS_PER_CHARACTER);
            Timeout::new(ms, || notices().toast.set(None))
        });
        move || drop(timer)
    });
    use_effect_with(deleted.clone(), |deleted| {
        let timer = (!deleted.is_empty()).then(|| Timeout::new(UNDO_SHOWN_MS, || trash().forget()));
        move || drop(timer)
    });
    let undo = Callback::from(|_| {
        trash().undo();
        requests().send(Request::Home);
    });
    html! {
        <div id="notice" class="notices" role="alert">
            if let Some(toast) = &*toast {
                <div class={classes!("notice", toast.undo.is_some().then_some("with-button"))} onclick={Callback::from(|_| notices().toast.set(None))}>
                    <span>{&toast.text}</span>
                    if let Some(undo) = &toast.undo { {button("undo", "", undo.reform(drop))} }
                </div>
            }
            if let Some(problem) = &*serious {
                <div class="notice with-button">
                    <span>{words().problem(problem)}</span>
                    {update_button(problem)}
                    <button class="icon-button" onclick={Callback::from(|_| notices().serious.set(None))} aria-label={t!("close")}>
                        {icon(Icon::CLOSE)}
                    </button>
                </div>
            }
            if !deleted.is_empty() {
                <div class="notice with-button"><span>{t!("deleted", count = deleted.len())}</span>{button("undo", "", undo)}</div>
            }
        </div>
    }
}
