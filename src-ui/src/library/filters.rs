//! Narrowing a shelf by opponent, rules and result.

use strum::VariantArray;
use uttt_api::{GameResult, ListFilter, Opponent, Shelf};
use uttt_rules::RuleSet;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::list::game_list;
use crate::text::{t, words};

fn opponent_name(opponent: &Opponent) -> String {
    match opponent {
        Opponent::Computer(level) => t!("results-computer", name = words().character(*level), level = *level),
        Opponent::Person(name) => words().someone(name),
    }
}

pub fn filters(filter: &ListFilter, opponents: &[Opponent]) -> Html {
    let mut opponents = opponents.to_vec();
    // The one chosen stays so, even once their last game is deleted.
    if let Some(chosen) = &filter.opponent
        && !opponents.contains(chosen)
    {
        opponents.push(chosen.clone());
    }
    let rules_name = |rules: &RuleSet| t!(&format!("rules-{}", rules.name()));
    let result_name = |result: &GameResult| t!(&format!("filter-{}", <&str>::from(result)));
    html! {
        <div class="filters">
            {chooser(filter, "filter-opponent", opponents, opponent_name, |filter| &mut filter.opponent)}
            {chooser(filter, "filter-rules", RuleSet::ALL.to_vec(), rules_name, |filter| &mut filter.rules)}
            if filter.shelf == Shelf::Finished {
                {chooser(filter, "filter-result", GameResult::VARIANTS.to_vec(), result_name, |filter| &mut filter.result)}
            }
        </div>
    }
}

/// A [`Chooser`] that shows one field of `filter`, and sets it to one of `values` or to none.
fn chooser<T: Clone + PartialEq + 'static>(
    filter: &ListFilter,
    message: &'static str,
    values: Vec<T>,
    name: fn(&T) -> String,
    field: fn(&mut ListFilter) -> &mut Option<T>,
) -> Html {
    let options: Vec<String> = values.iter().map(name).collect();
    let current = field(&mut filter.clone()).clone();
    let chosen = values.iter().position(|value| Some(value) == current.as_ref());
    let onchoose = Callback::from(move |index: Option<usize>| {
        let mut filter = game_list().filter.get().clone();
        *field(&mut filter) = index.and_then(|index| values.get(index).cloned());
        game_list().narrow(filter);
    });
    html! { <Chooser {message} {options} {chosen} {onchoose}/> }
}

#[derive(PartialEq, Properties)]
struct Props {
    /// Its label, and its id.
    message: &'static str,
    options: Vec<String>,
    chosen: Option<usize>,
    onchoose: Callback<Option<usize>>,
}

/// The system's own list, under its label.
#[component]
fn Chooser(Props { message, options, chosen, onchoose }: &Props) -> Html {
    let node = use_node_ref();
    let select = node.clone();
    let index = chosen.map_or(0, |index| index as i32 + 1);
    // Once a list has been used, it no longer follows its options' `selected`.
    use_effect(move || {
        if let Some(select) = select.cast::<HtmlSelectElement>() {
            select.set_selected_index(index);
        }
    });
    let onchange = onchoose.reform(|event: Event| {
        usize::try_from(event.target_unchecked_into::<HtmlSelectElement>().selected_index() - 1).ok()
    });
    html! {
        <label class={classes!("chip", chosen.map(|_| "chosen"))}>
            <small>{t!(message)}</small>
            <select id={*message} ref={node} {onchange}>
                <option>{t!("filter-any")}</option>
                for option in options { <option>{option}</option> }
            </select>
        </label>
    }
}
