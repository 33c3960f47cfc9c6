use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::{Icon, icon};
use crate::{client::use_client, store::use_select, text::t};

const SHOWN_MS: u32 = 3500;

#[component]
pub fn NoticeBar() -> Html {
    let client = use_client();
    let notice = use_select(&client.model, |model| model.notice.clone());
    let dismiss = client.callback(|client, ()| client.model.update(|model| model.notice = None));
    let on_timeout = dismiss.clone();
    use_effect_with(notice.clone(), |notice| {
        let is_passing = notice.as_ref().as_ref().is_some_and(|notice| !notice.is_serious);
        let timer = is_passing.then(|| Timeout::new(SHOWN_MS, move || on_timeout.emit(())));
        move || drop(timer)
    });
    html! {
        <div class="notices" role="alert">
            if let Some(notice) = &*notice {
                <div id="notice" class={classes!("notice", notice.is_serious.then_some("serious"))}>
                    <span>{&notice.text}</span>
                    if notice.is_serious {
                        <button class="icon-button" onclick={dismiss.reform(drop)} aria-label={t!("close")}>{icon(Icon::Close)}</button>
                    }
                </div>
            }
        </div>
    }
}
