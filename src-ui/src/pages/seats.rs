//! Who plays each seat of a local game: people, with optional names, or the computer.

use uttt_api::{Level, TOP_LEVEL};
use uttt_rules::Owner;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::{
    client::{use_client, use_preferences},
    text::{t, words},
    widgets::{Field, Mark, segments},
};

pub const MAX_NAME_LENGTH: u32 = 24;
pub const USUAL_LEVEL: Level = 3;
/// A newcomer should be able to win.
const FIRST_LEVEL: Level = 2;

fn set<T: Clone + Default>(by_seat: &mut Vec<T>, seat: u8, value: T) {
    by_seat.resize(by_seat.len().max(usize::from(seat) + 1), T::default());
    by_seat[usize::from(seat)] = value;
}

#[component]
pub fn Seats() -> Html {
    let client = use_client();
    let draft = use_preferences(|all| (all.settings.players(), all.names.clone(), all.computers.clone()));
    let (players, names, computers) = &*draft;
    let with_computer = !computers.is_empty();
    let choose = client.callback(|client, with_computer: bool| {
        let seats = [None, Some(FIRST_LEVEL), Some(FIRST_LEVEL), Some(FIRST_LEVEL)];
        client
            .preferences
            .change(|all| all.computers = if with_computer { seats.into() } else { Vec::new() });
    });
    let name_field = |seat: u8| {
        let onchange = client
            .callback(move |client, name| client.preferences.change(|all| set(&mut all.names, seat, name)));
        html! {
            <Field id={format!("name-{seat}")} label={t!("name-of", mark = words().player(seat, ""))} {onchange}
                value={names.get(usize::from(seat)).cloned().unwrap_or_default()} max_length={MAX_NAME_LENGTH}>
                <Mark owner={Owner::Player(seat)}/>
            </Field>
        }
    };
    let level_field = |seat: u8| {
        let chosen = computers.get(usize::from(seat)).copied().flatten();
        let onchange = client.callback(move |client, event: Event| {
            let level = event.target_unchecked_into::<HtmlSelectElement>().value().parse().ok();
            client.preferences.change(|all| set(&mut all.computers, seat, level));
        });
        html! {
            <label class="field">
                <Mark owner={Owner::Player(seat)}/>
                <select id={format!("seat-{seat}")} {onchange} aria-label={t!("seat-of", mark = words().player(seat, ""))}>
                    <option value="" selected={chosen.is_none()}>{t!("seat-person")}</option>
                    for level in 1..=TOP_LEVEL {
                        <option value={level.to_string()} selected={chosen == Some(level)}>{level}{" · "}{words().level(level)}</option>
                    }
                </select>
            </label>
        }
    };
    let modes = [(false, "against-people".into()), (true, "against-computer".into())];
    html! {
        <section>
            <h2>{t!("setting-players")}</h2>
            <div class="stack">
                {segments(t!("setting-players"), modes, with_computer, choose)}
                <div class="names">for seat in 0..*players { {if with_computer { level_field(seat) } else { name_field(seat) }} }</div>
            </div>
        </section>
    }
}
