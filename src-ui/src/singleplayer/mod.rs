//! A game on this phone.

mod endings;
mod far_side;
mod two_phones;

use uttt_api::{Action, Request};
use yew::prelude::*;

use crate::{
    board::{GameManager, Play, use_manager, use_play},
    client::{Dialog, navigator, notices, preferences, sends, shows, use_preferences, use_select},
    game::{GameLayout, GamePageProps, Steps, open_game},
    learning::learning,
    platform::browser,
    replay::starts_review,
    sharing,
    text::{t, words},
    widgets::{Confirm, Icon, Sheet, action, button, face, icon, menu_item},
};

#[component]
pub fn Singleplayer(GamePageProps { manager }: &GamePageProps) -> Html {
    let is_facing = *use_preferences(|all| all.face_to_face) && manager.play.get().is_between_people_here();
    let is_over = *use_select(&manager.play, |play| play.game.table.outcome.is_some());
    let is_menu_turned = *use_select(&manager.play, move |play| is_facing && play.input.is_menu_turned);
    let is_far_turn =
        *use_select(&manager.play, move |play| is_facing && !is_over && play.is_far(play.game.state.turn()));
    // The time may run out under a question about the game in play.
    use_effect_with(is_over, |is_over| {
        let dialog = navigator().dialog();
        if *is_over && matches!(dialog, Some(Dialog::Restart | Dialog::Resign | Dialog::Draw | Dialog::Move))
        {
            navigator().show_dialog(None);
        }
    });
    let class = classes!(
        is_facing.then_some("facing"),
        is_menu_turned.then_some("menu-turned"),
        is_far_turn.then_some("far-turn")
    );
    html! {
        <ContextProvider<GameManager> context={manager.clone()}>
            <GameLayout {class} prompt={html! { if is_over { <WhatNext/> } }} far_side={html! { if is_facing { <far_side::FarSide/> } }}><Actions/></GameLayout>
            <Sheet dialog={Dialog::Menu} title={t!("more")}><Menu/></Sheet>
            <Sheet dialog={Dialog::Move} title={t!("move")}><two_phones::MoveToTwoPhones/></Sheet>
            <sharing::OpenGameSheet/>
            <Confirm dialog={Dialog::Restart} message="restart" onconfirm={sends(Request::Restart)}/>
            <endings::Endings/>
        </ContextProvider<GameManager>>
    }
}

/// Under the result: the star, and the ways on.
#[component]
fn WhatNext() -> Html {
    let id = use_manager().id();
    let review = starts_review(id.clone());
    let earned = use_select(&learning().progress, move |progress| {
        (progress.starred.as_ref() == Some(&id), progress.rated.clone().filter(|rated| rated.game == id))
    });
    let (has_star, rated) = &*earned;
    let rating = rated.as_ref().map(|rated| match rated.change.filter(|change| *change != 0) {
        Some(change) => {
            t!("rating-change", rating = rated.rating, change = format!("{change:+}").replace('-', "−"))
        }
        None => t!("rating-yours", rating = rated.rating),
    });
    let next_level = *use_play(|play| play.game.table.next_level);
    html! {
        <>
            <p id="star" class="star" role="status">
                if *has_star { {icon(Icon::STAR)}{t!("ladder-star")} }
                if let Some(rating) = rating { <span id="new-rating">{rating}</span> }
            </p>
            <div class="what-next">
                if let Some(level) = next_level {
                    <button id="play-level" class="button primary" onclick={sends(Request::NextLevel)}>
                        {face(level)}{t!("play-level", name = words().character(level))}
                    </button>
                } else {
                    {button("play-again", "primary", sends(Request::PlayAgain))}
                }
                {button("review", "", review)}
                {button("share", "", shows(Dialog::Share))}
            </div>
        </>
    }
}

#[component]
fn Actions() -> Html {
    let manager = use_manager();
    let [is_running, is_my_turn, can_undo, offers_next_level] = *use_play(|play| {
        let table = &play.game.table;
        [table.is_running(), play.game.is_my_turn(), table.can_undo, table.next_level.is_some()]
    });
    let [no_help, is_timed, is_paused, can_resign] = *use_play(|play| {
        [play.game.table.options.no_help, play.control().is_some(), play.is_paused(), play.has_people_here()]
    });
    let undo = manager.dispatches(Action::Undo);
    let has_counted = *use_play(|play| play.game.table.is_rated && play.game.table.outcome.is_some());
    let undo = Callback::from(move |event| {
        if has_counted {
            notices().say(t!("undo-rated"));
        }
        undo.emit(event);
    });
    let (message, picture, pause) = far_side::pause_control(is_paused);
    html! {
        <>
            {action("more", Icon::MENU, far_side::shows_facing(&manager, Dialog::Menu, false), true)}
            if offers_next_level {
                {action("play-again", Icon::RESTART, sends(Request::PlayAgain), true)}
            } else if is_running && no_help {
                {action("resign", Icon::FLAG, far_side::shows_facing(&manager, Dialog::Resign, false), can_resign)}
            } else if is_running {
                {action("hint", Icon::BULB, Callback::from(|_| open_game().ask_for_hint()), is_my_turn && !is_paused)}
            }
            if !no_help && (is_running || can_undo) { {action("undo", Icon::UNDO, undo, can_undo)} }
            if is_timed && is_running { {action(message, picture, pause, true)} }
            <Steps/>
        </>
    }
}

#[component]
fn Menu() -> Html {
    let manager = use_manager();
    let is_running = *use_play(|play| play.game.table.is_running());
    let has_moves = *use_play(|play| play.game.state.moves() > 0);
    let is_between_people = *use_play(Play::is_between_people_here);
    let can_resign = *use_play(Play::has_people_here);
    let no_help = *use_play(|play| play.game.table.options.no_help);
    // With no help it is in the bar, which the far player cannot reach.
    let is_resign_in_bar = *use_play(|play| play.game.table.options.no_help && !play.input.is_menu_turned);
    let can_redo = *use_play(|play| play.game.table.can_redo);
    let is_facing = *use_preferences(|all| all.face_to_face);
    let turn = Callback::from(move |_| {
        preferences().change(|all| all.face_to_face = !is_facing);
        navigator().show_dialog(None);
    });
    let settings = manager.play.get().game.state.settings();
    html! {
        <div class="menu">
            {action("rules-button", Icon::HELP, shows(Dialog::Rules), true)}
            {menu_item("redo", Icon::REDO, manager.dispatches_from_dialog(Action::Redo), can_redo)}
            {menu_item(if is_facing { "side-by-side" } else { "face-to-face" }, Icon::TURN, turn, is_between_people)}
            {menu_item("restart", Icon::RESTART, shows(Dialog::Restart), !no_help && has_moves && is_running)}
            {menu_item("move", Icon::HOST, shows(Dialog::Move), is_running && !browser::is_served_by_phone())}
            if has_moves { {sharing::menu_items(manager.id(), settings, is_running)} }
            {menu_item("agree-draw", Icon::DRAW, shows(Dialog::Draw), is_between_people && is_running)}
            {menu_item("resign", Icon::FLAG, shows(Dialog::Resign), can_resign && is_running && !is_resign_in_bar)}
        </div>
    }
}
