use uttt_api::Request;
use yew::prelude::*;

use super::summary::{players, progress};
use crate::{
    board::Picture,
    client::use_client,
    route::Page,
    store::use_select,
    text::t,
    widgets::{Icon, icon, icon_button},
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
            <div class="corner">
                {icon_button("my-games", Icon::History, client.opens(Page::Games))}
                {icon_button("options", Icon::Sliders, client.opens(Page::Options))}
            </div>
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
