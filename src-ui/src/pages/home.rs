use uttt_api::{GameSummary, Request};
use yew::prelude::*;

use crate::{
    board::Picture,
    client::use_client,
    route::Page,
    store::use_select,
    text::{t, words},
    widgets::{Icon, icon},
};

#[component]
pub fn Home() -> Html {
    let client = use_client();
    let unfinished = use_select(&client.model, |model| model.unfinished.clone());
    let resume = match &*unfinished {
        Some(game) => html! {
            <button id="continue" class="card primary" onclick={client.requests(Request::Open { game: game.id.clone() })}>
                <Picture state={game.state.clone()}/>
                <span class="card-text">
                    <b>{t!("home-continue")}</b>
                    <small>{players(game)}</small>
                    <small>{progress(game)}</small>
                </span>
                {icon(Icon::Next)}
            </button>
        },
        None => html! {
            <button id="continue" class="card" disabled=true>
                {icon(Icon::Next)}
                <span class="card-text"><b>{t!("home-continue")}</b><small>{t!("home-nothing")}</small></span>
            </button>
        },
    };
    html! {
        <main class="home">
            <header class="brand">
                <img src="/icon.svg" alt=""/>
                <h1><small>{t!("app-name-first")}</small>{" "}{t!("app-name-rest")}</h1>
            </header>
            <nav>
                {resume}
                <button id="new-game" class={classes!("card", unfinished.is_none().then_some("primary"))} onclick={client.opens(Page::Local)}>
                    {icon(Icon::Plus)}<b>{t!("home-new")}</b>
                </button>
                <button id="how-to-play" class="card" onclick={client.opens(Page::How)}>
                    {icon(Icon::Help)}<b>{t!("home-how")}</b>
                </button>
            </nav>
        </main>
    }
}

pub fn players(game: &GameSummary) -> String {
    let name = |seat: u8| match game.names.get(usize::from(seat)) {
        _ if game.my_seat == Some(seat) => t!("you"),
        name => words().player(seat, name.map_or("", String::as_str)),
    };
    let names = (0..game.state.settings().players()).map(name);
    names.reduce(|first, second| t!("versus", first = first, second = second)).unwrap_or_default()
}

fn progress(game: &GameSummary) -> String {
    let message = if game.network { "home-network-game" } else { "home-local-game" };
    t!(message, rules = words().settings(game.state.settings()), number = game.state.moves() + 1)
}
