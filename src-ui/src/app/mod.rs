mod analysis;
mod card;
mod clock;
mod consent;
mod exercise;
mod games;
mod home;
mod how;
mod in_browser;
mod join;
mod learn;
mod name;
mod network;
mod new_game;
mod opponents;
mod options;
mod person;
mod replay;
mod seats;
mod settings;
mod share;
mod singleplayer;
mod study;

use uttt_api::Code;
use yew::prelude::*;

use crate::{
    browser,
    client::{Client, use_client, use_preferences},
    route::Page,
    store::{use_select, use_store},
    text::{t, words},
    widgets::{NoticeBar, button},
};

#[component]
pub fn Root() -> Html {
    let client = use_memo((), |()| Client::connect());
    html! {
        <ContextProvider<Client> context={(*client).clone()}>
            <CurrentPage/>
            <name::NameSheet/>
            <consent::ConsentSheet/>
            <person::PersonSheet/>
            <NoticeBar/>
        </ContextProvider<Client>>
    }
}

#[component]
fn CurrentPage() -> Html {
    let client = use_client();
    let is_colour_blind = *use_preferences(|all| all.colour_blind);
    use_effect_with(is_colour_blind, |is_on| {
        crate::bridge::document()
            .document_element()
            .map(|page| page.class_list().toggle_with_force("colour-blind", *is_on));
    });
    let unavailable = use_select(&client.notices.shown, |shown| shown.unavailable.clone());
    let is_loaded = *use_store(&client.is_loaded);
    let page = *use_select(&client.navigator.route, |route| route.page);
    let (manager, replay) = (use_store(&client.game.manager), use_store(&client.replays.shown));
    if let Some(problem) = &*unavailable {
        return html! {
            <main class="page unavailable">
                <h1>{t!("app-name")}</h1>
                <p id="unavailable" role="alert">{words().problem(problem)}</p>
                if !browser::is_in_one() {
                    {button("try-again", "primary", client.callback(|client, _| client.load()))}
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
        Page::Home => html! { <home::Home/> },
        Page::Games => html! { <games::Games/> },
        Page::Options => html! { <options::Options/> },
        Page::How => html! { <how::How/> },
        Page::Local | Page::Opponents | Page::Host | Page::Join => html! { <new_game::NewGame {page}/> },
        Page::Replay => html! {
            if let Some(replay) = &*replay { <replay::ReplayPage key={replay.game.id.clone()} replay={replay.clone()}/> }
        },
        Page::Learn => html! { <learn::Learn/> },
        Page::Analysis => html! { <analysis::AnalysisBoard/> },
        Page::Daily | Page::Run | Page::Due | Page::Strategy | Page::Mistakes => {
            html! { <exercise::Exercises key={<&str>::from(page)} {page}/> }
        }
        Page::Game | Page::SavedGame | Page::LadderGame => {
            let Some(manager) = (*manager).clone() else { return Html::default() };
            let (key, is_network) = (manager.id(), manager.play.get().game.table.network.is_some());
            if is_network {
                html! { <network::Multiplayer key={key} {manager}/> }
            } else {
                html! { <singleplayer::Singleplayer key={key} {manager}/> }
            }
        }
    }
}
