//! Trying moves from an empty board, or from a position that is pasted.

mod moves;
mod state;
pub mod study;
mod variations;

pub use state::{SearchResult, analysis};
use uttt_api::SeatView;
use uttt_rules::record::PositionError;
pub use variations::Variations;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use self::study::Study;
use crate::{
    client::{Dialog, Page, navigator, preferences, shows, use_address, use_store},
    text::{t, words},
    widgets::{Icon, Sheet, action, button},
};

#[component]
pub fn AnalysisBoard() -> Html {
    let rules = preferences().current.get().draft.settings.rules();
    let manager = use_memo((), |()| {
        analysis().open_board(rules);
        let seat = SeatView { taken: true, present: true, ..SeatView::default() };
        study::manager(&analysis().board, vec![seat; 2])
    });
    use_store(&analysis().board);
    use_address(Page::Analysis, analysis().detail());
    let clear = Callback::from(|_| {
        let rules = analysis().board.get().start().settings().rules();
        analysis().clear_board(rules);
    });
    html! {
        <>
            <Study manager={(*manager).clone()} variations={analysis().board.clone()} title={t!("analysis-title")}>
                {action("analysis-clear", Icon::RESTART, clear, true)}
                {action("position", Icon::IMPORT, shows(Dialog::Position), true)}
                {action("rules-button", Icon::HELP, shows(Dialog::Rules), true)}
            </Study>
            <Sheet dialog={Dialog::Position} title={t!("position")}><PositionForm/></Sheet>
        </>
    }
}

#[component]
fn PositionForm() -> Html {
    let field = use_node_ref();
    let problem = use_state(|| None);
    let text = field.clone();
    let refuse = problem.setter();
    let open = Callback::from(move |_| {
        let typed = text.cast::<HtmlTextAreaElement>().map(|text| text.value()).unwrap_or_default();
        match analysis().set_position(&typed) {
            Ok(()) => navigator().show_dialog(None),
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
