use yew::prelude::*;

use super::{buttons::icon_button, icon::Icon};
use crate::client::navigator;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Header(Props { title, children }: &Props) -> Html {
    html! {
        <header class="header">
            {icon_button("back", Icon::BACK, Callback::from(|_| navigator().leave_page()))}
            <h1>{title}</h1>
            {children.clone()}
        </header>
    }
}
