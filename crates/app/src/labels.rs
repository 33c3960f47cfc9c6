//! The words that storage narrows lists by. They are stored, so they never change.

use uttt_api::{GameResult, Level, ListFilter, Opponent};
use uttt_rules::RuleSet;

pub(crate) fn of_game(rules: RuleSet, opponents: Vec<Opponent>, result: Option<GameResult>) -> Vec<String> {
    labels(Some(rules), &opponents, result)
}

pub(crate) fn of_filter(filter: &ListFilter) -> Vec<String> {
    labels(filter.rules, filter.opponent.as_slice(), filter.result)
}

fn labels(rules: Option<RuleSet>, opponents: &[Opponent], result: Option<GameResult>) -> Vec<String> {
    let mut labels: Vec<String> = rules.iter().map(|rules| rules.name().to_owned()).collect();
    labels.extend(result.map(|result| <&str>::from(result).to_owned()));
    for opponent in opponents {
        match opponent {
            Opponent::Person(name) => labels.push(format!("with {name}")),
            Opponent::Computer(level) => labels.push(tallied_level(*level)),
            _ => {}
        }
    }
    labels
}

/// Also what the computer is called in the tally of results.
pub(crate) fn tallied_level(level: Level) -> String {
    format!("level {level}")
}

pub(crate) fn opponent_in(label: &str) -> Option<Opponent> {
    match label.split_once(' ')? {
        ("with", name) => Some(Opponent::Person(name.to_owned())),
        ("level", level) => level.parse().ok().map(Opponent::Computer),
        _ => None,
    }
}
