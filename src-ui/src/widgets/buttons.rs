use yew::prelude::*;

use super::icon::{Icon, icon};
use crate::text::t;

/// A button with an icon and a label, whose id is its message's.
pub fn action(message: &'static str, picture: Icon, onclick: Callback<MouseEvent>, enabled: bool) -> Html {
    html! {
        <button id={message} class="action" {onclick} disabled={!enabled}>{icon(picture)}<span>{t!(message)}</span></button>
    }
}

/// An [`action`] in a menu, which leaves out what cannot be done.
pub fn menu_item(
    message: &'static str,
    picture: Icon,
    onclick: Callback<MouseEvent>,
    is_possible: bool,
) -> Html {
    if is_possible { action(message, picture, onclick, true) } else { Html::default() }
}

/// A text button, whose id is its message's.
pub fn button(message: &'static str, class: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button id={message} class={classes!("button", class)} {onclick}>{t!(message)}</button> }
}

/// A button that shows only an icon, whose id is its label's message.
pub fn icon_button(message: &'static str, picture: Icon, onclick: Callback<MouseEvent>) -> Html {
    html! { <button id={message} class="icon-button" {onclick} aria-label={t!(message)}>{icon(picture)}</button> }
}
