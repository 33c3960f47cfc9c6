use yew::prelude::*;

use super::{
    delivery,
    status_text::{Lines, lines, lines_ahead, spoken},
};
use crate::{
    board::{Play, use_manager, use_play},
    widgets::{Mark, button, delivery_note, owner_class, use_overdue},
};

/// A host that is there confirms a move within this, too soon for a sentence about it to be read.
const CONFIRMED_WITHIN_MS: u32 = 700;

/// Whose turn it is and where, or how the game ended.
#[component]
pub fn Status() -> Html {
    let manager = use_manager();
    let is_in_flight = use_play(delivery::click_in_flight).is_some();
    let is_slow = use_overdue(is_in_flight, CONFIRMED_WITHIN_MS);
    let status = use_play(move |play| {
        let ahead =
            if is_slow { None } else { delivery::click_in_flight(play).and_then(|_| lines_ahead(play)) };
        (ahead.unwrap_or_else(|| lines(play)), spoken(play), play.game.table.hash.clone())
    });
    let is_timed = use_play(Play::control).is_some();
    let is_past = *use_play(|play| play.viewport.past.is_some() && play.game.table.outcome.is_none());
    let to_present = Callback::from(move |_| manager.play.update(Play::step_to_present));
    let (Lines { owner, mood, headline, detail, delivery }, spoken, hash) = &*status;
    html! {
        <>
            <div id="status" class={classes!("status", owner_class(*owner), *mood)} role="status" data-hash={hash.clone()}>
                <span class="spoken">{spoken}</span>
                <h2><Mark owner={*owner}/><span>{headline}</span></h2>
                <p>{detail}{delivery.map(|delivery| delivery_note(delivery, is_timed))}</p>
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
