//! Who sees what in online play.

use yew::prelude::*;

use super::in_browser::OpenInApp;
use crate::{
    browser,
    client::{use_client, use_preferences},
    route::Dialog,
    text::t,
    widgets::{Sheet, button},
};

#[component]
pub fn ConsentSheet() -> Html {
    let client = use_client();
    let agreed_to_relays_only = *use_preferences(|all| all.online.agreed && !all.online.agreed_to_mailboxes);
    html! {
        <Sheet dialog={Dialog::Consent} title={t!("consent-title")}>
            <p>
                if agreed_to_relays_only { <b id="consent-again">{t!("consent-again")}</b>{" "} }
                {t!("consent-about")}
            </p>
            <dl class="terms">
                <dt>{t!("consent-mailboxes")}</dt><dd>{t!("consent-mailboxes-about")}</dd>
                if !browser::is_in_one() { <dt>{t!("consent-relays")}</dt><dd>{t!("consent-relays-about")}</dd> }
            </dl>
            <small class="muted">{t!("consent-own")}</small>
            <div class="buttons">
                {button("cancel", "", client.closes_dialog())}
                {button("consent-agree", "primary", client.callback(|client, _| client.consent.agree()))}
            </div>
            <OpenInApp/>
        </Sheet>
    }
}
