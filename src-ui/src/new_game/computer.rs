//! Which character to play, and which seats the computer has.

use uttt_api::{Level, TOP_LEVEL};
use uttt_rules::Owner;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::{draft, names::Names, suggested_level};
use crate::{
    client::{preferences, use_store},
    learning::{character, learning},
    text::{t, words},
    widgets::{mark, marks},
};

fn change_computers(change: impl FnOnce(&mut Vec<Option<Level>>)) {
    let mut computers = draft::computers(&preferences().current.get(), suggested_level());
    change(&mut computers);
    preferences().change(|all| all.draft.computers = computers);
}

#[component]
pub fn Characters() -> Html {
    let all = use_store(&preferences().current);
    let progress = use_store(&learning().progress);
    let chosen = draft::computers(&all, suggested_level()).into_iter().flatten().next().unwrap_or(1);
    let option = |level: Level| {
        let (class, portrait) = character(&progress, all.draft.settings.rules(), level);
        let onclick = Callback::from(move |_| {
            change_computers(|computers| {
                computers.iter_mut().flatten().for_each(|computer| *computer = level)
            });
        });
        html! { <button id={format!("level-{level}")} {class} role="radio" aria-checked={(level == chosen).to_string()} {onclick}>{portrait}</button> }
    };
    html! {
        <section>
            <div class="characters" role="radiogroup" aria-label={t!("new-computer")}>{for (1..=TOP_LEVEL).map(option)}</div>
            <p id="character-about" class="muted">{t!(&format!("character-{chosen}-about"))}</p>
        </section>
    }
}

/// The player's mark, and for a table that mixes people and levels, who has each seat.
#[component]
pub fn Seats() -> Html {
    let all = use_store(&preferences().current);
    let computers = draft::computers(&all, suggested_level());
    let people: Vec<u8> =
        (0..).zip(&computers).filter(|(_, level)| level.is_none()).map(|(seat, _)| seat).collect();
    let seat_list = |(seat, chosen): (usize, &Option<Level>)| {
        // The computer needs one seat.
        let is_last_computer = chosen.is_some() && people.len() + 1 == computers.len();
        let onchange = Callback::from(move |event: Event| {
            let level = event.target_unchecked_into::<HtmlSelectElement>().value().parse().ok();
            change_computers(|computers| computers[seat] = level);
        });
        html! {
            // A list that has been used no longer follows its options' `selected`, so a change makes a new one.
            <label class="field" key={format!("{seat} {}", chosen.is_some())}>
                {mark(Owner::Player(seat as u8))}
                <select id={format!("seat-{seat}")} {onchange} aria-label={t!("seat-of", mark = words().player(seat as u8, ""))}>
                    <option value="" selected={chosen.is_none()} disabled={is_last_computer}>{t!("seat-person")}</option>
                    for level in 1..=TOP_LEVEL {
                        <option value={level.to_string()} selected={*chosen == Some(level)}>{words().character(level)}{" · "}{words().level(level)}</option>
                    }
                </select>
            </label>
        }
    };
    html! {
        <section class="stack">
            if let [own] = people[..] {
                {marks(computers.len() as u8, own, Callback::from(move |seat: u8| change_computers(|computers| computers.swap(own.into(), seat.into()))))}
            }
            <div class="names">{for computers.iter().enumerate().map(seat_list)}</div>
            if people.len() > 1 { <Names seats={people.clone()}/> }
        </section>
    }
}
