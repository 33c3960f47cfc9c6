//! Face to face, the far player's own line of status and controls.

use uttt_api::{Action, Request};
use yew::prelude::*;

use crate::{
    board::{GameManager, Play, use_manager, use_play},
    client::{Dialog, navigator, sends},
    game::{open_game, status_text::lines},
    text::t,
    widgets::{Icon, icon},
};

/// Shows a dialog the right way up for whoever asked for it.
pub fn shows_facing(manager: &GameManager, dialog: Dialog, is_far: bool) -> Callback<MouseEvent> {
    let manager = manager.clone();
    Callback::from(move |_| {
        manager.play.update(|play| play.input.is_menu_turned = is_far);
        navigator().show_dialog(Some(dialog));
    })
}

/// The message, picture and action of the button that each side has.
pub fn pause_control(is_paused: bool) -> (&'static str, Icon, Callback<MouseEvent>) {
    let toggle = sends(Request::PauseClock { paused: !is_paused });
    if is_paused { ("clock-resume", Icon::RESUME, toggle) } else { ("clock-pause", Icon::PAUSE, toggle) }
}

#[component]
pub fn FarSide() -> Html {
    let manager = use_manager();
    let headline = use_play(|play| lines(play).headline);
    let is_running = *use_play(|play| play.game.table.is_running());
    let is_far_turn = *use_play(|play| play.game.table.is_running() && play.is_far(play.game.state.turn()));
    let can_undo = *use_play(|play| play.game.table.can_undo);
    let no_help = *use_play(|play| play.game.table.options.no_help);
    let is_timed = use_play(Play::control).is_some();
    let is_paused = *use_play(Play::is_paused);
    let selected = *use_play(|play| play.input.selected);
    let to_confirm = if is_far_turn { selected } else { None };
    let control = |message: &str, picture: Icon, onclick: Callback<MouseEvent>, enabled: bool| {
        html! {
            <button id={format!("far-{message}")} class="icon-button" {onclick} disabled={!enabled} aria-label={t!(message)}>{icon(picture)}</button>
        }
    };
    let (message, picture, pause) = pause_control(is_paused);
    let confirming = manager.clone();
    html! {
        <div class="far-side" role="group" aria-label={t!("far-side")}>
            {control("more", Icon::MENU, shows_facing(&manager, Dialog::Menu, true), true)}
            if let Some(tile) = to_confirm {
                <button id="far-confirm-move" class="button primary" onclick={move |event| confirming.tap(tile, &event)}>{t!("confirm-move")}</button>
            } else {
                <b>{&*headline}</b>
            }
            if !no_help {
                {control("hint", Icon::BULB, Callback::from(|_| open_game().ask_for_hint()), is_far_turn && !is_paused)}
                {control("undo", Icon::UNDO, manager.dispatches(Action::Undo), can_undo)}
            }
            if is_timed { {control(message, picture, pause, is_running)} }
        </div>
    }
}
