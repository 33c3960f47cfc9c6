//! A running game on the main screen: its board, its opponent, and how long it has waited.

use uttt_api::{GameCard, GameSummary, Progress, Request};
use yew::prelude::*;

use crate::{
    board::Picture,
    client::sends,
    library::{card, summary},
    platform::today,
    text::{t, words},
    widgets::face,
};

pub fn game_card(card: &GameCard, is_to_continue: bool) -> Html {
    let Some(game) = &card.summary else { return Html::default() };
    let can_move = matches!(card.status.progress, Progress::YourMove | Progress::OnThisPhone);
    let class = classes!(card::is_urgent(card).then_some("urgent"), can_move.then_some("can-move"));
    let status = html! { <span {class}>{summary::status(card, today())}</span> };
    let title = summary::challenge_title(card).unwrap_or_else(|| summary::opponents(game));
    draw(game, title, status, can_move, card::opening(card), is_to_continue)
}

/// For a game that Continue opens, but that is too far down the list to have a card yet.
pub fn bare_card(game: &GameSummary) -> Html {
    draw(
        game,
        summary::opponents(game),
        Html::default(),
        false,
        Request::Open { game: game.id.clone() },
        true,
    )
}

fn draw(
    game: &GameSummary,
    title: String,
    status: Html,
    can_move: bool,
    open: Request,
    is_to_continue: bool,
) -> Html {
    html! {
        <li key={game.id.clone()}>
            <button id={is_to_continue.then_some("continue")} class={classes!("game-card", game.network.then_some("match"))} onclick={sends(open)}>
                <Picture state={game.state.clone()} is_still={!can_move}/>
                <span class="card-text">
                    <b>{summary::character(game).map(face)}<bdi>{title}</bdi></b>
                    {status}
                    <small>{summary::progress(game)}</small>
                    <small class="waited">{words().time_since(game.played, today())}</small>
                    if is_to_continue { <span class="button primary">{t!("home-continue")}</span> }
                </span>
            </button>
        </li>
    }
}
