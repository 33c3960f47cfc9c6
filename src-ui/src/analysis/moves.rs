//! The list of moves in a replay, and on the analysis board.

use uttt_api::Grade;
use uttt_rules::{GameState, Owner, Settings, TileId};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use crate::{
    board::{
        coordinates,
        overlay::{grade_name, sign},
    },
    text::t,
    widgets::{Icon, icon, owner_class},
};

/// A game can have thousands of moves, so only this many are drawn on each side of the one shown.
const REACH: usize = 90;

#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    pub tile: TileId,
    /// Who marked the cell. A board that is picked has nobody's colour.
    pub owner: Option<Owner>,
    /// If it was a mistake. Its button then leads to the position before it, where that is explained.
    pub grade: Option<Grade>,
    /// It was tried, and is not the game's.
    pub is_variation: bool,
}

/// `end` is the position after all of `clicks`.
pub fn steps(end: &GameState, clicks: &[TileId]) -> Vec<Step> {
    let step = |&tile: &TileId| {
        let is_cell = tile.level() == end.settings().depth();
        Step { tile, owner: if is_cell { end.owner(tile) } else { None }, grade: None, is_variation: false }
    };
    clicks.iter().map(step).collect()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub steps: Vec<Step>,
    pub settings: Settings,
    /// How many of them are on the board.
    pub at: u32,
    pub ongo: Callback<u32>,
    /// The clicks that were made before the first of them.
    #[prop_or_default]
    pub earlier: u32,
    /// Shown after the move that is on the board.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Moves(Props { steps, settings, at, ongo, earlier, children }: &Props) -> Html {
    let at = *at;
    let last = steps.len() as u32;
    let list = use_node_ref();
    // The list starts at its end and stays there, so a new move needs no scrolling.
    let was_at_end = use_mut_ref(|| true);
    use_effect_with((at, list.clone()), move |(_, list)| {
        let needs_scroll = !was_at_end.replace(at == last) || at != last;
        let current = list.cast::<Element>().and_then(|list| list.query_selector("[tabindex='0']").ok()?);
        if needs_scroll && let Some(current) = current {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            options.set_inline(ScrollLogicalPosition::Center);
            current.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    let go = ongo.clone();
    let onclick = move |event: MouseEvent| move_of(&event).into_iter().for_each(|number| go.emit(number));
    let arrow = |message: &'static str, picture: Icon, to: Option<u32>| {
        let go = ongo.clone();
        html! {
            <button id={message} class="icon-button" aria-label={t!(message)} aria-disabled={to.is_none().to_string()}
                onclick={move |_| to.into_iter().for_each(|number| go.emit(number))}>{icon(picture)}</button>
        }
    };
    let first = (at as usize).saturating_sub(REACH);
    let shown = steps.iter().zip(1..).skip(first).take(2 * REACH);
    let made = at as usize - first;
    // Before a mistake, the board is about that.
    let current = at + u32::from(steps.get(at as usize).is_some_and(|next| next.grade.is_some()));
    let chip = |step: &Step, number: u32| {
        let leads_to = number - u32::from(step.grade.is_some());
        html! { <Chip key={number} step={*step} settings={*settings} number={earlier + number} {leads_to} is_current={number == current} takes_tab={number == current.max(1)}/> }
    };
    html! {
        <div class="moves" role="group" aria-label={t!("moves")}>
            {arrow("replay-back", Icon::PREVIOUS, at.checked_sub(1))}
            <div class="scroller" ref={list} {onclick}>
                <div>
                    for (step, number) in shown.clone().take(made) { {chip(step, number)} }
                    {children.clone()}
                    for (step, number) in shown.skip(made) { {chip(step, number)} }
                </div>
                if steps.is_empty() { <small class="muted">{t!("moves-none")}</small> }
            </div>
            {arrow("replay-on", Icon::NEXT, (at < last).then_some(at + 1))}
        </div>
    }
}

fn move_of(event: &MouseEvent) -> Option<u32> {
    let button = event.target_dyn_into::<Element>()?.closest("[data-move]").ok()??;
    button.get_attribute("data-move")?.parse().ok()
}

#[derive(PartialEq, Properties)]
struct ChipProps {
    step: Step,
    settings: Settings,
    number: u32,
    leads_to: u32,
    is_current: bool,
    takes_tab: bool,
}

#[component]
fn Chip(&ChipProps { step, settings, number, leads_to, is_current, takes_tab }: &ChipProps) -> Html {
    html! {
        <button class={classes!(step.owner.map(owner_class), step.is_variation.then_some("variation"))} data-move={leads_to.to_string()}
            aria-current={is_current.then_some("true")} tabindex={if takes_tab { "0" } else { "-1" }}>
            <small>{number}</small><span>{coordinates::name(step.tile, settings)}</span>
            if let Some(grade) = step.grade {
                <b class="sign" role="img" aria-label={grade_name(grade)}>{sign(grade)}</b>
            }
        </button>
    }
}
