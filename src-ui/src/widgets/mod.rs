//! Small parts that several pages use.

mod access;
mod choices;
mod dialog;
mod field;
mod icon;
mod mark;
mod notice;
mod qr;
mod scanner;

pub use access::NetworkAccess;
pub use choices::{segments, switch};
pub use dialog::{Confirm, Sheet};
pub use field::Field;
pub use icon::{Icon, icon};
pub use mark::{Mark, owner_class};
pub use notice::NoticeBar;
pub use qr::Qr;
pub use scanner::Scanner;
use yew::prelude::*;

use crate::{client::use_client, text::t};

#[derive(PartialEq, Properties)]
pub struct HeaderProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Header(HeaderProps { title, children }: &HeaderProps) -> Html {
    let client = use_client();
    let parent = client.model.get().route.page.parent().unwrap_or_default();
    html! {
        <header class="header">
            {icon_button("back", Icon::Back, client.opens(parent))}
            <h1>{title}</h1>
            {children.clone()}
        </header>
    }
}

/// A button with an icon and a label, whose id is its message's.
pub fn action(message: &'static str, picture: Icon, onclick: Callback<MouseEvent>, enabled: bool) -> Html {
    html! {
        <button id={message} class="action" {onclick} disabled={!enabled}>{icon(picture)}<span>{t!(message)}</span></button>
    }
}

/// A text button, whose id is its message's.
pub fn button(message: &'static str, class: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button id={message} class={classes!("button", class)} {onclick}>{t!(message)}</button> }
}

/// A button that shows only an icon, whose id is its label's message.
pub fn icon_button(message: &'static str, picture: Icon, onclick: Callback<MouseEvent>) -> Html {
    html! { <button id={message} class="icon-button" {onclick} aria-label={t!(message)}>{icon(picture)}</button> }
}
