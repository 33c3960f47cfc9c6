//! The people that this phone has played. A tap challenges one to the match that is drafted.

use uttt_api::Person;
use yew::prelude::*;

use super::person;
use crate::{
    client::{Client, host_request, host_seat, use_client},
    store::use_store,
    summary,
    text::{t, words},
    widgets::{Icon, icon},
};

#[component]
pub fn Opponents() -> Html {
    let client = use_client();
    let people = use_store(&client.people.all);
    let preferences = use_store(&client.preferences.current);
    let (blocked, welcome): (Vec<_>, Vec<_>) = people.iter().partition(|person| person.blocked);
    let about = [
        words().terms(preferences.draft.settings, preferences.draft.clock),
        t!("opponents-mark", mark = words().player(host_seat(&preferences), "")),
        if preferences.online.agreed { t!("opponents-anywhere") } else { t!("where-nearby") },
    ];
    let rows = |people: &[&Person]| html! { <ul class="stack">{for people.iter().map(|person| row(&client, person))}</ul> };
    html! {
        <>
            if welcome.is_empty() {
                <p id="no-opponents" class="muted">{t!("opponents-none")}</p>
            } else {
                <section id="opponents">
                    <h2>{t!("opponents-challenge")}</h2>
                    {rows(&welcome)}
                    <small id="terms" class="muted caption">{about.join(" · ")}</small>
                </section>
            }
            if !blocked.is_empty() { <section id="blocked"><h2>{t!("opponents-blocked")}</h2>{rows(&blocked)}</section> }
        </>
    }
}

fn row(client: &Client, person: &Person) -> Html {
    if let Some(challenge) = person::challenge(client, person) {
        return challenge;
    }
    let text = html! {
        <span class="card-text">
            <b>{words().someone(&person.name)}</b>
            <small>{summary::score(person.wins, person.draws, person.losses)}</small>
        </span>
    };
    let id = person.id.clone();
    let challenge = client.callback(move |client, _| {
        let preferences = client.preferences.current.get().clone();
        // Nobody knows where an opponent is today, so a challenge goes every way that the player allows.
        client
            .starting
            .host(preferences.online.agreed, |online| host_request(&preferences, online, Some(id.clone())));
    });
    html! {
        <li key={person.id.clone()} class="row">
            if person.blocked {
                <div class="card">{icon(Icon::Block)}{text}</div>
            } else {
                <button class="card opponent" onclick={challenge}>{text}</button>
            }
            {person::more_button(client, person)}
        </li>
    }
}
