use uttt_api::Request;
use yew::prelude::*;

use super::{
    clock::ClockChoice, join::Join, name::OwnName, opponents::Opponents, seats::Seats, settings::SettingsForm,
};
use crate::{
    browser,
    client::{host_request, host_seat, use_client, use_preferences},
    route::Page,
    store::use_select,
    text::t,
    widgets::{Header, Icon, button, icon, marks, segments, switch},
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
        let preferences = client.preferences.current.get().clone();
        let (options, mut names) = (preferences.draft, preferences.names);
        for (name, computer) in names.iter_mut().zip(&options.computers) {
            if computer.is_some() {
                name.clear();
            }
        }
        client.app.request_once(Request::NewLocal { options, names });
    });
    let start_host = client.callback(|client, _| {
        let preferences = client.preferences.current.get().clone();
        client.starting.host(preferences.online.chosen, |online| host_request(&preferences, online, None));
    });
    let (form, start) = match page {
        Page::Join => (html! { <><Join/><OwnName/></> }, None),
        Page::Opponents => {
            (html! { <><Opponents/><OwnMark/><SettingsForm/><ClockChoice/><OwnName/></> }, None)
        }
        Page::Host => (
            html! { <><Where/><OwnMark/><SettingsForm/><ClockChoice/><OwnName/></> },
            Some(button("start-host", "primary", start_host)),
        ),
        _ => (
            html! { <><Seats/><SettingsForm/><ClockChoice/><AtTheTable/></> },
            Some(button("start-local", "primary", start_local)),
        ),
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
fn AtTheTable() -> Html {
    let client = use_client();
    let (no_help, face_to_face, is_between_people) =
        *use_preferences(|all| (all.draft.no_help, all.face_to_face, all.draft.computers.is_empty()));
    let set_no_help =
        client.callback(|client, is_on| client.preferences.change(|all| all.draft.no_help = is_on));
    let set_facing =
        client.callback(|client, is_on| client.preferences.change(|all| all.face_to_face = is_on));
    html! {
        <div class="group">
            {switch("no-help", no_help, set_no_help)}
            if is_between_people { {switch("face-to-face", face_to_face, set_facing)} }
        </div>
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
    let (players, seat) = *use_preferences(|all| (all.draft.settings.players(), host_seat(all)));
    let choose = client.callback(|client, seat| client.preferences.change(|all| all.host_seat = seat));
    marks(players, seat, choose)
}
