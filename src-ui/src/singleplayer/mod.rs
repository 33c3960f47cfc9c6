//! A game on this phone.

mod endings;
mod far_side;
mod two_phones;

use uttt_api::{Action, Request};
use yew::prelude::*;

use crate::{
    board::{GameManager, Play, use_manager, use_play},
    client::{Dialog, navigator, preferences, sends, shows, use_preferences, use_select},
    game::{GameLayout, GamePageProps, open_game, share_sheet},
    learning::learning,
    replay::starts_review,
    text::{t, words},
    widgets::{Confirm, Icon, Sheet, action, button, icon},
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
        let dialog = navigator().destination().dialog;
        if *is_over && matches!(dialog, Some(Dialog::Restart | Dialog::Resign | Dialog::Draw | Dialog::Move))
        {
            navigator().show_dialog(None);
        }
    });
    let play_on = match *use_select(&manager.play, |play| play.game.table.next_level) {
        Some(level) => html! {
            <button id="play-level" class="button primary" onclick={sends(Request::NextLevel)}>{t!("play-level", name = words().level(level))}</button>
        },
        None => button("play-again", "primary", sends(Request::PlayAgain)),
    };
    let prompt = html! {
        if is_over { <div class="buttons">{button("review", "", starts_review(manager.id()))}{play_on}</div> }
    };
    let id = manager.id();
    let has_star = *use_select(&learning().progress, move |progress| progress.starred.as_ref() == Some(&id));
    let badge = html! {
        <span id="star" class="star" role="status">if has_star { {icon(Icon::STAR)}{t!("ladder-star")} }</span>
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
            <Sheet dialog={Dialog::Move} title={t!("move")}><two_phones::MoveToTwoPhones/></Sheet>
            {share_sheet::sheet(manager.id())}
            <Confirm dialog={Dialog::Restart} message="restart" onconfirm={sends(Request::Restart)}/>
            <endings::Endings/>
        </ContextProvider<GameManager>>
    }
}

#[component]
fn Actions() -> Html {
    let manager = use_manager();
    let [is_running, is_my_turn, can_undo, can_redo] = *use_play(|play| {
        let table = &play.game.table;
        [table.is_running(), play.game.is_my_turn(), table.can_undo, table.can_redo]
    });
    let [no_help, is_timed, is_paused, can_resign] = *use_play(|play| {
        [play.game.table.options.no_help, play.control().is_some(), play.is_paused(), play.has_people_here()]
    });
    let offers_next_level = *use_play(|play| play.game.table.next_level.is_some());
    let (message, picture, pause) = far_side::pause_control(is_paused);
    html! {
        <>
            {action("more", Icon::MENU, far_side::shows_facing(&manager, Dialog::Menu, false), true)}
            if offers_next_level {
                {action("play-again", Icon::RESTART, sends(Request::PlayAgain), true)}
            } else if no_help {
                {action("resign", Icon::FLAG, far_side::shows_facing(&manager, Dialog::Resign, false), is_running && can_resign)}
            } else {
                {action("hint", Icon::BULB, Callback::from(|_| open_game().ask_for_hint()), is_my_turn && !is_paused)}
            }
            if !no_help { {action("undo", Icon::UNDO, manager.dispatches(Action::Undo), can_undo)} }
            if is_timed {
                {action(message, picture, pause, is_running)}
            } else if !no_help {
                {action("redo", Icon::REDO, manager.dispatches(Action::Redo), can_redo)}
            }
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
    // The pause button has its place in the bar.
    let offers_redo = *use_play(|play| play.control().is_some() && play.game.table.can_redo);
    let is_facing = *use_preferences(|all| all.face_to_face);
    let turn = Callback::from(move |_| {
        preferences().change(|all| all.face_to_face = !is_facing);
        navigator().show_dialog(None);
    });
    let settings = manager.play.get().game.state.settings();
    html! {
        <div class="menu">
            {action("rules-button", Icon::HELP, shows(Dialog::Rules), true)}
            if offers_redo { {action("redo", Icon::REDO, manager.dispatches_from_dialog(Action::Redo), true)} }
            if is_between_people { {action(if is_facing { "side-by-side" } else { "face-to-face" }, Icon::TURN, turn, true)} }
            if !no_help { {action("restart", Icon::RESTART, shows(Dialog::Restart), has_moves && is_running)} }
            {action("move", Icon::HOST, shows(Dialog::Move), is_running)}
            {share_sheet::button(manager.id(), settings, has_moves)}
            if is_between_people { {action("agree-draw", Icon::DRAW, shows(Dialog::Draw), is_running)} }
            if can_resign && !is_resign_in_bar { {action("resign", Icon::FLAG, shows(Dialog::Resign), is_running)} }
        </div>
    }
}
