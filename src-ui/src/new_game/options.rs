//! The sheet with everything that New game does not ask.

use uttt_api::OpponentKind;
use yew::prelude::*;

use super::{
    Props,
    clock::ClockChoice,
    computer::Seats,
    draft::host_seat,
    rules::{BoardForm, RuleSets},
};
use crate::{
    client::{closes_dialog, preferences, use_store},
    widgets::{button, marks, preference_switch},
};

#[component]
pub fn OptionsForm(&Props { kind }: &Props) -> Html {
    let all = use_store(&preferences().current);
    let is_match = kind == OpponentKind::Friend;
    let choose_mark = Callback::from(|seat| preferences().change(|all| all.host_seat = seat));
    html! {
        <>
            <div class="options">
                <RuleSets/>
                <ClockChoice {is_match}/>
                if is_match { {marks(all.draft.settings.players(), host_seat(&all), choose_mark)} }
                if kind == OpponentKind::Computer { <Seats/> }
                <div class="group">
                    if all.draft.settings.has_fair_start() { {preference_switch(&all, "fair-start", |all| &mut all.draft.fair_start)} }
                    if !is_match { {preference_switch(&all, "no-help", |all| &mut all.draft.no_help)} }
                    if kind == OpponentKind::PassAndPlay { {preference_switch(&all, "face-to-face", |all| &mut all.face_to_face)} }
                </div>
                <BoardForm/>
            </div>
            {button("options-done", "primary", closes_dialog())}
        </>
    }
}
