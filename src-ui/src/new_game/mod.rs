//! New game: the form that drafts a game's options, and the tabs that start it.

mod clock;
mod draft;
mod opponents;
mod rules;
mod seats;

use yew::prelude::*;

use self::{
    clock::ClockChoice,
    draft::{host_request, host_seat, local_request},
    opponents::Opponents,
    rules::RulesForm,
    seats::Seats,
};
use crate::{
    client::{Page, opens, preferences, requests, use_preferences, use_select, use_store},
    join::Join,
    onboarding::{self, OwnName},
    people::people,
    platform::browser,
    text::t,
    widgets::{Header, Icon, button, icon, marks, preference_switch, segments},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
}

#[component]
pub fn NewGame(&Props { page }: &Props) -> Html {
    let tab = |target: Page, picture: Icon| {
        let name = format!("new-{}", <&str>::from(target));
        html! {
            <button id={name.clone()} onclick={opens(target)} aria-current={(page == target).then_some("page")}>
                {icon(picture)}<span>{t!(&name)}</span>
            </button>
        }
    };
    let can_host = !browser::is_served_by_phone();
    let has_opponents = *use_select(&people().all, |all| !all.is_empty()) && can_host;
    let start_local = Callback::from(|_| {
        let request = local_request(&preferences().current.get());
        requests().send_once(request);
    });
    let start_host = Callback::from(|_| {
        let all = preferences().current.get().clone();
        onboarding::host(all.online.chosen, |online| host_request(&all, online, None));
    });
    let (form, start) = match page {
        Page::Join => (html! { <><Join/><OwnName/></> }, None),
        Page::Opponents => {
            (html! { <><Opponents/><OwnMark/><RulesForm/><ClockChoice is_match=true/><OwnName/></> }, None)
        }
        Page::Host => (
            html! { <><NearbyOrOnline/><OwnMark/><RulesForm/><ClockChoice is_match=true/><OwnName/></> },
            Some(button("start-host", "primary", start_host)),
        ),
        _ => (
            html! { <><Seats/><RulesForm/><ClockChoice/><LocalSwitches/></> },
            Some(button("start-local", "primary", start_local)),
        ),
    };
    html! {
        <main class="page">
            <Header title={t!("home-new")}/>
            <div class="content">
                <nav class="tabs">
                    {tab(Page::Local, Icon::PHONE)}
                    if has_opponents || page == Page::Opponents { {tab(Page::Opponents, Icon::PEOPLE)} }
                    if can_host { {tab(Page::Host, Icon::HOST)} }
                    {tab(Page::Join, Icon::SEARCH)}
                </nav>
                {form}
            </div>
            if let Some(start) = start { <footer>{start}</footer> }
        </main>
    }
}

#[component]
fn LocalSwitches() -> Html {
    let all = use_store(&preferences().current);
    html! {
        <div class="group">
            {preference_switch(&all, "no-help", |all| &mut all.draft.no_help)}
            if all.draft.computers.is_empty() { {preference_switch(&all, "face-to-face", |all| &mut all.face_to_face)} }
        </div>
    }
}

#[component]
fn NearbyOrOnline() -> Html {
    let is_online = *use_preferences(|all| all.online.chosen);
    let choose = Callback::from(|is_online| preferences().change(|all| all.online.chosen = is_online));
    if browser::is_web_build() {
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
    let (players, seat) = *use_preferences(|all| (all.draft.settings.players(), host_seat(all)));
    let choose = Callback::from(|seat| preferences().change(|all| all.host_seat = seat));
    marks(players, seat, choose)
}
