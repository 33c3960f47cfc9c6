use uttt_api::{Delivery, Hearing};
use yew::prelude::*;

use super::status_text::{Lines, lines, spoken};
use crate::{
    board::{Play, use_manager, use_play},
    widgets::{button, delivery_note, mark, owner_class, use_overdue},
};

/// A linked phone confirms a move within this, too soon for a mark about it to be read.
const CONFIRMED_WITHIN_MS: u32 = 700;

/// Whose turn it is and where, or how the game ended.
#[component]
pub fn Status() -> Html {
    let manager = use_manager();
    let (delivery, is_linked, may_close) = *use_play(|play| {
        let table = &play.game.table;
        // A clock would run on in a closed app, and someone who is playing now will soon answer.
        let may_close = !play.has_live_clock() && table.post.is_some_and(|post| !post.is_live);
        (table.status.delivery, table.status.hearing == Some(Hearing::Linked), may_close)
    });
    let is_saved = delivery == Some(Delivery::Saved);
    let is_slow = use_overdue(is_saved, CONFIRMED_WITHIN_MS);
    let delivery = if is_saved && is_linked && !is_slow { None } else { delivery };
    let status = use_play(|play| (lines(play), spoken(play), play.game.table.hash.clone()));
    let is_past = *use_play(|play| play.viewport.past.is_some() && play.game.table.outcome.is_none());
    let to_present = Callback::from(move |_| manager.play.update(Play::step_to_present));
    let (Lines { owner, mood, headline, detail }, spoken, hash) = &*status;
    html! {
        <>
            <div id="status" class={classes!("status", owner_class(*owner), *mood, is_saved.then_some("unconfirmed"))} role="status" data-hash={hash.clone()}>
                <span class="spoken">{spoken}</span>
                <h2>{mark(*owner)}<span>{headline}</span></h2>
                <p>{detail}{delivery.map(|delivery| delivery_note(delivery, may_close))}</p>
            </div>
            if is_past { {button("moves-return", "", to_present)} }
            <ConfirmMove/>
        </>
    }
}

/// The second tap of a move, for those who have asked for one.
#[component]
pub fn ConfirmMove() -> Html {
    let manager = use_manager();
    let selected = *use_play(|play| play.input.selected);
    html! {
        if let Some(tile) = selected {
            {button("confirm-move", "primary", Callback::from(move |event| manager.tap(tile, &event)))}
        }
    }
}
