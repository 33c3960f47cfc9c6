//! Tells lines of moves from the words around them. A move must never pass for a title, or it is lost silently.

use super::{
    notation::foreign::{self, Dialect},
    syntax,
};
use crate::{Settings, TileId};

/// A number after one of these counts something, and is no move.
const COUNTED: [&str; 12] =
    ["game", "round", "match", "table", "no", "nr", "week", "day", "spiel", "runde", "partie", "partida"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const ENDINGS: [&str; 9] =
    ["resigns", "resigned", "wins", "won", "loses", "lost", "draw", "drawn", "timeout"];

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Prose,
    /// Our ids, or digit pairs.
    Ids,
    Foreign(&'static Dialect),
}

pub(super) struct Line {
    pub number: usize,
    pub text: String,
    pub kind: Kind,
}

impl Line {
    pub fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Prose)
    }
}

pub(super) fn kind(text: &str, board: Settings) -> Kind {
    if let Some(dialect) = foreign::dialect_of(text, board) {
        return Kind::Foreign(dialect);
    }
    let has_date = syntax::words(text).any(is_date);
    let mut moves = 0;
    let mut others = 0;
    let mut has_word = false;
    for word in syntax::words(text) {
        let is_time = has_date && word.contains(':');
        if looks_like_id(word, board) && !is_time {
            moves += 1;
        } else {
            others += 1;
            has_word |= is_word(word);
        }
    }
    if moves == 0 || has_word && moves <= others { Kind::Prose } else { Kind::Ids }
}

/// Whether a word is a move number or an id, perhaps with a typo.
pub(super) fn looks_like_id(word: &str, board: Settings) -> bool {
    let word = match syntax::split_move_number(word) {
        Some((_, "")) => return true,
        Some((_, rest)) => syntax::without_suffix(rest),
        None => syntax::without_suffix(word),
    };
    word.parse().is_ok_and(|tile| syntax::has_digit(word) || tile != TileId::ROOT && board.has_tile(tile))
}

fn is_word(word: &str) -> bool {
    word.chars().filter(|c| c.is_alphabetic()).count() > 1
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && matches!(word.parse(), Ok(1900..=2199))
}

fn is_date(word: &str) -> bool {
    let parts = || word.split(['-', '.', '/']);
    word.len() >= 8 && parts().count() == 3 && parts().all(syntax::is_number) && parts().any(is_year)
}

fn is_month(word: &str) -> bool {
    let word = syntax::bare(word).to_lowercase();
    word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(&word))
}

pub(super) fn counts(word: &str) -> bool {
    COUNTED.iter().any(|counted| counted.eq_ignore_ascii_case(syntax::bare(word)))
}

/// The words of some prose without their punctuation and move numbers, and with an empty word in place of each
/// that is surely no move: a date, a time, or the number in `Game 12`.
pub(super) fn suspects(text: &str) -> Vec<&str> {
    let words: Vec<&str> = syntax::words(text).collect();
    let at = |index: Option<usize>| index.and_then(|index| words.get(index)).copied().unwrap_or("");
    let mut suspects = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        let (before, after) = (at(index.checked_sub(1)), at(Some(index + 1)));
        let is_day = is_month(before) || is_month(after) || is_word(after) && is_year(at(Some(index + 2)));
        let is_time = word.len() == 5 && word.find(':') == Some(2);
        if is_day && syntax::has_digit(word)
            || is_time
            || is_date(word)
            || counts(before)
            || word.starts_with('#')
        {
            suspects.push("");
            continue;
        }
        match syntax::split_move_number(word) {
            Some((_, "")) if !after.is_empty() => {}
            Some((_, rest)) if !rest.is_empty() => suspects.push(syntax::bare(rest)),
            _ => suspects.push(syntax::bare(word)),
        }
    }
    suspects
}

/// A line of digits that is neither a date nor words, such as `4004`: moves that have run together.
pub(super) fn is_garbled(text: &str) -> bool {
    syntax::has_digit(text) && !syntax::words(text).any(|word| is_word(word) || is_date(word))
}

/// Whether prose starts with a cell of this board, in any notation.
pub(super) fn starts_with_move(text: &str, board: Settings) -> bool {
    let Some(&first) = suspects(text).first() else { return false };
    let is_cell = |tile: TileId| tile.level() == board.depth() && board.has_tile(tile);
    syntax::has_digit(first) && first.parse().is_ok_and(is_cell) || foreign::is_any_move(first)
}

pub(super) fn tells_an_ending(text: &str) -> bool {
    syntax::words(text)
        .any(|word| ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(syntax::bare(word))))
}

/// The word to blame when prose stands where it may not.
pub(super) fn first_stranger(text: &str, board: Settings) -> &str {
    syntax::words(text).find(|word| !looks_like_id(word, board)).unwrap_or(text.trim())
}
