//! A game on this phone.

use uttt_api::{Action, HostOptions, Request};
use yew::prelude::*;

use super::share;
use crate::{
    browser,
    client::use_client,
    game::GameLayout,
    manager::{GameManager, use_play},
    route::Dialog,
    store::use_select,
    text::t,
    widgets::{Confirm, Icon, Sheet, action, button, marks},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub manager: GameManager,
}

#[component]
pub fn Singleplayer(Props { manager }: &Props) -> Html {
    let client = use_client();
    let [is_over, has_moves, is_my_turn, can_undo, can_redo] = *use_select(&manager.play, |play| {
        let (game, table) = (&play.game, &play.game.table);
        [table.outcome.is_some(), game.state.moves() > 0, game.is_my_turn(), table.can_undo, table.can_redo]
    });
    let (id, settings) = (manager.id(), manager.play.get().game.state.settings());
    let hint = client.callback(|client, _| client.game.ask_for_hint());
    let review = client.callback(move |client, _| client.replays.start_review(id.clone()));
    let prompt = html! {
        if is_over {
            <div class="buttons">{button("review", "", review)}{button("play-again", "primary", client.requests(Request::PlayAgain))}</div>
        }
    };
    html! {
        <ContextProvider<GameManager> context={manager.clone()}>
            <GameLayout {prompt}>
                {action("more", Icon::Menu, client.shows(Dialog::Menu), true)}
                {action("hint", Icon::Bulb, hint, is_my_turn)}
                {action("undo", Icon::Undo, manager.dispatches(Action::Undo), can_undo)}
                {action("redo", Icon::Redo, manager.dispatches(Action::Redo), can_redo)}
            </GameLayout>
            <Sheet dialog={Dialog::Menu} title={t!("more")}>
                <div class="menu">
                    {action("rules-button", Icon::Help, client.shows(Dialog::Rules), true)}
                    {action("restart", Icon::Restart, client.shows(Dialog::Restart), has_moves && !is_over)}
                    {action("move", Icon::Host, client.shows(Dialog::Move), !is_over)}
                    {share::button(&client, manager.id(), settings, has_moves)}
                </div>
            </Sheet>
            <Sheet dialog={Dialog::Move} title={t!("move")}><MoveToTwoPhones/></Sheet>
            {share::sheet(&client, manager.id())}
            <Confirm dialog={Dialog::Restart} message="restart" onconfirm={client.requests(Request::Restart)}/>
        </ContextProvider<GameManager>>
    }
}

#[component]
fn MoveToTwoPhones() -> Html {
    let client = use_client();
    let (settings, my_seat) = *use_play(|play| (play.game.state.settings(), play.game.table.my_seat()));
    let seat = use_state(|| my_seat.unwrap_or_default());
    let host = |online: bool| {
        let mut options = HostOptions::default();
        options.from_open_game = true;
        options.seat = *seat;
        options.online = online;
        client.callback(move |client, _| client.starting.host(options.clone()))
    };
    let setter = seat.setter();
    let can_host_nearby = !browser::is_in_one();
    html! {
        <>
            <p class="muted">{t!("move-about")}</p>
            {marks(settings.players(), *seat, Callback::from(move |seat| setter.set(seat)))}
            <p>{if can_host_nearby { t!("where") } else { t!("where-browser") }}</p>
            <div class="buttons">
                if can_host_nearby { {button("where-nearby", "", host(false))} }
                {button("where-online", "", host(true))}
            </div>
        </>
    }
}
