//! A saved game as a row, in whichever list.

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
pub struct Props {
    pub card: Rc<GameCard>,
    /// In My games a row says more, and can be deleted.
    #[prop_or_default]
    pub is_in_my_games: bool,
}

/// A game with nothing left to say or do, and no messages to read, opens as a replay.
fn opening(card: &GameCard) -> Request {
    let game = card.id.clone();
    match card.status.progress {
        Progress::Ended if !card.unseen && card.messages.total == 0 => Request::Replay { game },
        Progress::PutAside if card.messages.total == 0 => Request::Replay { game },
        _ => Request::Open { game },
    }
}

#[component]
pub fn Row(Props { card, is_in_my_games }: &Props) -> Html {
    let is_urgent = card.unseen || card.messages.unread > 0 || card.status.progress.is_up_to_player();
    let details = match &card.summary {
        Some(game) if game.network && game.started && game.unfinished => {
            let moved = words().last_moved(game.played, (js_sys::Date::now() / 1000.0) as i64);
            Some(if *is_in_my_games {
                format!("{} · {moved}", words().settings(game.state.settings()))
            } else {
                moved
            })
        }
        Some(game) if *is_in_my_games => {
            Some(format!("{} · {}", words().settings(game.state.settings()), date(game.played)))
        }
        _ => None,
    };
    let text = html! {
        <span class="card-text">
            <b>{summary::title(card)}</b>
            <small class={classes!(is_urgent.then_some("urgent"))}>{summary::status(card, today())}</small>
            if let Some(details) = details { <small>{details}</small> }
        </span>
    };
    let id = card.id.clone();
    let delete = Callback::from(move |_| trash().delete(id.clone()));
    html! {
        <li class="row">
            if let Some(game) = &card.summary {
                <button class={classes!("card", if *is_in_my_games { "saved" } else { "match" })} onclick={sends(opening(card))}>
                    <Picture state={game.state.clone()} is_still={!game.unfinished || !game.started}/>
                    {text}
                    if !*is_in_my_games { {icon(Icon::NEXT)} }
                </button>
            } else {
                <div class="card damaged">{icon(Icon::WARNING)}{text}</div>
            }
            if card.can_delete && (*is_in_my_games || card.summary.is_none()) {
                <button class="icon-button delete" onclick={delete} aria-label={t!("delete")}>{icon(Icon::TRASH)}</button>
            }
        </li>
    }
}

pub fn rows(cards: &[Rc<GameCard>], is_in_my_games: bool) -> Html {
    html! {
        <ul class="stack">for card in cards { <Row key={card.id.clone()} card={card.clone()} {is_in_my_games}/> }</ul>
    }
}
