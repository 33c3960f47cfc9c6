//! The shelf and the filters of My games, as its address holds them.

use strum::VariantArray;
use uttt_api::{GameResult, ListFilter, Opponent, Shelf, TOP_LEVEL};
use uttt_rules::RuleSet;

use super::{SHELVES, shelf_name};
use crate::client::{Page, navigator};

fn shelf_address(shelf: Shelf) -> &'static str {
    shelf_name(shelf).trim_start_matches("games-")
}

pub fn open_finished_games() {
    navigator().open_at(Page::Games, shelf_address(Shelf::Finished));
}

/// The shelf, the rules, the result and the opponent, less any at the end that are not chosen.
pub(super) fn filter_address(filter: &ListFilter) -> String {
    let opponent = match &filter.opponent {
        Some(Opponent::Computer(level)) => level.to_string(),
        Some(Opponent::Person(name)) => format!("@{name}"),
        None => String::new(),
    };
    let rules = filter.rules.map_or("", RuleSet::name);
    let mut parts =
        vec![shelf_address(filter.shelf), rules, filter.result.map_or("", <&str>::from), &opponent];
    while parts.last() == Some(&"") {
        parts.pop();
    }
    parts.join("/")
}

pub fn filter_in_address(detail: &str) -> Option<ListFilter> {
    let mut parts = detail.splitn(4, '/');
    let [shelf, rules, result, opponent] = [(); 4].map(|()| parts.next().unwrap_or_default());
    let shelf = SHELVES.into_iter().find(|known| shelf_address(*known) == shelf)?;
    let result = GameResult::VARIANTS.iter().copied().find(|known| <&str>::from(known) == result);
    let level = (1..=TOP_LEVEL).find(|level| level.to_string() == opponent);
    let person = opponent.strip_prefix('@').map(|name| Opponent::Person(name.to_owned()));
    Some(ListFilter {
        shelf,
        rules: RuleSet::ALL.into_iter().find(|known| known.name() == rules),
        result: if shelf == Shelf::Finished { result } else { None },
        opponent: person.or(level.map(Opponent::Computer)),
        matches_only: false,
    })
}
