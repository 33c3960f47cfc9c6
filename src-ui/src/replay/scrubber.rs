//! The slider over a game's moves, with the players' chances behind it.

use std::fmt::Write;

use uttt_api::Mistake;
use uttt_rules::Owner;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    text::t,
    widgets::{Icon, icon, owner_class},
};

/// `chances` are those of the game's last positions, or of all.
pub fn scrubber(
    at: usize,
    last: usize,
    chances: &[Vec<u16>],
    mistakes: &[Mistake],
    go: &Callback<usize>,
) -> Html {
    let oninput = go.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize
    });
    // Both go round.
    let places = || mistakes.iter().map(|mistake| mistake.moves as usize);
    let before = places().rfind(|place| *place < at).or(places().next_back());
    let after = places().find(|place| *place > at).or(places().next());
    let jump = |message: &'static str, picture: Icon, place: usize| {
        html! {
            <button id={message} class="action" aria-label={t!(message)} onclick={go.reform(move |_| place)}>
                {icon(picture)}<span>{t!("grade-mistake")}</span>
            </button>
        }
    };
    html! {
        <div class="scrubber">
            {before.map(|place| jump("mistake-before", Icon::PREVIOUS, place))}
            <div class="track">
                {graph(last, chances, mistakes)}
                <input id="replay-slider" type="range" min="0" max={last.to_string()} value={at.to_string()} {oninput} aria-label={t!("replay-slider")}/>
            </div>
            {after.map(|place| jump("mistake-after", Icon::NEXT, place))}
        </div>
    }
}

/// The players' chances as bands, the first seat's at the bottom.
fn graph(last: usize, chances: &[Vec<u16>], mistakes: &[Mistake]) -> Html {
    let Some(players) = chances.first().map(Vec::len) else { return Html::default() };
    let first = (last + 1).saturating_sub(chances.len());
    let band = |seat: usize| {
        let mut d = format!("M{first} 1000");
        for (chances, moves) in chances.iter().zip(first..) {
            let up_to_seat: u32 = chances.iter().take(seat + 1).copied().map(u32::from).sum();
            write!(d, "L{moves} {}", 1000_u32.saturating_sub(up_to_seat)).ok();
        }
        html! { <path class={owner_class(Owner::Player(seat as u8))} d={d + "V1000z"}/> }
    };
    let marks: String = mistakes.iter().map(|mistake| format!("M{} 0v220", mistake.moves)).collect();
    html! {
        <svg id="graph" class="graph" viewBox={format!("0 0 {} 1000", last.max(1))} preserveAspectRatio="none" role="img" aria-label={t!("review-graph")}>
            {for (0..players).rev().map(band)}
            <path class="marks" d={marks}/>
        </svg>
    }
}
