//! How the phones of a match reach each other, in a few words.

use uttt_api::{Hearing, LinkStatus};
use yew::prelude::*;

use crate::{
    board::use_play,
    text::{t, words},
};

#[component]
pub fn LinkBadge() -> Html {
    let table = use_play(|play| (play.game.table.status.clone(), play.game.table.network.clone()));
    let (status, Some(network)) = &*table else { return Html::default() };
    let is_unlinked = matches!(network.link, LinkStatus::Connecting | LinkStatus::Reconnecting);
    let class = match &status.hearing {
        // A match that is over waits for nobody, so a missing link is no news.
        None if network.link != LinkStatus::Stopped => return Html::default(),
        Some(hearing) if hearing.is_trouble() => "cut-off",
        Some(Hearing::ReadingMail) if is_unlinked => "reading",
        Some(Hearing::ByPost) if is_unlinked => "by-post",
        _ => network.link.into(),
    };
    html! {
        <span id="link" class={classes!("badge", class)} role="status">
            {words().connection(status, network)}
            if network.spectators > 0 { {" · "}{t!("spectators", count = network.spectators)} }
        </span>
    }
}
