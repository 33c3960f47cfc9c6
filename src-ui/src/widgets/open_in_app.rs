use yew::prelude::*;

use crate::{
    platform::{browser, phone},
    text::t,
};

/// For someone who may have the app, and whose tap on an invite has led here.
#[component]
pub fn OpenInApp() -> Html {
    let invite = if phone::is_on_android() { browser::invite() } else { None };
    let code = invite.as_ref().and_then(|invite| invite.rsplit_once("://")).map(|(_, code)| code);
    html! {
        if let Some(code) = code {
            <a id="open-in-app" class="button" href={format!("uttt://{code}")}>{t!("open-in-app")}</a>
        }
    }
}
