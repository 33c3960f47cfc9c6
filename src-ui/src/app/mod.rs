//! The root, which knows every feature: it shows the current page, and routes the core's events.

mod events;
mod notice_bar;
mod page_changes;
mod page_to_draw;
mod startup;

use gloo_events::EventListener;
use uttt_api::{Code, OpponentKind, Request};
use yew::prelude::*;

use self::{
    notice_bar::NoticeBar,
    page_to_draw::use_page_to_draw,
    startup::{load, startup},
};
use crate::{
    analysis::AnalysisBoard,
    backup::BackupSheet,
    client::{Page, navigator, notices, requests, use_preferences, use_store},
    game::open_game,
    home::Home,
    learning::{Exercises, Learn, ProgressPage, Tutorial, learning},
    library::MyGames,
    multiplayer::Multiplayer,
    new_game::NewGame,
    onboarding::{ConsentSheet, NameSheet},
    people::PersonSheet,
    platform::{bridge, browser, document, phone},
    replay::{ReplayPage, SharedGamePage, replays},
    settings::SettingsPage,
    singleplayer::Singleplayer,
    text::{t, words},
    widgets::{button, update_button},
};

/// Connects to the core, and makes the first requests.
pub fn start(is_first_visit: bool) {
    bridge::connect(events::on_event);
    navigator().start(page_changes::on_page_changed);
    EventListener::new(&document(), "visibilitychange", |_| on_visibility_changed()).forget();
    load();
    if is_first_visit && matches!(navigator().page(), Page::Home | Page::Friend) {
        startup::begin_first_visit();
    }
}

fn on_visibility_changed() {
    let is_hidden = document().hidden();
    // On Android the shell says this, from the activity's own lifecycle.
    if !phone::is_android() {
        browser::show_in_title(None);
        requests().send(if is_hidden { Request::Pause } else { Request::Resume });
    }
    if !is_hidden {
        learning().watch();
    }
}

#[component]
pub fn Root() -> Html {
    html! { <><CurrentPage/><NameSheet/><ConsentSheet/><PersonSheet/><BackupSheet/><NoticeBar/></> }
}

#[component]
fn CurrentPage() -> Html {
    let is_colour_blind = *use_preferences(|all| all.colour_blind);
    use_effect_with(is_colour_blind, |is_on| {
        document().document_element().map(|page| page.class_list().toggle_with_force("colour-blind", *is_on));
    });
    let unavailable = use_store(&notices().unavailable);
    let is_loaded = *use_store(&startup().is_loaded);
    let page = use_page_to_draw(is_loaded);
    let manager = use_store(&open_game().manager);
    let replay = use_store(&replays().shown);
    let typed = *use_store(&navigator().typed);
    use_effect_with(is_loaded || unavailable.is_some(), |has_page| {
        if *has_page && browser::is_web_build() {
            browser::remove_first_paint();
        }
    });
    if let Some(problem) = &*unavailable {
        return html! {
            <main class="page unavailable">
                <h1>{t!("app-name")}</h1>
                <p id="unavailable" role="alert">{words().problem(problem)}</p>
                {update_button(problem)}
                if !browser::is_web_build() {
                    {button("try-again", "primary", Callback::from(|_| load()))}
                } else if problem.code == Code::OtherTab {
                    {button("take-over", "primary", Callback::from(|_| browser::take_over()))}
                } else {
                    {button("try-again", "primary", Callback::from(|_| browser::take_over()))}
                }
            </main>
        };
    }
    if !is_loaded {
        return Html::default();
    }
    match page {
        Page::Home => html! { <Home/> },
        Page::Games => html! { <MyGames/> },
        Page::Settings => html! { <SettingsPage/> },
        Page::Tutorial => html! { <Tutorial key={typed}/> },
        Page::Computer => html! { <NewGame kind={OpponentKind::Computer}/> },
        Page::Friend => html! { <NewGame kind={OpponentKind::Friend}/> },
        Page::PassAndPlay => html! { <NewGame kind={OpponentKind::PassAndPlay}/> },
        Page::Replay => html! {
            if let Some(replay) = &*replay { <ReplayPage key={replay.game.id.clone()} replay={replay.clone()}/> }
        },
        Page::Shared => html! { <SharedGamePage/> },
        Page::Learn => html! { <Learn/> },
        Page::Progress => html! { <ProgressPage/> },
        Page::Analysis => html! { <AnalysisBoard key={typed}/> },
        Page::Daily | Page::Run | Page::Practice | Page::Due | Page::Strategy | Page::Mistakes => {
            html! { <Exercises key={format!("{}{typed}", <&str>::from(page))} {page}/> }
        }
        Page::Game => {
            let Some(manager) = (*manager).clone() else { return Html::default() };
            let key = manager.id();
            let is_network = manager.play.get().game.table.network.is_some();
            if is_network {
                html! { <Multiplayer key={key} {manager}/> }
            } else {
                html! { <Singleplayer key={key} {manager}/> }
            }
        }
    }
}
