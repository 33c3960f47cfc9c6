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
        Opponent::Computer(level) => t!("results-computer", name = words().level(*level), level = *level),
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
    let chooser = |message: &'static str, options: Vec<String>, chosen: Option<usize>, set: Box<Setter>| {
        let onchoose = Callback::from(move |index| {
            let mut filter = game_list().filter.get().clone();
            set(&mut filter, index);
            game_list().narrow(filter);
        });
        html! { <Chooser {message} {options} {chosen} {onchoose}/> }
    };
    let by_opponent = chooser(
        "filter-opponent",
        opponents.iter().map(opponent_name).collect(),
        opponents.iter().position(|opponent| Some(opponent) == filter.opponent.as_ref()),
        Box::new(move |filter, index| {
            filter.opponent = index.and_then(|index| opponents.get(index).cloned())
        }),
    );
    let by_rules = chooser(
        "filter-rules",
        RuleSet::ALL.iter().map(|rules| t!(&format!("rules-{}", rules.name()))).collect(),
        RuleSet::ALL.iter().position(|&rules| Some(rules) == filter.rules),
        Box::new(|filter, index| filter.rules = index.and_then(|index| RuleSet::ALL.get(index).copied())),
    );
    let results = GameResult::VARIANTS;
    let by_result = chooser(
        "filter-result",
        results.iter().map(|result| t!(&format!("filter-{}", <&str>::from(result)))).collect(),
        results.iter().position(|&result| Some(result) == filter.result),
        Box::new(|filter, index| filter.result = index.and_then(|index| results.get(index).copied())),
    );
    html! {
        <div class="filters">{by_opponent}{by_rules}if filter.shelf == Shelf::Finished { {by_result} }</div>
    }
}

/// Puts the option with that index in the filter, or none.
type Setter = dyn Fn(&mut ListFilter, Option<usize>);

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
