//! Every way to a friend: a new invite, an opponent to challenge, a game nearby, or their invite.

use std::rc::Rc;

use uttt_api::{Challenged, GameCard, OnlinePreferences, Person};
use yew::prelude::*;

use super::draft::host_request;
use crate::{
    client::{preferences, use_store},
    home::home,
    join::{InvitationNews, Join},
    library::summary,
    onboarding::{self, OwnName},
    people::{challenge_row, more_button, people},
    platform::browser,
    text::{t, words},
    widgets::{Icon, icon},
};

#[component]
pub fn Friends() -> Html {
    let opponents = use_store(&people().all);
    let (blocked, welcome): (Vec<_>, Vec<_>) = opponents.iter().partition(|person| person.blocked);
    let lobbies = use_store(&home().lobbies);
    let rows = |people: &[&Person]| html! { <ul class="stack">{for people.iter().map(|person| row(person, &lobbies))}</ul> };
    let can_challenge = !welcome.is_empty() && !browser::is_served_by_phone();
    html! {
        <>
            <InvitationNews/>
            <OwnName/>
            if can_challenge { <section id="opponents"><h2>{t!("opponents-challenge")}</h2>{rows(&welcome)}</section> }
            <Join/>
            if !blocked.is_empty() { <section id="blocked"><h2>{t!("opponents-blocked")}</h2>{rows(&blocked)}</section> }
        </>
    }
}

/// The name is on the page, so an invite asks for none.
pub fn invite_buttons(online: &OnlinePreferences) -> Html {
    // An online invite reaches a friend anywhere, so it leads, unless a player who has both has last used the other.
    let leads_online = online.chosen || !online.agreed || browser::is_web_build();
    let invite = |message: &'static str, is_online: bool| {
        let onclick = Callback::from(move |_| {
            preferences().change(|all| all.online.chosen = is_online);
            let request = host_request(&preferences().current.get(), is_online, None);
            onboarding::send_hosting(request, is_online);
        });
        html! {
            <button id={message} class={classes!("button", (is_online == leads_online).then_some("primary"))} {onclick}>
                {t!(message)}<small>{t!(&format!("{message}-about"))}</small>
            </button>
        }
    };
    html! {
        <div class="buttons even">
            // Nobody nearby can dial a browser.
            if !browser::is_web_build() { {invite("invite-nearby", false)} }
            {invite("invite-online", true)}
        </div>
    }
}

fn row(person: &Person, lobbies: &[Rc<GameCard>]) -> Html {
    if let Some(challenge) = challenge_row(person) {
        return challenge;
    }
    let is_theirs = |opponent: &Challenged| opponent.person == person.id && !opponent.has_declined;
    // A larger table stays open once someone else has sat down at it.
    let is_for_two =
        |card: &&Rc<GameCard>| card.summary.as_ref().is_some_and(|game| game.state.settings().players() == 2);
    let is_challenged = lobbies.iter().filter(is_for_two).flat_map(|card| &card.challenged).any(is_theirs);
    let text = html! {
        <span class="card-text">
            <b>{words().someone(&person.name)}</b>
            <small>{summary::score(person.wins, person.draws, person.losses)}</small>
            if is_challenged { <small>{t!("challenge-replaces")}</small> }
        </span>
    };
    let id = person.id.clone();
    let challenge = Callback::from(move |_| {
        let all = preferences().current.get().clone();
        // Nobody knows where an opponent is today, so a challenge goes every way that the player allows.
        onboarding::host(all.online.agreed, |online| host_request(&all, online, Some(id.clone())));
    });
    html! {
        <li key={person.id.clone()} class="row">
            if person.blocked {
                <div class="card">{icon(Icon::BLOCK)}{text}</div>
            } else {
                <button class="card opponent" onclick={challenge}>{icon(Icon::PEOPLE)}{text}</button>
            }
            {more_button(person)}
        </li>
    }
}
