//! Cuts text into tags, links and lines, and leaves out the comments.

use super::{Record, RecordError, excerpt, link, notation::uttt_ai, syntax, tags};

/// What lies between a piece and the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Line,
    /// A blank line or a title.
    #[default]
    Paragraph,
}

pub(super) enum Piece<'a> {
    Tag {
        name: &'a str,
        value: String,
    },
    /// A line, or the part of one between tags.
    Text(&'a str),
    /// Text that shares its line with a link.
    Caption(&'a str),
    /// The moves in a uttt.ai link.
    Link(&'a str),
    /// The game in a link to our own site.
    Game(Record),
}

/// Gives each piece to `take`, with its line's number.
pub(super) fn scan(
    text: &str,
    mut take: impl FnMut(Piece, usize, Gap) -> Result<(), RecordError>,
) -> Result<(), RecordError> {
    let mut last_line = None;
    let mut give = |piece: Piece, line: usize| {
        let gap = match last_line.replace(line) {
            Some(last) if last == line => Gap::Space,
            Some(last) if last + 1 == line => Gap::Line,
            _ => Gap::Paragraph,
        };
        take(piece, line, gap)
    };
    let mut open_comment = None;
    for (text, line) in text.lines().zip(1..) {
        let mut rest = text;
        if let Some(opened) = open_comment {
            // Without this, a lost `}` would swallow every game up to the next comment's.
            if tag_at(text.trim_start(), None).is_some_and(|(name, ..)| tags::is_known(name)) {
                return Err(RecordError::UnclosedComment { line: opened });
            }
            let Some(after) = after_comment(text, opened)? else { continue };
            rest = after;
        }
        open_comment = scan_line(rest, line, &mut give)?.then_some(line);
    }
    open_comment.map_or(Ok(()), |line| Err(RecordError::UnclosedComment { line }))
}

/// Returns whether the line ends inside a comment.
fn scan_line(
    mut rest: &str,
    line: usize,
    give: &mut impl FnMut(Piece, usize) -> Result<(), RecordError>,
) -> Result<bool, RecordError> {
    let mut text = String::new();
    let mut is_in_comment = false;
    let mut marks: &[char] = &['[', '{'];
    let mut last_shown = None;
    while let Some(at) = rest.find(marks) {
        text.push_str(&rest[..at]);
        last_shown = rest[..at].chars().rfind(|&c| !syntax::is_separator(c)).or(last_shown);
        rest = &rest[at..];
        if let Some(comment) = rest.strip_prefix('{') {
            let after = after_comment(comment, line)?;
            is_in_comment = after.is_none();
            rest = after.unwrap_or("");
            text.push(' ');
        } else if let Some((name, value, after)) = tag_at(rest, last_shown) {
            give_text(&std::mem::take(&mut text), line, give)?;
            give(Piece::Tag { name, value }, line)?;
            last_shown = None;
            rest = after;
        } else if last_shown.is_none() && !is_remark(rest) {
            return Err(RecordError::BadTag { line, text: excerpt(rest) });
        } else if closes_before_a_quote(rest)
            && let Some((remark, after)) = rest.split_once(']')
        {
            text.extend([remark, "]"]);
            last_shown = Some(']');
            rest = after;
        } else {
            // Trying each later bracket would take quadratic time.
            marks = &['{'];
        }
    }
    text.push_str(rest);
    give_text(&text, line, give)?;
    Ok(is_in_comment)
}

fn closes_before_a_quote(text: &str) -> bool {
    text.find(|c| c == ']' || syntax::QUOTES.contains(&c)).is_some_and(|at| text[at..].starts_with(']'))
}

/// What follows a comment's end, if that is on this line.
fn after_comment(comment: &str, opened: usize) -> Result<Option<&str>, RecordError> {
    match comment.find(['{', '}']).map(|at| comment.split_at(at + 1)) {
        Some((inside, _)) if inside.ends_with('{') => Err(RecordError::UnclosedComment { line: opened }),
        found => Ok(found.map(|(_, after)| after)),
    }
}

/// Whether `text` starts with brackets that are no tag: a chat's `[19:05]`, or Markdown's `[a game](…)`.
fn is_remark(text: &str) -> bool {
    let Some((inside, after)) = text[1..].split_once(']') else { return false };
    let is_time = inside.starts_with(|c: char| c.is_ascii_digit()) && inside.contains(':');
    after.starts_with("(http") || is_time && !inside.contains(syntax::QUOTES)
}

/// The tag that `text` starts with. After words, brackets are a tag only if they plainly look like one.
fn tag_at(text: &str, before: Option<char>) -> Option<(&str, String, &str)> {
    let inside = text.strip_prefix('[')?;
    if is_remark(text) {
        return None;
    }
    let (name, value, after) = syntax::split_tag(inside)?;
    let follows_words = before.is_some_and(|c| !c.is_ascii_digit());
    let is_plain = !value.is_empty() && (tags::is_known(name) || !closes_before_a_quote(text));
    (is_plain || !follows_words).then_some((name, value, after))
}

fn give_text(
    mut text: &str,
    line: usize,
    give: &mut impl FnMut(Piece, usize) -> Result<(), RecordError>,
) -> Result<(), RecordError> {
    let mut has_link = false;
    while let Some(link) = link::find(text) {
        give(Piece::Caption(link.before), line)?;
        give(Piece::Game(link.game.map_err(|reason| RecordError::BadLink { line, reason })?), line)?;
        text = link.after;
        has_link = true;
    }
    while let Some(link) = uttt_ai::find(text, line)? {
        give(Piece::Caption(link.before), line)?;
        give(Piece::Link(link.actions), line)?;
        text = link.after;
        has_link = true;
    }
    if syntax::words(text).next().is_none() {
        return Ok(());
    }
    give(if has_link { Piece::Caption(text) } else { Piece::Text(text) }, line)
}
