mod games;
mod home;
mod how;
mod join;
mod lobby;
mod multiplayer;
mod new_game;
mod options;
mod replay;
mod seats;
mod settings;
mod singleplayer;
mod summary;

use uttt_api::Request;
use yew::prelude::*;

use crate::{
    client::{Client, use_client},
    route::{Dialog, Page},
    store::use_select,
    text::{t, words},
    widgets::{NoticeBar, Sheet, button},
};

#[component]
pub fn Root() -> Html {
    let client = use_memo((), |()| Client::connect());
    html! {
        <ContextProvider<Client> context={(*client).clone()}>
            <CurrentPage/>
            <Consent/>
            <NoticeBar/>
        </ContextProvider<Client>>
    }
}

#[component]
fn Consent() -> Html {
    let client = use_client();
    html! {
        <Sheet dialog={Dialog::Consent} title={t!("consent-title")}>
            <p>{t!("consent-about")}</p>
            <p class="muted">{t!("consent-own")}</p>
            <div class="buttons">
                {button("cancel", "", client.shows(None))}
                {button("consent-agree", "primary", client.callback(|client, _| client.agree_to_go_online()))}
            </div>
        </Sheet>
    }
}

#[component]
fn CurrentPage() -> Html {
    let client = use_client();
    let is_colour_blind = *use_select(&client.model, |model| model.preferences.colour_blind);
    use_effect_with(is_colour_blind, |is_on| {
        crate::bridge::document()
            .document_element()
            .map(|page| page.class_list().toggle_with_force("colour-blind", *is_on));
    });
    let replay = use_select(&client.model, |model| model.replay.clone());
    let view = use_select(&client.model, |model| {
        (model.unavailable.clone(), model.is_loaded.then_some(model.route.page), model.game.clone())
    });
    match (*view).clone() {
        (Some(problem), ..) => html! {
            <main class="page unavailable">
                <h1>{t!("app-name")}</h1>
                <p id="unavailable" role="alert">{words().problem(&problem)}</p>
                {button("try-again", "primary", client.requests(Request::Home))}
            </main>
        },
        (_, Some(Page::Home), _) => html! { <home::Home/> },
        (_, Some(Page::Games), _) => html! { <games::Games/> },
        (_, Some(Page::Options), _) => html! { <options::Options/> },
        (_, Some(Page::Replay), _) => html! {
            if let Some(replay) = (*replay).clone() { <replay::ReplayPage key={replay.game.id.clone()} replay={replay.clone()}/> }
        },
        (_, Some(Page::How), _) => html! { <how::How/> },
        (_, Some(page @ (Page::Local | Page::Host | Page::Join)), _) => html! { <new_game::NewGame {page}/> },
        (_, Some(Page::Game), Some(manager)) => {
            let (key, is_network) = (manager.id(), manager.play.get().game.table.network.is_some());
            if is_network {
                html! { <multiplayer::Multiplayer key={key} {manager}/> }
            } else {
                html! { <singleplayer::Singleplayer key={key} {manager}/> }
            }
        }
        _ => Html::default(),
    }
}
