use yew::prelude::*;

use super::{buttons::icon_button, icon::Icon};
use crate::client::use_client;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Header(Props { title, children }: &Props) -> Html {
    let client = use_client();
    html! {
        <header class="header">
            {icon_button("back", Icon::Back, client.callback(|client, _| client.navigator.leave_page()))}
            <h1>{title}</h1>
            {children.clone()}
        </header>
    }
}
