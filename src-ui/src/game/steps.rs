//! The steps back and forward through a game that is being played.

use yew::prelude::*;

use crate::{
    board::{use_manager, use_play},
    text::t,
    widgets::{Icon, icon},
};

#[component]
pub fn Steps() -> Html {
    let manager = use_manager();
    let (has_earlier, has_later) = *use_play(|play| (play.shown().moves() > 0, play.viewport.past.is_some()));
    // They are never disabled outright, which would drop the keyboard's focus at either end.
    let step = |message: &'static str, picture: Icon, by: i32, is_possible: bool| {
        let manager = manager.clone();
        let onclick = move |_| {
            manager.play.update(|play| {
                play.step_to(play.shown().moves().saturating_add_signed(by));
                // If the focus went to the board, one Enter too many would be a move.
                play.input.follows_keyboard = false;
            });
        };
        html! {
            <button id={message} class="action step" {onclick} aria-disabled={(!is_possible).to_string()}>{icon(picture)}<span>{t!(message)}</span></button>
        }
    };
    html! { <>{step("step-earlier", Icon::PREVIOUS, -1, has_earlier)}{step("step-later", Icon::NEXT, 1, has_later)}</> }
}
