//! A game on this phone.

use uttt_api::{Action, Request};
use yew::prelude::*;

use crate::{
    client::use_client,
    game::GameLayout,
    manager::GameManager,
    route::Dialog,
    store::use_select,
    widgets::{Confirm, Icon, action, button},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub manager: GameManager,
}

#[component]
pub fn Singleplayer(Props { manager }: &Props) -> Html {
    let client = use_client();
    let (is_over, has_moves) =
        *use_select(&manager.play, |play| (play.game.table.outcome.is_some(), play.game.state.moves() > 0));
    let prompt =
        html! { if is_over { {button("play-again", "primary", client.requests(Request::PlayAgain))} } };
    html! {
        <ContextProvider<GameManager> context={manager.clone()}>
            <GameLayout {prompt}>
                {action("rules-button", Icon::Help, client.shows(Dialog::Rules), true)}
                {action("restart", Icon::Restart, client.shows(Dialog::Restart), has_moves && !is_over)}
                {action("undo", Icon::Undo, manager.dispatches(Action::Undo), has_moves)}
            </GameLayout>
            <Confirm dialog={Dialog::Restart} onconfirm={client.requests(Request::Restart)}/>
        </ContextProvider<GameManager>>
    }
}
