//! A lobby that waits for the answer of the opponent whom it is for.

use uttt_api::{Delivery, Request};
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
    let challenged = use_play(|play| play.game.table.network.as_ref()?.challenged.clone());
    let post = *use_play(|play| play.game.table.post);
    let is_timed = *use_play(|play| play.control().is_some());
    let is_online =
        *use_play(|play| play.game.table.network.as_ref().is_some_and(|network| network.reach.online));
    let Some(name) = &*challenged else { return Html::default() };
    let delivery = post.map(|post| post.delivery).filter(|delivery| *delivery != Delivery::Received);
    html! {
        <section id="challenged" class="challenged stack">
            <div class="status" role="status">
                <h2>{t!("challenge-sent", name = words().someone(name))}</h2>
                <p>{delivery.map(|delivery| delivery_note(delivery, is_timed))}</p>
            </div>
            <p class="muted">{if post.is_some() { t!("challenge-by-post") } else { t!("challenge-nearby") }}</p>
            if !is_online { {button("go-online", "primary", sends_with_consent(Request::GoOnline))} }
            {button("challenge-invite", "", shows(Dialog::Invite))}
        </section>
    }
}
