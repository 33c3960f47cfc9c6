//! The ways out of a match: resigning, ending it with no result, and carrying it on with a new invite.

use uttt_api::{Action, Progress, Request, TableView};
use yew::prelude::*;

use crate::{
    board::{use_manager, use_play},
    client::{Dialog, closes_dialog, navigator, requests, shows},
    game::open_game,
    text::{t, words},
    widgets::{Confirm, Icon, Sheet, button, menu_item},
};

/// Under the board, a shorter wait is not worth a line.
const SLOW_SECONDS: i64 = 60 * 60;

/// For a seated player.
pub fn menu_items(table: &TableView) -> Html {
    let stopping = table.stopping.unwrap_or_default();
    let is_unfinished = table.outcome.is_none() && !table.is_called_off();
    let can_claim = matches!(table.status.progress, Progress::CanClaim { .. });
    html! {
        <>
            {menu_item("claim", Icon::FLAG, sends_from_dialog(Request::dispatch(Action::Claim)), can_claim)}
            {menu_item("end-match", Icon::CLOSE, shows(Dialog::NoResult), stopping.can_end)}
            {menu_item(leaving_message(table), Icon::FLAG, shows(Dialog::Resign), is_unfinished)}
            {menu_item("carry-on", Icon::LINK, shows(Dialog::CarryOn), stopping.can_carry_on)}
        </>
    }
}

fn leaving_loses(table: &TableView) -> bool {
    table.stopping.is_none_or(|stopping| stopping.leaving_loses)
}

fn leaving_message(table: &TableView) -> &'static str {
    if leaving_loses(table) { "resign" } else { "abandon" }
}

fn sends_from_dialog(request: Request) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        navigator().show_dialog(None);
        requests().send_once(request.clone());
    })
}

#[component]
pub fn Sheets() -> Html {
    let message = *use_play(|play| leaving_message(&play.game.table));
    html! {
        <>
            <Sheet dialog={Dialog::Resign} title={t!(&format!("{message}-title"))}><Resign/></Sheet>
            <Confirm dialog={Dialog::NoResult} message="end-match" onconfirm={sends_from_dialog(Request::EndWithNoResult)}/>
            <Sheet dialog={Dialog::CarryOn} title={t!("carry-on")}><CarryOn/></Sheet>
        </>
    }
}

fn other_seats(table: &TableView) -> Vec<u8> {
    (0..table.seats.len() as u8).filter(|&seat| Some(seat) != table.my_seat()).collect()
}

/// The one way to give a match up, which says what that will count as.
#[component]
fn Resign() -> Html {
    let manager = use_manager();
    let table = use_play(|play| play.game.table.clone());
    let counts_as = match other_seats(&table)[..] {
        _ if !leaving_loses(&table) => t!("resign-stopped"),
        [other] => t!("resign-loses", name = words().seat(&table, other)),
        _ => t!("resign-loses-alone"),
    };
    // A match that stands still takes no action.
    let confirm = match table.stopped_by() {
        Some(_) => Callback::from(|_| open_game().abandon()),
        None => manager.dispatches_from_dialog(Action::Resign),
    };
    let can_end = table.stopping.is_some_and(|stopping| stopping.can_end);
    let may_end_later =
        table.options.clock.is_none() && matches!(table.status.progress, Progress::TheirMove { .. });
    html! {
        <>
            <p id="counts-as" class="muted">{counts_as}if may_end_later && !can_end { {" "}{t!("end-later")} }</p>
            if can_end { {button("end-match", "", shows(Dialog::NoResult))} }
            <div class="buttons">
                {button("cancel", "", closes_dialog())}
                <button id="confirm" class="button primary" onclick={confirm}>{t!(leaving_message(&table))}</button>
            </div>
        </>
    }
}

#[component]
fn CarryOn() -> Html {
    let table = use_play(|play| play.game.table.clone());
    let others = other_seats(&table);
    html! {
        <>
            <p class="muted">
                {t!("carry-on-about")}
                if table.options.clock.is_some_and(|clock| clock.is_live()) { {" "}{t!("carry-on-clocks")} }
                if others.len() > 1 { {" "}{t!("carry-on-everyone")} }
            </p>
            for seat in others {
                <button id={format!("carry-on-{seat}")} class="button primary" onclick={sends_from_dialog(Request::CarryOn { seat: Some(seat) })}>
                    {t!("carry-on-for", name = words().seat(&table, seat))}
                </button>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct LastMovedProps {
    pub id: &'static str,
    #[prop_or_default]
    pub only_if_slow: bool,
}

#[component]
pub fn LastMoved(&LastMovedProps { id, only_if_slow }: &LastMovedProps) -> Html {
    let moved = *use_play(|play| {
        let table = &play.game.table;
        if table.is_running() { table.stopping.map(|stopping| stopping.last_moved) } else { None }
    });
    let now = (js_sys::Date::now() / 1000.0) as i64;
    match moved {
        Some(moved) if !only_if_slow || now - moved >= SLOW_SECONDS => {
            html! { <p {id} class="muted">{words().last_moved(moved, now)}</p> }
        }
        _ => Html::default(),
    }
}
