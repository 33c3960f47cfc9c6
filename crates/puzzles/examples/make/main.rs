//! Prints one file of puzzles. `docs/learning.md` says how to run it.

mod games;
mod rating;
mod themes;
mod wins;

use std::error::Error;

use uttt_api::Exercise;
use uttt_puzzles::text::{self, Row};
use uttt_rules::RuleSet;

const USAGE: &str = "usage: make standard|classic wins SEED | themes SEED | rate FILE";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, task, argument] = &arguments[..] else { return Err(USAGE.into()) };
    let rules =
        [RuleSet::Standard, RuleSet::Classic].into_iter().find(|known| known.name() == rules).ok_or(USAGE)?;
    let puzzles = match task.as_str() {
        "wins" => wins::make(rules, argument.parse()?),
        "themes" => themes::make(rules, argument.parse()?),
        "rate" => {
            let rows = std::fs::read_to_string(argument)?;
            let puzzles: Option<_> = rows.lines().map(|row| Row::read(rules, row)?.exercise()).collect();
            puzzles.ok_or("a row cannot be read")?
        }
        _ => return Err(USAGE.into()),
    };
    for puzzle in puzzles {
        let rated = Exercise { rating: Some(rating::rating(&puzzle)), ..puzzle };
        println!("{}", text::write(&rated).ok_or("a line is not legal")?);
    }
    Ok(())
}
