//! The names of the people who share a device. Those that have played here are offered again.

use uttt_rules::Owner;

use yew::prelude::*;

use crate::{
    client::{preferences, use_preferences},
    onboarding::MAX_NAME_LENGTH,
    text::{t, words},
    widgets::{Field, mark},
};

const NAMES_OFFERED: usize = 8;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Those that people play.
    pub seats: Vec<u8>,
}

fn set_name(seat: u8, name: String) {
    preferences().change(|all| {
        all.names.resize(all.names.len().max(usize::from(seat) + 1), String::new());
        all.names[usize::from(seat)] = name;
    });
}

#[component]
pub fn Names(Props { seats: people }: &Props) -> Html {
    let names = use_preferences(|all| all.names.clone());
    let name_of = |seat: u8| names.get(usize::from(seat)).cloned().unwrap_or_default();
    // A name that is offered goes to the field that was last touched, or else to the first that is empty.
    let touched = use_state_eq(|| None::<u8>);
    let empty = people.iter().copied().find(|seat| name_of(*seat).trim().is_empty());
    let to_fill = touched.filter(|seat| people.contains(seat)).or(empty).or(people.last().copied());
    let known = use_preferences(|all| all.known_names.clone());
    let is_seated =
        |name: &String| people.iter().any(|seat| name_of(*seat).trim().to_lowercase() == name.to_lowercase());
    let offer = |seat: u8, name: &String| {
        let chosen = name.clone();
        let touched = touched.setter();
        let onclick = Callback::from(move |_| {
            touched.set(None);
            set_name(seat, chosen.clone());
        });
        html! { <button class="known-name" {onclick}><bdi>{name}</bdi></button> }
    };
    let offers: Vec<Html> = to_fill
        .into_iter()
        .flat_map(|seat| known.iter().filter(|name| !is_seated(name)).map(move |name| offer(seat, name)))
        .take(NAMES_OFFERED)
        .collect();
    let name_field = |seat: u8| {
        let onchange = Callback::from(move |name| set_name(seat, name));
        let touched = touched.setter();
        html! {
            <div onfocusin={move |_| touched.set(Some(seat))}>
                <Field id={format!("name-{seat}")} label={t!("name-of", mark = words().player(seat, ""))} {onchange}
                    value={name_of(seat)} max_length={MAX_NAME_LENGTH}>
                    {mark(Owner::Player(seat))}
                </Field>
            </div>
        }
    };
    html! {
        <section>
            <h2>{t!("names-who")}</h2>
            <div class="stack">
                <div class="names">{for people.iter().copied().map(name_field)}</div>
                if !offers.is_empty() { <div class="known-names" role="group" aria-label={t!("names-known")}>{for offers}</div> }
            </div>
            <small class="muted caption">{t!("names-about")}</small>
        </section>
    }
}
