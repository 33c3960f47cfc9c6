//! The ways from the site to the Android app.

use yew::prelude::*;

use crate::{
    client::{Page, navigator},
    platform::{browser, phone},
    text::t,
};

/// For someone who may have the app, and whose tap on an invite has led here.
#[component]
pub fn OpenInApp() -> Html {
    let address = navigator().address();
    let is_offered = browser::is_web_build() && phone::is_on_android() && address.page == Page::Friend;
    html! {
        if is_offered && let Some((_, code)) = address.detail.rsplit_once("://") {
            <a id="open-in-app" class="button" href={format!("uttt://{code}")}>{t!("open-in-app")}</a>
        }
    }
}

pub fn get_the_app() -> Html {
    html! {
        if phone::is_on_android() && let Some(href) = browser::app_download() {
            <a id="get-the-app" class="button quiet" {href}>{t!("get-the-app")}</a>
        }
    }
}
