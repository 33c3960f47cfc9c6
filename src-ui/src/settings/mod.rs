//! The Settings page: how the app looks and feels, and how it goes online.

mod addresses;
mod connection_check;

pub use connection_check::connection_check;
use uttt_api::{Preferences, Request};
use yew::prelude::*;

use self::{addresses::Addresses, connection_check::CheckReport};
use crate::{
    backup,
    client::{Dialog, preferences, sends, shows, updates, use_store},
    library::storage_note,
    onboarding::consent,
    platform::{browser, phone},
    text::{t, words},
    widgets::{Header, Icon, Sheet, button, icon, preference_switch, switch},
};

#[component]
pub fn SettingsPage() -> Html {
    let all = use_store(&preferences().current);
    let addresses = |message: &'static str, field: fn(&mut Preferences) -> &mut Vec<String>| {
        let onchange = Callback::from(move |lines| preferences().change(|all| *field(all) = lines));
        html! { <Addresses {message} saved={field(&mut (*all).clone()).clone()} {onchange}/> }
    };
    let allow = Callback::from(|is_on| if is_on { consent().then(|| ()) } else { consent().withdraw() });
    let set_checks =
        Callback::from(|is_on: bool| preferences().change(|all| all.online.no_background_checks = !is_on));
    let has_libp2p = !browser::is_web_build();
    html! {
        <main class="page">
            <Header title={t!("options")}/>
            <div class="content columns">
                <div class="column">
                    <section>
                        <h2>{t!("options-playing")}</h2>
                        <div class="group">
                            {preference_switch(&all, "option-confirm", |all| &mut all.confirm_moves)}
                            {preference_switch(&all, "option-sound", |all| &mut all.sound)}
                            {preference_switch(&all, "option-colour-blind", |all| &mut all.colour_blind)}
                            {switch("option-messages", !all.messages_off, Callback::from(|is_on: bool| preferences().change(|all| all.messages_off = !is_on)))}
                        </div>
                    </section>
                    <section>
                        <h2>{t!("options-online")}</h2>
                        <div class="group">
                            if all.online.agreed || all.online.withdrawn { {switch("option-agreed", all.online.agreed, allow)} }
                            if phone::is_android() { {switch("option-looks", !all.online.no_background_checks, set_checks)} }
                            {preference_switch(&all, "option-ignore-challenges", |all| &mut all.ignore_challenges)}
                        </div>
                    </section>
                    <details class="more">
                        <summary id="advanced">
                            <span class="card-text"><b>{t!("options-advanced")}</b><small>{if has_libp2p { t!("options-advanced-about") } else { t!("option-mailboxes") }}</small></span>{icon(Icon::NEXT)}
                        </summary>
                        <div class="group">
                            {addresses("option-mailboxes", |all| &mut all.online.mailboxes)}
                            if has_libp2p { {addresses("option-relays", |all| &mut all.online.relays)} }
                            {preference_switch(&all, "option-own-only", |all| &mut all.online.own_relays_only)}
                            if has_libp2p && !all.online.own_relays_only { {addresses("option-bootstrap", |all| &mut all.online.bootstrap)} }
                        </div>
                    </details>
                </div>
                <div class="column">
                    {backup::settings_section()}
                    {storage_note(Html::default())}
                    <section>
                        <h2>{t!("options-help")}</h2>
                        <div class="stack">
                            {button("check-connection", "", shows(Dialog::Check))}
                            if has_libp2p { {button("copy-report", "", sends(Request::ConnectionReport))} }
                        </div>
                        if has_libp2p { <small class="muted caption">{t!("copy-report-about")}</small> }
                    </section>
                    <small id="version" class="muted">{updates().version()}</small>
                    <small class="muted">{t!("options-system")}if words().language != "en" { {" "}{t!("options-translated")} }</small>
                </div>
            </div>
            <Sheet dialog={Dialog::Check} title={t!("check-connection")}><CheckReport/></Sheet>
        </main>
    }
}
