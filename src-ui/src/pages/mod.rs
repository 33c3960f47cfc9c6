mod home;
mod how;
mod join;
mod lobby;
mod multiplayer;
mod new_game;
mod settings;
mod singleplayer;

use uttt_api::Request;
use yew::prelude::*;

use crate::{
    client::{Client, use_client},
    route::Page,
    store::use_select,
    text::{t, words},
    widgets::{NoticeBar, button},
};

#[component]
pub fn Root() -> Html {
    let client = use_memo((), |()| Client::connect());
    html! {
        <ContextProvider<Client> context={(*client).clone()}>
            <CurrentPage/>
            <NoticeBar/>
        </ContextProvider<Client>>
    }
}

#[component]
fn CurrentPage() -> Html {
    let client = use_client();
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
