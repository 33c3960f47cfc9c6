//! Someone this phone has played: their challenge, and the sheet that removes or blocks them.

mod state;

pub use state::people;
use uttt_api::{Person, Request};
use yew::prelude::*;

use crate::{
    client::{Dialog, sends, use_select, use_store},
    library::summary,
    onboarding::sends_with_name,
    text::{t, words},
    widgets::{Icon, Sheet, icon},
};

pub fn more_button(person: &Person) -> Html {
    let id = person.id.clone();
    html! {
        <button class="icon-button about-person" onclick={Callback::from(move |_| people().choose(id.clone()))}
            aria-label={t!("person-more", name = words().someone(&person.name))}>{icon(Icon::DOTS)}</button>
    }
}

/// The row of their challenge, if they have made one.
pub fn challenge_row(person: &Person) -> Option<Html> {
    let lobby = person.challenge.as_ref()?;
    let answer = |accept| Request::AnswerChallenge { game: lobby.game.clone(), accept };
    Some(html! {
        <li key={person.id.clone()} class="card challenge">
            <span class="card-text">
                <b>{words().challenge(&person.name)}</b>
                <small>{words().lobby_terms(lobby.settings, lobby.clock, lobby.no_help)}if !lobby.opening.is_empty() { {" · "}{t!("fair-start")} }</small>
                if lobby.clock.is_some_and(|clock| clock.is_live()) { <small>{t!("clock-stay")}</small> }
            </span>
            {more_button(person)}
            <div class="buttons">
                <button class="button decline" onclick={sends(answer(false))}>{t!("decline")}</button>
                <button class="button primary accept" onclick={sends_with_name(answer(true))}>{t!("accept")}</button>
            </div>
        </li>
    })
}

#[component]
pub fn PersonSheet() -> Html {
    let chosen = use_store(&people().chosen);
    let person = use_select(&people().all, move |all| {
        all.iter().find(|person| Some(&person.id) == (*chosen).as_ref()).cloned()
    });
    let Some(person) = &*person else { return Html::default() };
    let choice = |message: &'static str, picture: Icon, request: Request| {
        html! {
            <button id={message} class="action" onclick={sends(request)}>
                {icon(picture)}
                <span class="card-text">{t!(message)}<small>{t!(&format!("{message}-about"))}</small></span>
            </button>
        }
    };
    let block = |blocked| Request::Block { person: person.id.clone(), blocked };
    html! {
        <Sheet dialog={Dialog::Person} title={words().someone(&person.name)}>
            <p class="muted">{summary::score(person.wins, person.draws, person.losses)}</p>
            <div class="menu explained">
                if person.blocked {
                    {choice("person-unblock", Icon::UNDO, block(false))}
                } else {
                    {choice("person-remove", Icon::TRASH, Request::Forget { person: person.id.clone() })}
                    {choice("person-block", Icon::BLOCK, block(true))}
                }
            </div>
        </Sheet>
    }
}
