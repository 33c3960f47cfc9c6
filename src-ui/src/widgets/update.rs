//! Taking a newer version of the site.

use uttt_api::Problem;
use yew::prelude::*;

use super::button;
use crate::{
    client::{updates, use_store},
    platform::browser,
    text::t,
};

/// Beside a problem that a newer version would solve. The app is updated from outside.
pub fn update_button(problem: &Problem) -> Html {
    html! {
        if problem.code.asks_for_update() && browser::is_web_build() {
            {button("update-now", "primary", Callback::from(|_| updates().take()))}
        }
    }
}

#[component]
pub fn UpdateOffer() -> Html {
    let is_ready = *use_store(&updates().is_ready);
    html! {
        if is_ready {
            <div id="update-offer" role="status">
                <span>{t!("update-ready")}</span>
                {button("update-now", "", Callback::from(|_| updates().take()))}
            </div>
        }
    }
}
