//! The main screen.

mod game_card;
mod order;
mod state;

use std::rc::Rc;

use gloo_timers::callback::Interval;
pub use state::home;
use uttt_api::GameCard;
use uttt_rules::Settings;
use yew::prelude::*;

use self::game_card::{bare_card, game_card};
use crate::{
    backup::{self, backups},
    board::{Picture, position},
    client::{Page, opens, opens_new_game, use_store},
    learning::LearnButton,
    library::{game_list, open_finished_games},
    people::{challenge_row, people},
    platform::focus,
    text::t,
    widgets::{Icon, UpdateOffer, action, button, get_the_app, icon, icon_button},
};

/// The game in the picture that welcomes a player who has none.
const WELCOME_MOVES: &str = "47 73 37 75 50 01 11 13 34 43 31 12 21 16 67 74 46 65 52 25";
const MINUTE_MS: u32 = 60_000;

#[component]
pub fn Home() -> Html {
    use_effect_with((), |()| focus::recover());
    let unfinished = use_store(&home().unfinished);
    let inbox = use_store(&home().inbox);
    let lobbies = use_store(&home().lobbies);
    let running = use_store(&home().running);
    let has_played = *use_store(&home().has_played);
    let opponents = use_store(&people().all);
    let offers_backup = *use_store(&backups().is_offered);
    // The cards say how long they have waited.
    let render = use_force_update();
    use_effect_with((), move |()| {
        let timer = Interval::new(MINUTE_MS, move || render.force_update());
        move || drop(timer)
    });

    let to_continue = unfinished.as_deref();
    let continued_id = to_continue.map(|game| &game.id);
    let listed = running.as_deref().map_or(&[][..], |listing| &listing.rows);
    let has_more = running.as_deref().is_some_and(|listing| listing.more);
    let groups =
        order::groups(inbox.as_deref().unwrap_or_default(), &[&lobbies[..], listed].concat(), continued_id);
    let all = || groups.for_player.iter().chain(&groups.for_others);
    let unlisted = to_continue.filter(|game| has_more && all().all(|card| card.id != game.id));
    let has_match =
        all().flat_map(|card| &card.summary).any(|game| game.network && game.started && game.unfinished);
    use_effect_with(has_match, |has_match| {
        if *has_match {
            backup::offer_if_due();
        }
    });

    let challenges: Vec<_> = opponents.iter().filter_map(challenge_row).collect();
    let is_awaited = !groups.for_player.is_empty() || !challenges.is_empty();
    let is_empty = !is_awaited && groups.for_others.is_empty();
    let is_first_visit = is_empty && !has_played;
    let cards = |cards: &[Rc<GameCard>]| {
        html! {
            if !cards.is_empty() {
                <ul class="game-cards">{for cards.iter().map(|card| game_card(card, Some(&card.id) == continued_id))}</ul>
            }
        }
    };
    let my_games =
        if is_empty && has_played { Callback::from(|_| open_finished_games()) } else { opens(Page::Games) };
    let leads_to_new_game = to_continue.is_none() && !is_first_visit;
    html! {
        <main class="home">
            <header class="brand">
                <div class="logo"/>
                <h1 tabindex="-1"><small>{t!("app-name-first")}</small>{" "}{t!("app-name-rest")}</h1>
                {icon_button("options", Icon::SLIDERS, opens(Page::Settings))}
            </header>
            <div class={classes!("content", is_empty.then_some("welcome"))} tabindex={is_empty.then_some("0")}>
                if is_empty { {welcome(is_first_visit)} }
                if let Some(game) = unlisted { <section><ul class="game-cards">{bare_card(game)}</ul></section> }
                if is_awaited {
                    <section id="inbox">
                        <h2>{t!("home-inbox")}</h2>
                        if !challenges.is_empty() { <ul class="tiles">{for challenges}</ul> }
                        {cards(&groups.for_player)}
                    </section>
                }
                if !groups.for_others.is_empty() {
                    <section id="waiting"><h2>{t!("home-waiting")}</h2>{cards(&groups.for_others)}</section>
                }
                if has_more { {button("games-more", "", Callback::from(|_| game_list().show_more()))} }
                if offers_backup { {backup::offer()} }
                {get_the_app()}
            </div>
            <nav>
                <UpdateOffer/>
                if is_first_visit {
                    <button id="how-to-play" class="button large primary" onclick={opens(Page::Tutorial)}>{icon(Icon::HELP)}{t!("home-how")}</button>
                }
                <button id="new-game" class={classes!("button", "large", leads_to_new_game.then_some("primary"))} onclick={opens_new_game()}>
                    {icon(Icon::PLUS)}{t!("home-new")}
                </button>
                <div class="places">
                    <LearnButton/>
                    {action("my-games", Icon::HISTORY, my_games, true)}
                    if !is_first_visit {
                        <button id="how-to-play" class="action" onclick={opens(Page::Tutorial)}>{icon(Icon::HELP)}<span>{t!("home-how")}</span></button>
                    }
                </div>
            </nav>
        </main>
    }
}

fn welcome(is_first_visit: bool) -> Html {
    let clicks: Vec<_> = WELCOME_MOVES.split(' ').filter_map(|tile| tile.parse().ok()).collect();
    html! {
        <>
            <Picture state={position(Settings::default(), &clicks)}/>
            <div id="welcome">
                <h2>{if is_first_visit { t!("welcome") } else { t!("welcome-back") }}</h2>
                <p class="muted">{if is_first_visit { t!("welcome-about") } else { t!("welcome-back-about") }}</p>
            </div>
        </>
    }
}
