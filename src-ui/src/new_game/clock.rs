//! The choice of a clock for a new game.

use uttt_rules::TimeControl;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::{
    client::{preferences, use_preferences},
    text::{t, words},
};

/// In seconds: the time, and the increment.
const USUAL: [(u16, u16); 4] = [(60, 0), (180, 2), (300, 3), (600, 0)];
const FIRST_CUSTOM: (u16, u16) = (900, 10);
const TIMES: [u16; 16] =
    [15, 30, 60, 120, 180, 240, 300, 420, 600, 900, 1200, 1800, 2700, 3600, 5400, 10_800];
const INCREMENTS: [u16; 11] = [0, 1, 2, 3, 5, 10, 15, 20, 30, 60, 180];

fn control((seconds, increment): (u16, u16)) -> Option<TimeControl> {
    TimeControl::new(seconds, increment).ok()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Whether the game is between phones, and so may have days for each move.
    #[prop_or_default]
    pub is_match: bool,
}

#[component]
pub fn ClockChoice(&Props { is_match }: &Props) -> Html {
    let clock = use_preferences(|all| all.draft.clock).filter(|clock| is_match || clock.is_live());
    let live = clock.filter(|clock| clock.is_live());
    // The lists stay open when they pass through one of the usual clocks.
    let wants_custom = use_state_eq(|| false);
    let is_custom = live.is_some() && (*wants_custom || !USUAL.map(control).contains(&clock));
    let option = |id: String, label: String, chosen: Option<TimeControl>, custom: bool| {
        let setter = wants_custom.setter();
        let onclick = Callback::from(move |_| {
            setter.set(custom);
            preferences().change(|all| all.draft.clock = chosen);
        });
        let is_checked = custom == is_custom && chosen == clock;
        html! { <button {id} role="radio" aria-checked={is_checked.to_string()} {onclick}>{label}</button> }
    };
    let usual = |clock: TimeControl| {
        option(format!("clock-{}", clock.seconds()), words().time_control(clock), Some(clock), false)
    };
    let days = |days: u8| {
        let label = t!("clock-per-move", count = days);
        option(format!("clock-{days}d"), label, TimeControl::with_days(days).ok(), false)
    };
    html! {
        <section>
            <h2>{t!("clock")}</h2>
            <div class="stack">
                <div class="segments wide" role="radiogroup" aria-label={t!("clock")}>
                    {option("clock-off".into(), t!("clock-off"), None, false)}
                    {for USUAL.into_iter().filter_map(control).map(usual)}
                    {option("clock-custom".into(), t!("clock-custom"), live.or(control(FIRST_CUSTOM)), true)}
                </div>
                if is_match {
                    <div class="segments" role="radiogroup" aria-label={t!("clock")}>{for TimeControl::DAYS.map(days)}</div>
                }
                if is_custom {
                    if let Some(clock) = clock { {custom_lists(clock)} }
                }
            </div>
            if let Some(clock) = clock { <small class="muted caption">{words().clock(clock)}</small> }
        </section>
    }
}

fn custom_lists(clock: TimeControl) -> Html {
    let list = |message: &'static str,
                values: &[u16],
                chosen: u16,
                with: fn(TimeControl, u16) -> (u16, u16)| {
        let onchange = Callback::from(move |event: Event| {
            if let Ok(value) = event.target_unchecked_into::<HtmlSelectElement>().value().parse() {
                preferences().change(|all| all.draft.clock = control(with(clock, value)));
            }
        });
        let unlisted = (!values.contains(&chosen)).then_some(chosen);
        html! {
            <label class="chip">
                <small>{t!(message)}</small>
                <select id={message} {onchange}>
                    for value in unlisted.into_iter().chain(values.iter().copied()) {
                        <option key={value} value={value.to_string()} selected={value == chosen}>{words().duration(value)}</option>
                    }
                </select>
            </label>
        }
    };
    html! {
        <div class="filters">
            {list("clock-time", &TIMES, clock.seconds(), |clock, seconds| (seconds, clock.increment()))}
            {list("clock-increment", &INCREMENTS, clock.increment(), |clock, increment| (clock.seconds(), increment))}
        </div>
    }
}
