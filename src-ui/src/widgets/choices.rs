use yew::prelude::*;

use crate::text::t;

/// One of a few options, each named by the message that is also its id.
pub fn segments<T: Copy + PartialEq + 'static>(
    label: String,
    options: impl IntoIterator<Item = (T, String)>,
    chosen: T,
    onchoose: Callback<T>,
) -> Html {
    html! {
        <div class="segments wide" role="radiogroup" aria-label={label}>
            for (option, message) in options {
                <button id={message.clone()} role="radio" aria-checked={(option == chosen).to_string()}
                    onclick={onchoose.reform(move |_| option)}>{t!(&message)}</button>
            }
        </div>
    }
}

/// An on-off setting, whose id is its message's. `MESSAGE-about` explains it.
pub fn switch(message: &'static str, is_on: bool, onchange: Callback<bool>) -> Html {
    html! {
        <button id={message} class="switch" role="switch" aria-checked={is_on.to_string()} onclick={onchange.reform(move |_| !is_on)}>
            <span class="card-text"><b>{t!(message)}</b><small>{t!(&format!("{message}-about"))}</small></span>
        </button>
    }
}
