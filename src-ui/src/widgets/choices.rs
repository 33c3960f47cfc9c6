use uttt_api::Preferences;
use uttt_rules::Owner;
use yew::prelude::*;

use super::mark::mark;
use crate::{
    client::preferences,
    text::{t, words},
};

/// One of a few options, each named by the message that is also its id. Choosing the chosen one does nothing.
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
                    onclick={(option != chosen).then(|| onchoose.reform(move |_| option))}>{t!(&message)}</button>
            }
        </div>
    }
}

/// Which of the marks at a table of `players` the host plays.
pub fn marks(players: u8, chosen: u8, onchoose: Callback<u8>) -> Html {
    html! {
        <div class="setting alone">
            <span>{t!("your-mark")}</span>
            <div class="segments" role="radiogroup" aria-label={t!("your-mark")}>
                for seat in 0..players {
                    <button id={format!("mark-{seat}")} role="radio" aria-checked={(seat == chosen).to_string()}
                        aria-label={words().player(seat, "")} onclick={onchoose.reform(move |_| seat)}>
                        {mark(Owner::Player(seat))}
                    </button>
                }
            </div>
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

/// A [`switch`] that shows one field of `all`, and saves it.
pub fn preference_switch(
    all: &Preferences,
    message: &'static str,
    field: fn(&mut Preferences) -> &mut bool,
) -> Html {
    let onchange = Callback::from(move |is_on| preferences().change(|all| *field(all) = is_on));
    switch(message, *field(&mut all.clone()), onchange)
}
