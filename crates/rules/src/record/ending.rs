//! What the `Result` and `Termination` tags say.

use super::{Record, syntax};
use crate::{Owner, PLAYER_NAMES};

const DRAWS: [&str; 6] = ["draw", "drawn", "tie", "tied", "-1", "½"];
const UNDECIDED: [&str; 12] = [
    "",
    "*",
    "?",
    "-",
    "abandoned",
    "aborted",
    "adjourned",
    "in progress",
    "none",
    "ongoing",
    "unfinished",
    "unknown",
];

/// In lower case, with plain hyphens and single spaces.
fn plain(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace(syntax::DASHES, "-")
}

fn score(text: &str) -> Option<Owner> {
    match text.replace(' ', "").replace(':', "-").as_str() {
        "1-0" => Some(Owner::Player(0)),
        "0-1" => Some(Owner::Player(1)),
        "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" => Some(Owner::Tied),
        _ => None,
    }
}

/// Whether a word is one that ends a game's moves in chess: a score, or `*`.
pub(super) fn is_last_word(word: &str) -> bool {
    word == "*" || word.contains(syntax::DASHES) && score(&plain(word)).is_some()
}

pub(super) fn winner(record: &Record, result: &str) -> Option<Owner> {
    let result = plain(result);
    if DRAWS.contains(&result.as_str()) {
        return Some(Owner::Tied);
    }
    if let Some(winner) = score(&result) {
        return Some(winner);
    }
    if let Some(index) = result.parse().ok().filter(|&index| index < record.settings.players()) {
        return Some(Owner::Player(index));
    }
    let who = result.strip_suffix(" wins").or(result.strip_suffix(" won")).unwrap_or(&result);
    seat(record, &result).or(seat(record, who)).map(Owner::Player)
}

pub(super) fn resigner(record: &Record, text: &str) -> Option<u8> {
    let text = plain(text);
    let text = text.trim_end_matches('.');
    seat(record, text.strip_suffix(" resigned").or(text.strip_suffix(" resigns"))?)
}

pub(super) fn loser_on_time(record: &Record, text: &str) -> Option<u8> {
    seat(record, plain(text).trim_end_matches('.').strip_suffix(" lost on time")?)
}

/// Whether a line of words starts with a score, or says only that a player has won or resigned.
pub(super) fn is_told_in(record: &Record, line: &str) -> bool {
    let first = syntax::words(line).next().unwrap_or_default();
    let text = plain(line);
    let text = text.trim_end_matches(['.', '!']);
    let who = [" wins", " won", " resigns", " resigned"].iter().find_map(|verb| text.strip_suffix(verb));
    first != "*" && is_last_word(first) || who.is_some_and(|who| seat(record, who).is_some())
}

pub(super) fn is_agreement(termination: &str) -> bool {
    ["draw agreed", "agreed draw", "draw by agreement"].contains(&plain(termination).trim_end_matches('.'))
}

pub(super) fn opponent(record: &Record, seat: u8) -> Option<Owner> {
    (record.settings.players() == 2).then(|| Owner::Player(1 - seat))
}

/// Whether a result says that nobody has won. A mark that is not in the game says so too.
pub(super) fn is_undecided(result: &str) -> bool {
    let result = plain(result);
    UNDECIDED.contains(&result.as_str()) || PLAYER_NAMES.iter().any(|mark| mark.eq_ignore_ascii_case(&result))
}

/// The player with this mark, or else the only one with this name.
fn seat(record: &Record, who: &str) -> Option<u8> {
    let seats = || (0..record.settings.players()).zip(PLAYER_NAMES);
    if let Some((seat, _)) = seats().find(|(_, mark)| mark.eq_ignore_ascii_case(who)) {
        return Some(seat);
    }
    if UNDECIDED.contains(&who) {
        return None;
    }
    let mut named = seats().filter(|(_, mark)| record.tag(mark).is_some_and(|name| plain(name) == who));
    match (named.next(), named.next()) {
        (Some((seat, _)), None) => Some(seat),
        _ => None,
    }
}
