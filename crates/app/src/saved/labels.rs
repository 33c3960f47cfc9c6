//! The words that storage narrows lists by. They are stored, so they never change.

use uttt_api::{GameResult, Level, ListFilter, Opponent};
use uttt_protocol::Name;
use uttt_rules::{Owner, RuleSet};
use uttt_store::Query;

/// A query with the labels that `filter` asks for.
pub(crate) fn query(filter: &ListFilter) -> Query {
    let mut any_labels = of(None, &[], filter.result);
    any_labels.extend(personal_in(filter));
    Query { labels: of(filter.rules, filter.opponent.as_slice(), None), any_labels, ..Query::default() }
}

/// A named person's win or loss, in a game on one phone where no one seat is the player's.
pub(crate) fn personal(name: &str, result: GameResult) -> Option<String> {
    (result != GameResult::Drawn).then(|| format!("{} by {name}", <&str>::from(result)))
}

pub(crate) fn personal_in(filter: &ListFilter) -> Option<String> {
    let Some(Opponent::Person(name)) = &filter.opponent else { return None };
    personal(name, filter.result?)
}

pub(crate) fn is_personal(label: &str) -> bool {
    label.starts_with("won by ") || label.starts_with("lost by ")
}

pub(crate) fn of(rules: Option<RuleSet>, opponents: &[Opponent], result: Option<GameResult>) -> Vec<String> {
    let mut labels: Vec<String> = rules.iter().map(|rules| rules.name().to_owned()).collect();
    labels.extend(result.map(|result| <&str>::from(result).to_owned()));
    for opponent in opponents {
        match opponent {
            Opponent::Person(name) => labels.push(format!("with {name}")),
            Opponent::Computer(level) => labels.push(tallied_level(*level)),
        }
    }
    labels
}

/// Also what the computer is called in the tally of results.
pub(crate) fn tallied_level(level: Level) -> String {
    format!("level {level}")
}

/// The named people at one phone, and who of them won: `table +Ann\t-Bo`. `None` with fewer than two.
/// If one of three or four gave up, the others have `=` beside that `-`, and no result.
pub(crate) fn tallied_table(names: &[Name], winner: Owner, gave_up: Option<u8>) -> Option<String> {
    let named = names.iter().zip(0..).filter(|(name, _)| !name.as_str().is_empty());
    let mut people: Vec<String> = Vec::new();
    for (name, seat) in named {
        let sign = match winner.player() {
            Some(winner) if winner == seat => '+',
            None if gave_up != Some(seat) => '=',
            _ => '-',
        };
        people.push(format!("{sign}{}", name.as_str()));
    }
    if winner == Owner::Tied && gave_up.is_some() && people.iter().all(|person| person.starts_with('=')) {
        return None;
    }
    (people.len() > 1).then(|| format!("table {}", people.join("\t")))
}

/// Each person's name and any result, if `label` is a [`tallied_table`].
pub(crate) fn table_in(label: &str) -> Option<impl Iterator<Item = (&str, Option<GameResult>)>> {
    let people = label.strip_prefix("table ")?.split('\t');
    let has_loser = people.clone().any(|person| person.starts_with('-'));
    Some(people.filter_map(move |person| match person.split_at_checked(1)? {
        ("+", name) => Some((name, Some(GameResult::Won))),
        ("=", name) if has_loser => Some((name, None)),
        ("=", name) => Some((name, Some(GameResult::Drawn))),
        (_, name) => Some((name, Some(GameResult::Lost))),
    }))
}

pub(crate) fn opponent_in(label: &str) -> Option<Opponent> {
    match label.split_once(' ')? {
        ("with", name) => Some(Opponent::Person(name.to_owned())),
        ("level", level) => level.parse().ok().map(Opponent::Computer),
        _ => None,
    }
}
