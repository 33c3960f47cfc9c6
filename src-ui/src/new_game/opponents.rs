//! The people that this phone has played. A tap challenges one to the match that is drafted.

use uttt_api::Person;
use yew::prelude::*;

use super::draft::{host_request, host_seat};
use crate::{
    client::{preferences, use_store},
    library::summary,
    onboarding,
    people::{challenge_row, more_button, people},
    text::{t, words},
    widgets::{Icon, icon},
};

#[component]
pub fn Opponents() -> Html {
    let opponents = use_store(&people().all);
    let all = use_store(&preferences().current);
    let (blocked, welcome): (Vec<_>, Vec<_>) = opponents.iter().partition(|person| person.blocked);
    let about = [
        words().terms(all.draft.settings, all.draft.clock),
        t!("opponents-mark", mark = words().player(host_seat(&all), "")),
        if all.online.agreed { t!("opponents-anywhere") } else { t!("where-nearby") },
    ];
    let rows = |people: &[&Person]| html! { <ul class="stack">{for people.iter().copied().map(row)}</ul> };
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

fn row(person: &Person) -> Html {
    if let Some(challenge) = challenge_row(person) {
        return challenge;
    }
    let text = html! {
        <span class="card-text">
            <b>{words().someone(&person.name)}</b>
            <small>{summary::score(person.wins, person.draws, person.losses)}</small>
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
                <button class="card opponent" onclick={challenge}>{text}</button>
            }
            {more_button(person)}
        </li>
    }
}
