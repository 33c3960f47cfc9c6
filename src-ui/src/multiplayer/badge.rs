//! How the phones of a match reach each other, in a few words.

use uttt_api::LinkStatus;
use yew::prelude::*;

use crate::{
    board::{Play, use_play},
    game::delivery,
    text::{t, words},
    widgets::use_overdue,
};

/// A mailbox that is there answers within this.
const MAILBOX_PATIENCE_MS: u32 = 5_000;

/// Whether a match depends on its mailboxes, and none has answered for a while.
#[hook]
pub fn use_is_cut_off() -> bool {
    let is_unreached =
        *use_play(|play| is_by_post(play) && delivery::post(play).is_some_and(|post| post.reached == 0));
    use_overdue(is_unreached, MAILBOX_PATIENCE_MS)
}

/// Whether mailboxes stand in for a link.
fn is_by_post(play: &Play) -> bool {
    let link = play.game.table.network.as_ref().map(|network| network.link);
    delivery::post(play).is_some() && matches!(link, Some(LinkStatus::Connecting | LinkStatus::Reconnecting))
}

/// A match that is over waits for nobody, so a missing link is no news.
fn is_done(play: &Play) -> bool {
    let table = &play.game.table;
    table.outcome.is_some()
        && table.offer.is_none()
        && delivery::awaited_seat(play).is_none()
        && delivery::latest(play).is_none()
}

#[component]
pub fn LinkBadge() -> Html {
    let network = use_play(|play| {
        play.game
            .table
            .network
            .clone()
            .filter(|network| !is_done(play) || network.link == LinkStatus::Connected)
    });
    let post = *use_play(|play| if is_by_post(play) { delivery::post(play) } else { None });
    let is_cut_off = use_is_cut_off();
    let Some(network) = &*network else { return Html::default() };
    let (class, text) = match post {
        Some(_) if is_cut_off => ("cut-off", t!("post-cut-off")),
        Some(post) if post.reached == 0 || !post.has_read => ("reading", t!("post-reading")),
        Some(_) => ("by-post", t!("post-ready")),
        None => (network.link.into(), words().link(network)),
    };
    html! {
        <span id="link" class={classes!("badge", class)} role="status">
            {text}
            if network.spectators > 0 { {" · "}{t!("spectators", count = network.spectators)} }
        </span>
    }
}
