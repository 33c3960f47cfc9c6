//! Trying moves from an empty board, or from a position that is pasted.

use uttt_api::SeatView;
use uttt_rules::record::{PositionError, read_position};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::study::{self, Study};
use crate::{
    client::use_client,
    route::Dialog,
    text::{t, words},
    variations::Variations,
    widgets::{Icon, Sheet, action, button},
};

#[component]
pub fn AnalysisBoard() -> Html {
    let client = use_client();
    let rules = client.preferences.current.get().draft.settings.rules();
    let manager = use_memo((), |()| {
        client.analysis.open_board(rules);
        let seat = SeatView { taken: true, present: true, ..SeatView::default() };
        study::manager(&client.analysis.board, vec![seat; 2], &client)
    });
    let clear = client.callback(move |client, _| client.analysis.clear_board(rules));
    html! {
        <>
            <Study manager={(*manager).clone()} variations={client.analysis.board.clone()} title={t!("analysis-title")}>
                {action("analysis-clear", Icon::Restart, clear, true)}
                {action("position", Icon::Import, client.shows(Dialog::Position), true)}
                {action("rules-button", Icon::Help, client.shows(Dialog::Rules), true)}
            </Study>
            <Sheet dialog={Dialog::Position} title={t!("position")}><PositionForm/></Sheet>
        </>
    }
}

#[component]
fn PositionForm() -> Html {
    let (client, field, problem) = (use_client(), use_node_ref(), use_state(|| None));
    let (text, refuse) = (field.clone(), problem.setter());
    let open = client.callback(move |client, _| {
        match read_position(&text.cast::<HtmlTextAreaElement>().map(|text| text.value()).unwrap_or_default())
        {
            Ok(position) => {
                client.analysis.board.set(Variations::new(position, Vec::new()));
                client.navigator.show_dialog(None);
            }
            Err(error) => refuse.set(Some(error)),
        }
    });
    html! {
        <>
            <textarea id="position-text" class="text-area" ref={field} rows="4" spellcheck="false"
                placeholder={t!("position-paste")} aria-label={t!("position-paste")}/>
            if let Some(error) = *problem { <p id="position-problem" class="remark" role="alert">{explain(error)}</p> }
            {button("position-open", "primary", open)}
        </>
    }
}

fn explain(error: PositionError) -> String {
    let about = |message: &str, board| t!(message, board = words().place(Default::default(), board));
    match error {
        PositionError::WrongLength { digits } => t!("position-wrong-length", count = digits),
        PositionError::BadDigit { place, digit } => t!("position-bad-digit", place = place, digit = digit),
        PositionError::WrongCounts { x, o } => t!("position-wrong-counts", x = x, o = o),
        PositionError::WrongOwner { board } => about("position-wrong-owner", board),
        PositionError::WrongResult => t!("position-wrong-result"),
        PositionError::SentToClosed { board } => about("position-sent-to-closed", board),
        PositionError::NoLastMove => t!("position-no-last-move"),
        PositionError::TooFewMarks { board } => about("position-too-few-marks", board),
        PositionError::NoOrder => t!("position-no-order"),
        _ => t!("position-not-found"),
    }
}
