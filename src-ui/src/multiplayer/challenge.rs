//! A lobby that waits for the answer of the opponent whom it is for.

use uttt_api::{Delivery, NetworkView, Request};
use yew::prelude::*;

use crate::{
    board::use_play,
    client::{Dialog, shows},
    onboarding::sends_with_consent,
    text::{t, words},
    widgets::{button, delivery_note},
};

#[component]
pub fn ChallengeCard() -> Html {
    let table = use_play(|play| play.game.table.clone());
    let Some(NetworkView { challenged: Some(name), reach, .. }) = &table.network else {
        return Html::default();
    };
    let delivery = table.post.map(|post| post.delivery).filter(|delivery| *delivery != Delivery::Received);
    html! {
        <section id="challenged" class="challenged stack">
            <div class="status" role="status">
                <h2>{t!("challenge-sent", name = words().someone(name))}</h2>
                <p>{delivery.map(|delivery| delivery_note(delivery, table.clocks.is_some()))}</p>
            </div>
            <p class="muted">{if table.post.is_some() { t!("challenge-by-post") } else { t!("challenge-nearby") }}</p>
            if !reach.online { {button("go-online", "primary", sends_with_consent(Request::GoOnline))} }
            {button("challenge-invite", "", shows(Dialog::Invite))}
        </section>
    }
}
