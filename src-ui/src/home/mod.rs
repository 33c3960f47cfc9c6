//! The main screen.

mod state;

use crate::platform::today;
use std::rc::Rc;

pub use state::home;
use uttt_api::{GameCard, Request};
use yew::prelude::*;

use crate::{
    backup::{self, backups},
    board::Picture,
    client::{Page, opens, sends, use_store},
    learning::LearnButton,
    library::{card, game_list, summary},
    people::{challenge_row, people},
    text::t,
    widgets::{Icon, icon, icon_button},
};

#[component]
pub fn Home() -> Html {
    let unfinished = use_store(&home().unfinished);
    let inbox = use_store(&home().inbox);
    let inbox = inbox.as_deref().unwrap_or_default();
    // Only its card knows whether a match's last move has arrived.
    let is_match = unfinished.as_ref().as_ref().is_some_and(|game| game.network);
    use_effect_with(is_match, |is_match| {
        if *is_match {
            game_list().show_matches();
        }
    });
    let is_playing = |card: &Rc<GameCard>| card.summary.as_ref().is_some_and(|game| game.unfinished);
    use_effect_with(is_match || inbox.iter().any(is_playing), |has_match| {
        if *has_match {
            backup::offer_if_due();
        }
    });
    let offers_backup = *use_store(&backups().is_offered);
    let listing = use_store(&game_list().listing);
    let matches = listing.iter().flat_map(|listing| &listing.rows);
    let lobbies = use_store(&home().lobbies);
    let opponents = use_store(&people().all);
    let challenges: Vec<_> = opponents.iter().filter_map(challenge_row).collect();
    let is_awaited = !inbox.is_empty() || !challenges.is_empty();
    let has_inbox = is_awaited || !lobbies.is_empty();
    let resume = match &*unfinished {
        Some(game) => {
            let about = match inbox.iter().chain(matches).find(|card| card.id == game.id) {
                Some(card) => summary::status(card, today()),
                None => summary::progress(game),
            };
            html! {
                <button id="continue" class="card primary" onclick={sends(Request::Open { game: game.id.clone() })}>
                    <Picture state={game.state.clone()} is_still={!game.started}/>
                    <span class="card-text"><b>{t!("home-continue")}</b><small>{summary::players(game)}</small><small>{about}</small></span>
                    {icon(Icon::NEXT)}
                </button>
            }
        }
        None => html! {
            <button id="continue" class="card" disabled=true>
                {icon(Icon::NEXT)}
                <span class="card-text"><b>{t!("home-continue")}</b><small>{t!("home-nothing")}</small></span>
            </button>
        },
    };
    html! {
        <main class={classes!("home", (has_inbox || offers_backup).then_some("with-inbox"))}>
            <div class="corner">
                <LearnButton/>
                {icon_button("my-games", Icon::HISTORY, opens(Page::Games))}
                {icon_button("options", Icon::SLIDERS, opens(Page::Settings))}
            </div>
            <header class="brand">
                <div class="logo"/>
                <h1><small>{t!("app-name-first")}</small>{" "}{t!("app-name-rest")}</h1>
            </header>
            <nav>
                {resume}
                <button id="new-game" class={classes!("card", unfinished.is_none().then_some("primary"))} onclick={opens(Page::Local)}>
                    {icon(Icon::PLUS)}<b>{t!("home-new")}</b>
                </button>
                <button id="how-to-play" class="card" onclick={opens(Page::Tutorial)}>
                    {icon(Icon::HELP)}<b>{t!("home-how")}</b>
                </button>
            </nav>
            if offers_backup { {backup::offer()} }
            if has_inbox {
                <section id="inbox">
                    if is_awaited { <h2>{t!("home-inbox")}</h2> }
                    <div class="stack">
                        if !challenges.is_empty() { <ul class="stack">{for challenges}</ul> }
                        if !inbox.is_empty() { {card::rows(inbox, false)} }
                    </div>
                    if !lobbies.is_empty() { <h2>{t!("home-lobbies")}</h2><div id="lobbies">{card::rows(&lobbies, false)}</div> }
                </section>
            }
        </main>
    }
}
