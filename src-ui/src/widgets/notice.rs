use gloo_timers::callback::Timeout;
use yew::prelude::*;

use uttt_api::Request;

use super::{Icon, button, icon};
use crate::{
    client::{NoticeKind, use_client},
    store::use_select,
    text::t,
};

const SHOWN_MS: u32 = 3500;
const UNDO_SHOWN_MS: u32 = 10_000;

#[component]
pub fn NoticeBar() -> Html {
    let client = use_client();
    let notice = use_select(&client.model, |model| model.notice.clone());
    let dismiss = client.callback(|client, ()| client.model.update(|model| model.notice = None));
    let on_timeout = dismiss.clone();
    use_effect_with(notice.clone(), |notice| {
        let shown_for = notice.as_ref().as_ref().and_then(|notice| match notice.kind {
            NoticeKind::Passing => Some(SHOWN_MS),
            NoticeKind::Deleted => Some(UNDO_SHOWN_MS),
            NoticeKind::Serious => None,
        });
        let timer = shown_for.map(|ms| Timeout::new(ms, move || on_timeout.emit(())));
        move || drop(timer)
    });
    let undelete = client.callback(|client, _| {
        client.model.update(|model| model.notice = None);
        client.request(Request::Undelete);
        client.refresh_shelf();
        client.request(Request::Home);
    });
    html! {
        <div class="notices" role="alert">
            if let Some(notice) = &*notice {
                <div id="notice" class={classes!("notice", (notice.kind != NoticeKind::Passing).then_some("with-button"))}>
                    <span>{&notice.text}</span>
                    if notice.kind == NoticeKind::Deleted { {button("undo", "", undelete)} }
                    if notice.kind == NoticeKind::Serious {
                        <button class="icon-button" onclick={dismiss.reform(drop)} aria-label={t!("close")}>{icon(Icon::Close)}</button>
                    }
                </div>
            }
        </div>
    }
}
