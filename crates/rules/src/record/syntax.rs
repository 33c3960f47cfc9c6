//! The pieces of one line: tags, move numbers and words.

use super::text;

pub(super) const QUOTES: [char; 11] = ['"', '\'', '“', '”', '„', '‘', '’', '‚', '«', '»', '`'];
/// The hyphen, and what keyboards and word processors make of it.
pub(super) const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '，' | '、') || QUOTES.contains(&c)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A word without the punctuation around it, such as the `#` of a winning move or a full stop.
pub(super) fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

/// A move without what may follow it: a full stop, a verdict such as `?!`, or the `#` of a win.
pub(super) fn without_suffix(word: &str) -> &str {
    let unstopped = word.trim_end_matches(['.', '…']);
    match unstopped.trim_end_matches(['!', '?', '#', '‼', '⁇', '⁈', '⁉']) {
        // By itself, `??` may stand for a move that was forgotten.
        "" => unstopped,
        id => id,
    }
}

/// Splits `12.44` or `12)` into the number and what follows it.
pub(super) fn split_move_number(word: &str) -> Option<(usize, &str)> {
    let (digits, rest) = word.split_once(['.', ')', ':', '…'])?;
    if digits.starts_with(['0', '+']) {
        return None;
    }
    Some((digits.parse().ok()?, rest.trim_start_matches('.')))
}

/// Reads the tag that `text`, after its `[`, starts with: its name, its value and the rest of the line.
pub(super) fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let text = text.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')?);
    if name.is_empty() {
        return None;
    }
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ':' || c == '=');
    let Some(quoted) = rest.strip_prefix(QUOTES) else {
        let (value, rest) = rest.split_once(']')?;
        return Some((name, value.trim().to_owned(), rest));
    };
    let mut value = String::new();
    let mut chars = quoted.chars();
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with(needs_escape) => value.extend(chars.next()),
            c => match QUOTES.contains(&c).then(|| chars.as_str().trim_start().strip_prefix(']')) {
                Some(Some(rest)) => return Some((name, value, rest)),
                _ => value.push(c),
            },
        }
    }
}

fn needs_escape(c: char) -> bool {
    matches!(c, '\\' | '"' | ']')
}

/// A tag's value as it is written: on one line, and unable to end its tag early.
pub(super) fn escape(value: &str) -> String {
    let mut escaped = String::new();
    for c in value.chars().filter(|&c| !text::steers_direction(c)) {
        escaped.extend(needs_escape(c).then_some('\\'));
        escaped.push(if text::is_unprintable(c) { ' ' } else { c });
    }
    escaped
}
