use uttt_api::{Preferences, Request};
use yew::prelude::*;

use super::{join::Join, name::OwnName, opponents::Opponents, seats::Seats, settings::SettingsForm};
use crate::{
    browser,
    client::{drafted, use_client, use_preferences},
    route::Page,
    store::use_select,
    text::t,
    widgets::{Header, Icon, button, icon, marks, segments},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
}

#[component]
pub fn NewGame(&Props { page }: &Props) -> Html {
    let client = use_client();
    let tab = |target: Page, picture: Icon| {
        let name = format!("new-{}", <&str>::from(target));
        html! {
            <button id={name.clone()} onclick={client.opens(target)} aria-current={(page == target).then_some("page")}>
                {icon(picture)}<span>{t!(&name)}</span>
            </button>
        }
    };
    let can_host = !browser::is_at_a_table();
    let has_opponents = *use_select(&client.people.all, |all| !all.is_empty()) && can_host;
    let start_local = client.callback(|client, _| {
        let Preferences { settings, names, computers, fair_start, .. } =
            client.preferences.current.get().clone();
        let names = if computers.is_empty() { names } else { Vec::new() };
        client.app.request_once(Request::NewLocal { settings, names, computers, fair_start });
    });
    let start_host = client.callback(|client, _| {
        let options = drafted(&client.preferences.current.get());
        client.starting.host(options);
    });
    let (form, start) = match page {
        Page::Join => (html! { <><Join/><OwnName/></> }, None),
        Page::Opponents => (html! { <><Opponents/><OwnMark/><SettingsForm/><OwnName/></> }, None),
        Page::Host => (
            html! { <><Where/><OwnMark/><SettingsForm/><OwnName/></> },
            Some(button("start-host", "primary", start_host)),
        ),
        _ => (html! { <><Seats/><SettingsForm/></> }, Some(button("start-local", "primary", start_local))),
    };
    html! {
        <main class="page">
            <Header title={t!("home-new")}/>
            <div class="content">
                <nav class="tabs">
                    {tab(Page::Local, Icon::Phone)}
                    if has_opponents || page == Page::Opponents { {tab(Page::Opponents, Icon::People)} }
                    if can_host { {tab(Page::Host, Icon::Host)} }
                    {tab(Page::Join, Icon::Search)}
                </nav>
                {form}
            </div>
            if let Some(start) = start { <footer>{start}</footer> }
        </main>
    }
}

#[component]
fn Where() -> Html {
    let client = use_client();
    let is_online = *use_preferences(|all| all.online.chosen);
    let choose =
        client.callback(|client, is_online| client.preferences.change(|all| all.online.chosen = is_online));
    if browser::is_in_one() {
        return html! { <small class="muted caption">{t!("where-browser")}</small> };
    }
    html! {
        <section>
            <h2>{t!("where")}</h2>
            {segments(t!("where"), [(false, "where-nearby".into()), (true, "where-online".into())], is_online, choose)}
            <small class="muted caption">{if is_online { t!("where-online-about") } else { t!("where-nearby-about") }}</small>
        </section>
    }
}

#[component]
fn OwnMark() -> Html {
    let client = use_client();
    let draft = use_preferences(drafted);
    let choose = client.callback(|client, seat| client.preferences.change(|all| all.host_seat = seat));
    marks(draft.settings.players(), draft.seat, choose)
}
