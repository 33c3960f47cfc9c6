//! uttt.ai links: each move is its mark, then nine times the board plus the cell.

use crate::{
    TileId,
    record::{Notation, RecordError, replay::Replay, syntax},
};

const LINK: &str = "https://www.uttt.ai/init?actions=";
const SITE: &str = "uttt.ai/init";
const MARKS: [char; 2] = ['X', 'O'];

/// The link to a `standard` game on the usual board that X opened.
pub fn link(moves: &[TileId]) -> String {
    let mut link = LINK.to_owned();
    for (tile, mark) in moves.iter().zip(MARKS.into_iter().cycle()) {
        let index = tile.digits().iter().fold(0, |index, &digit| index * 9 + usize::from(digit));
        link.push(mark);
        link.push_str(&index.to_string());
    }
    link
}

pub struct Found<'a> {
    pub before: &'a str,
    pub actions: &'a str,
    pub after: &'a str,
}

/// The first link to a game in a line.
pub fn find(text: &str, line: usize) -> Result<Option<Found<'_>>, RecordError> {
    for (question, _) in text.match_indices('?') {
        let path = text[..question].strip_suffix('/').unwrap_or(&text[..question]);
        let Some((before, site)) = path.split_at_checked(path.len().saturating_sub(SITE.len())) else {
            continue;
        };
        if !site.eq_ignore_ascii_case(SITE) {
            continue;
        }
        let rest = &text[question + 1..];
        let is_in_query = |c: char| c.is_ascii_alphanumeric() || "=&%_-".contains(c);
        let (query, after) = rest.split_at(rest.find(|c| !is_in_query(c)).unwrap_or(rest.len()));
        let value = |name: &str| {
            let mut pairs = query.split('&').filter_map(|pair| pair.split_once('='));
            pairs.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
        };
        if let Some(actions) = value("actions") {
            // A link that was shortened for show has lost moves.
            if after.starts_with('…') || after.starts_with("...") {
                let number = actions.matches(char::is_alphabetic).count() + 1;
                return Err(RecordError::UnreadableMove {
                    line,
                    number,
                    text: "…".to_owned(),
                    notation: Notation::UtttAi,
                });
            }
            let before = before.trim_end_matches(|c| !syntax::is_separator(c));
            return Ok(Some(Found { before, actions: actions.trim_end_matches(['_', '-']), after }));
        }
        if value("state").is_some() {
            return Err(RecordError::Position { line });
        }
    }
    Ok(None)
}

/// Whether text starts with the rest of a link that was wrapped.
pub fn is_torn_off(text: &str) -> bool {
    let word = syntax::bare(syntax::words(text).next().unwrap_or(""));
    let is_mark = |c: char| MARKS.contains(&c.to_ascii_uppercase());
    syntax::has_digit(word)
        && word.contains(is_mark)
        && word.chars().all(|c| is_mark(c) || c.is_ascii_digit())
}

pub fn read(mut actions: &str, line: usize, replay: &mut Replay) -> Result<(), RecordError> {
    while let Some(mark) = actions.chars().next() {
        let digits = actions[mark.len_utf8()..].bytes().take_while(u8::is_ascii_digit).count();
        let (word, rest) = actions.split_at(mark.len_utf8() + digits);
        let mark = mark.to_ascii_uppercase();
        let is_in_turn = MARKS.get(usize::from(replay.state.turn())) == Some(&mark);
        let index = word[mark.len_utf8()..].parse::<u8>().ok();
        match index.and_then(|index| super::cell(index / 9, index % 9)) {
            Some(tile) if is_in_turn || replay.is_over() => replay.play(tile, word, line)?,
            Some(_) if MARKS.contains(&mark) => return Err(replay.out_of_turn(word, line)),
            _ => return Err(replay.unreadable(word, line)),
        }
        actions = rest;
    }
    Ok(())
}
