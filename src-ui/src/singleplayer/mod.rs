//! A game on this phone.

mod endings;
mod far_side;
mod moving;

use uttt_api::{Action, Request};
use yew::prelude::*;

use super::share;
use crate::{
    client::{use_client, use_preferences},
    game::GameLayout,
    manager::{GameManager, use_manager, use_play},
    route::Dialog,
    store::use_select,
    text::{t, words},
    widgets::{Confirm, Icon, Sheet, action, button, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub manager: GameManager,
}

#[component]
pub fn Singleplayer(Props { manager }: &Props) -> Html {
    let client = use_client();
    let is_facing = *use_preferences(|all| all.face_to_face) && manager.play.get().is_between_people_here();
    let [is_over, is_menu_turned, is_far_turn] = *use_select(&manager.play, move |play| {
        let is_over = play.game.table.outcome.is_some();
        [
            is_over,
            is_facing && play.is_menu_turned,
            is_facing && !is_over && play.is_far(play.game.state.turn()),
        ]
    });
    let id = manager.id();
    let review = client.callback(move |client, _| client.replays.start_review(id.clone()));
    let play_on = match *use_select(&manager.play, |play| play.game.table.next_level) {
        Some(level) => html! {
            <button id="play-level" class="button primary" onclick={client.requests(Request::NextLevel)}>{t!("play-level", name = words().level(level))}</button>
        },
        None => button("play-again", "primary", client.requests(Request::PlayAgain)),
    };
    let prompt = html! {
        if is_over { <div class="buttons">{button("review", "", review)}{play_on}</div> }
    };
    let id = manager.id();
    let has_star =
        *use_select(&client.learning.progress, move |progress| progress.starred.as_ref() == Some(&id));
    let badge = html! {
        <span id="star" class="star" role="status">if has_star { {icon(Icon::Star)}{t!("ladder-star")} }</span>
    };
    let class = classes!(
        is_facing.then_some("facing"),
        is_menu_turned.then_some("menu-turned"),
        is_far_turn.then_some("far-turn")
    );
    html! {
        <ContextProvider<GameManager> context={manager.clone()}>
            <GameLayout {class} {badge} {prompt} far_side={html! { if is_facing { <far_side::FarSide/> } }}><Actions/></GameLayout>
            <Sheet dialog={Dialog::Menu} title={t!("more")}><Menu/></Sheet>
            <Sheet dialog={Dialog::Move} title={t!("move")}><moving::MoveToTwoPhones/></Sheet>
            {share::sheet(&client, manager.id())}
            <Confirm dialog={Dialog::Restart} message="restart" onconfirm={client.requests(Request::Restart)}/>
            <endings::Endings/>
        </ContextProvider<GameManager>>
    }
}

#[component]
fn Actions() -> Html {
    let (client, manager) = (use_client(), use_manager());
    let [is_running, is_my_turn, can_undo, can_redo] = *use_play(|play| {
        let table = &play.game.table;
        [table.is_running(), play.game.is_my_turn(), table.can_undo, table.can_redo]
    });
    let [no_help, is_timed, is_paused, can_resign] = *use_play(|play| {
        [play.game.table.options.no_help, play.control().is_some(), play.is_paused(), play.has_people_here()]
    });
    let offers_next_level = *use_play(|play| play.game.table.next_level.is_some());
    let (message, picture, pause) = far_side::pause_control(&client, is_paused);
    html! {
        <>
            {action("more", Icon::Menu, far_side::opens(&client, &manager, Dialog::Menu, false), true)}
            if offers_next_level {
                {action("play-again", Icon::Restart, client.requests(Request::PlayAgain), true)}
            } else if no_help {
                {action("resign", Icon::Flag, far_side::opens(&client, &manager, Dialog::Resign, false), is_running && can_resign)}
            } else {
                {action("hint", Icon::Bulb, client.callback(|client, _| client.game.ask_for_hint()), is_my_turn && !is_paused)}
            }
            if !no_help { {action("undo", Icon::Undo, manager.dispatches(Action::Undo), can_undo)} }
            if is_timed {
                {action(message, picture, pause, is_running)}
            } else if !no_help {
                {action("redo", Icon::Redo, manager.dispatches(Action::Redo), can_redo)}
            }
        </>
    }
}

#[component]
fn Menu() -> Html {
    let (client, manager) = (use_client(), use_manager());
    let [is_running, has_moves, is_between_people, can_resign] = *use_play(|play| {
        [
            play.game.table.is_running(),
            play.game.state.moves() > 0,
            play.is_between_people_here(),
            play.has_people_here(),
        ]
    });
    // With no help it is in the bar, which the far player cannot reach.
    let is_resign_in_bar = *use_play(|play| play.game.table.options.no_help && !play.is_menu_turned);
    // The pause button has its place in the bar.
    let offers_redo = *use_play(|play| play.control().is_some() && play.game.table.can_redo);
    let is_facing = *use_preferences(|all| all.face_to_face);
    let turn = client.callback(move |client, _| {
        client.preferences.change(|all| all.face_to_face = !is_facing);
        client.navigator.show_dialog(None);
    });
    let settings = manager.play.get().game.state.settings();
    html! {
        <div class="menu">
            {action("rules-button", Icon::Help, client.shows(Dialog::Rules), true)}
            if offers_redo { {action("redo", Icon::Redo, client.dispatches(&manager, Action::Redo), true)} }
            if is_between_people { {action(if is_facing { "side-by-side" } else { "face-to-face" }, Icon::Turn, turn, true)} }
            {action("restart", Icon::Restart, client.shows(Dialog::Restart), has_moves && is_running)}
            {action("move", Icon::Host, client.shows(Dialog::Move), is_running)}
            {share::button(&client, manager.id(), settings, has_moves)}
            if is_between_people { {action("agree-draw", Icon::Draw, client.shows(Dialog::Draw), is_running)} }
            if can_resign && !is_resign_in_bar { {action("resign", Icon::Flag, client.shows(Dialog::Resign), is_running)} }
        </div>
    }
}
