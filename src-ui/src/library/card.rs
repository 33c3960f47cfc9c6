//! A saved game as a row of My games.

use crate::platform::today;
use std::rc::Rc;

use uttt_api::{GameCard, Progress, Request};
use yew::prelude::*;

use super::{summary, trash::trash};
use crate::{
    board::Picture,
    client::sends,
    text::{t, words},
    widgets::{Icon, date, icon},
};

#[derive(PartialEq, Properties)]
struct Props {
    card: Rc<GameCard>,
}

/// A game with nothing left to say or do, and no messages to read, opens as a replay.
pub fn opening(card: &GameCard) -> Request {
    let game = card.id.clone();
    match card.status.progress {
        Progress::Ended if !card.unseen && card.messages.total == 0 => Request::Replay { game },
        Progress::PutAside if card.messages.total == 0 => Request::Replay { game },
        _ => Request::Open { game },
    }
}

/// Whether the game has something for the player to do or see.
pub fn is_urgent(card: &GameCard) -> bool {
    card.unseen || card.messages.unread > 0 || card.status.progress.is_up_to_player()
}

#[component]
fn Row(Props { card }: &Props) -> Html {
    let details = card.summary.as_ref().map(|game| {
        let is_running_match = game.network && game.started && game.unfinished;
        let when =
            if is_running_match { words().last_moved(game.played, today()) } else { date(game.played) };
        let origin = game.from_replay.then(|| t!("games-from-replay"));
        let parts = [Some(words().settings(game.state.settings())), Some(when), origin];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    });
    let text = html! {
        <span class="card-text">
            <b>{summary::title(card)}</b>
            <small class={classes!(is_urgent(card).then_some("urgent"))}>{summary::status(card, today())}</small>
            if let Some(details) = details { <small>{details}</small> }
        </span>
    };
    let id = card.id.clone();
    let delete = Callback::from(move |_| trash().delete(id.clone()));
    html! {
        <li class="row">
            if let Some(game) = &card.summary {
                <button class="card saved" onclick={sends(opening(card))}>
                    <Picture state={game.state.clone()} is_still={!game.unfinished || !game.started}/>
                    {text}
                </button>
            } else {
                <div class="card damaged">{icon(Icon::WARNING)}{text}</div>
            }
            if card.can_delete {
                <button class="icon-button delete" onclick={delete} aria-label={t!("delete")}>{icon(Icon::TRASH)}</button>
            }
        </li>
    }
}

pub fn rows(cards: &[Rc<GameCard>]) -> Html {
    html! { <ul class="tiles">for card in cards { <Row key={card.id.clone()} card={card.clone()}/> }</ul> }
}
