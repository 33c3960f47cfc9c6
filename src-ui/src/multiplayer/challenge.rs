//! A lobby that waits for the answer of the opponent whom it is for.

use uttt_api::{Delivery, NetworkView, Request};
use yew::prelude::*;

use crate::{
    board::use_play,
    client::{Dialog, shows, use_store},
    onboarding::sends_with_consent,
    people::{challenge_row, people},
    text::{t, words},
    widgets::{button, delivery_note},
};

#[component]
pub fn ChallengeCard() -> Html {
    let table = use_play(|play| play.game.table.clone());
    let opponents = use_store(&people().all);
    let Some(NetworkView { challenged: Some(name), challenge: Some(challenge), reach, .. }) = &table.network
    else {
        return Html::default();
    };
    let crossed = opponents.iter().find(|person| person.id == challenge.opponent).and_then(challenge_row);
    let is_received = challenge.delivery == Delivery::Received;
    let about = match challenge.delivery {
        Delivery::Received => t!("challenge-received"),
        _ if table.post.is_some() => t!("challenge-unconfirmed"),
        _ => format!("{} {}", t!("challenge-nearby"), t!("challenge-unconfirmed")),
    };
    html! {
        <section id="challenged" class="challenged stack">
            <div class="status" role="status">
                <h2>{t!("challenge-sent", name = words().someone(name))}</h2>
                <p>{delivery_note(challenge.delivery, table.options.clock.is_none_or(|clock| !clock.is_live()))}</p>
            </div>
            if let Some(theirs) = crossed {
                <p id="challenge-about" class="muted">{t!("challenge-crossed")}</p>
                <ul class="stack">{theirs}</ul>
            } else {
                <p id="challenge-about" class="muted">{about}</p>
                {button("challenge-invite", if is_received { "" } else { "primary" }, shows(Dialog::Invite))}
                if !reach.online && !is_received { {button("go-online", "", sends_with_consent(Request::GoOnline))} }
            }
        </section>
    }
}
