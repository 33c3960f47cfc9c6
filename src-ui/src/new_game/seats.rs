//! Who plays each seat of a local game: people, with optional names, or the computer.

use uttt_api::{Level, TOP_LEVEL};
use uttt_rules::Owner;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::{
    client::{preferences, use_preferences},
    onboarding::MAX_NAME_LENGTH,
    text::{t, words},
    widgets::{Field, Mark, segments},
};

/// A newcomer should be able to win.
const FIRST_LEVEL: Level = 2;
const NAMES_OFFERED: usize = 8;

fn set<T: Clone + Default>(by_seat: &mut Vec<T>, seat: u8, value: T) {
    by_seat.resize(by_seat.len().max(usize::from(seat) + 1), T::default());
    by_seat[usize::from(seat)] = value;
}

#[component]
pub fn Seats() -> Html {
    let draft =
        use_preferences(|all| (all.draft.settings.players(), all.names.clone(), all.draft.computers.clone()));
    let (players, names, computers) = &*draft;
    let with_computer = !computers.is_empty();
    let choose = Callback::from(|with_computer: bool| {
        preferences().change(|all| {
            if !with_computer {
                all.last_computers = std::mem::take(&mut all.draft.computers);
            } else if all.last_computers.iter().any(Option::is_some) {
                all.draft.computers = all.last_computers.clone();
            } else {
                all.draft.computers = vec![None, Some(FIRST_LEVEL), Some(FIRST_LEVEL), Some(FIRST_LEVEL)];
            }
        });
    });
    let name_of = |seat: u8| names.get(usize::from(seat)).cloned().unwrap_or_default();
    let people: Vec<u8> =
        (0..*players).filter(|seat| computers.get(usize::from(*seat)).copied().flatten().is_none()).collect();
    // A name that is offered goes to the field that was last touched, or else to the first that is empty.
    let touched = use_state_eq(|| None::<u8>);
    let empty = people.iter().copied().find(|seat| name_of(*seat).trim().is_empty());
    let to_fill = touched.filter(|seat| people.contains(seat)).or(empty).or(people.last().copied());
    let known = use_preferences(|all| all.known_names.clone());
    let is_seated = |name: &String| people.iter().any(|seat| name_of(*seat).trim() == name);
    let offer = |seat: u8, name: &String| {
        let chosen = name.clone();
        let touched = touched.setter();
        let onclick = Callback::from(move |_| {
            touched.set(None);
            preferences().change(|all| set(&mut all.names, seat, chosen.clone()));
        });
        html! { <button class="known-name" {onclick}><bdi>{name}</bdi></button> }
    };
    let offers: Vec<Html> = to_fill
        .into_iter()
        .flat_map(|seat| known.iter().filter(|name| !is_seated(name)).map(move |name| offer(seat, name)))
        .take(NAMES_OFFERED)
        .collect();
    let name_field = |seat: u8| {
        let onchange =
            Callback::from(move |name| preferences().change(|all| set(&mut all.names, seat, name)));
        let touched = touched.setter();
        html! {
            <div onfocusin={move |_| touched.set(Some(seat))}>
                <Field id={format!("name-{seat}")} label={t!("name-of", mark = words().player(seat, ""))} {onchange}
                    value={name_of(seat)} max_length={MAX_NAME_LENGTH}>
                    <Mark owner={Owner::Player(seat)}/>
                </Field>
            </div>
        }
    };
    let level_field = |seat: u8| {
        let chosen = computers.get(usize::from(seat)).copied().flatten();
        let onchange = Callback::from(move |event: Event| {
            let level = event.target_unchecked_into::<HtmlSelectElement>().value().parse().ok();
            preferences().change(|all| set(&mut all.draft.computers, seat, level));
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
                if with_computer { <div class="names">{for (0..*players).map(level_field)}</div> }
                if !people.is_empty() { <div class="names">{for people.iter().copied().map(name_field)}</div> }
                if !offers.is_empty() { <div class="known-names" role="group" aria-label={t!("names-known")}>{for offers}</div> }
            </div>
        </section>
    }
}
