use yew::prelude::*;

use super::{buttons::icon_button, icon::Icon};
use crate::{client::navigator, platform::focus};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    /// A small line under the title.
    #[prop_or_default]
    pub terms: Option<String>,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Header(Props { title, terms, children }: &Props) -> Html {
    use_effect_with((), |()| focus::recover());
    html! {
        <header class="header">
            {icon_button("back", Icon::BACK, Callback::from(|_| navigator().leave_page()))}
            <div class="titles">
                <h1 tabindex="-1">{title}</h1>
                if let Some(terms) = terms { <small id="terms">{terms}</small> }
            </div>
            {children.clone()}
        </header>
    }
}
