//! Ending a game on one phone before the board does.

use uttt_api::Action;
use uttt_rules::Owner;
use yew::prelude::*;

use crate::{
    board::{use_manager, use_play},
    client::Dialog,
    text::{t, words},
    widgets::{Confirm, Sheet, mark},
};

#[component]
pub fn Endings() -> Html {
    let manager = use_manager();
    let people = use_play(|play| {
        let table = &play.game.table;
        let people = (0..).zip(&table.seats).filter(|(_, view)| view.mine);
        people.map(|(seat, _)| (seat, words().seat(table, seat))).collect::<Vec<_>>()
    });
    let at_stake = use_play(|play| play.game.table.is_rated).then(|| t!("resign-rated"));
    let resigns = |seat: u8| manager.dispatches_from_dialog(Action::ResignFor { seat });
    html! {
        <>
            <Confirm dialog={Dialog::Draw} message="agree-draw" onconfirm={manager.dispatches_from_dialog(Action::AgreeDraw)}/>
            if let [(seat, _)] = people.as_slice() {
                <Confirm dialog={Dialog::Resign} message="resign" about={at_stake} onconfirm={resigns(*seat)}/>
            } else {
                <Sheet dialog={Dialog::Resign} title={t!("resign-who")}>
                    <p class="muted">{t!("resign-about")}</p>
                    <div class="menu">
                        for (seat, name) in people.iter() {
                            <button id={format!("resign-{seat}")} class="action" onclick={resigns(*seat)}>
                                {mark(Owner::Player(*seat))}<span>{t!("resign-for", name = name.as_str())}</span>
                            </button>
                        }
                    </div>
                </Sheet>
            }
        </>
    }
}
