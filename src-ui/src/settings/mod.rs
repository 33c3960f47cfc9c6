//! The Settings page: how the app looks and feels, and how it goes online.

use uttt_api::{Preferences, Request};
use yew::prelude::*;

use super::in_browser::StorageNote;
use crate::{
    browser,
    client::use_client,
    phone,
    store::use_store,
    text::{t, words},
    widgets::{Addresses, Header, Icon, button, icon, switch},
};

#[component]
pub fn Options() -> Html {
    let client = use_client();
    let preferences = use_store(&client.preferences.current);
    let toggle = |message: &'static str, field: fn(&mut Preferences) -> &mut bool| {
        let onchange =
            client.callback(move |client, is_on| client.preferences.change(|all| *field(all) = is_on));
        switch(message, *field(&mut (*preferences).clone()), onchange)
    };
    let addresses = |message: &'static str, field: fn(&mut Preferences) -> &mut Vec<String>| {
        let onchange =
            client.callback(move |client, lines| client.preferences.change(|all| *field(all) = lines));
        html! { <Addresses {message} saved={field(&mut (*preferences).clone()).clone()} {onchange}/> }
    };
    let allow = client.callback(
        |client, is_on| {
            if is_on { client.consent.then(|| ()) } else { client.consent.withdraw() }
        },
    );
    let set_checks = client.callback(|client, is_on: bool| {
        client.preferences.change(|all| all.online.no_background_checks = !is_on)
    });
    let has_libp2p = !browser::is_in_one();
    html! {
        <main class="page">
            <Header title={t!("options")}/>
            <div class="content">
                <section>
                    <h2>{t!("options-playing")}</h2>
                    <div class="group">
                        {toggle("option-confirm", |all| &mut all.confirm_moves)}
                        {toggle("option-sound", |all| &mut all.sound)}
                        {toggle("option-colour-blind", |all| &mut all.colour_blind)}
                    </div>
                </section>
                <section>
                    <h2>{t!("options-online")}</h2>
                    <div class="group">
                        if preferences.online.agreed || preferences.online.withdrawn { {switch("option-agreed", preferences.online.agreed, allow)} }
                        if phone::is_android() { {switch("option-looks", !preferences.online.no_background_checks, set_checks)} }
                        {toggle("option-ignore-challenges", |all| &mut all.ignore_challenges)}
                    </div>
                </section>
                <details class="more">
                    <summary id="advanced">
                        <span class="card-text"><b>{t!("options-advanced")}</b><small>{if has_libp2p { t!("options-advanced-about") } else { t!("option-mailboxes") }}</small></span>{icon(Icon::Next)}
                    </summary>
                    <div class="group">
                        {addresses("option-mailboxes", |all| &mut all.online.mailboxes)}
                        if has_libp2p { {addresses("option-relays", |all| &mut all.online.relays)} }
                        {toggle("option-own-only", |all| &mut all.online.own_relays_only)}
                        if has_libp2p && !preferences.online.own_relays_only { {addresses("option-bootstrap", |all| &mut all.online.bootstrap)} }
                    </div>
                </details>
                <StorageNote/>
                if has_libp2p {
                    <section>
                        <h2>{t!("options-help")}</h2>
                        <div class="stack">{button("copy-report", "", client.requests(Request::ConnectionReport))}</div>
                        <small class="muted caption">{t!("copy-report-about")}</small>
                    </section>
                }
                <small class="muted">{t!("options-system")}if words().language != "en" { {" "}{t!("options-translated")} }</small>
            </div>
        </main>
    }
}
