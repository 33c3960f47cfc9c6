//! Leaves out variations: moves in parentheses that could have been played, as in `1. 44 40 (1... 48) 2. 04`.

use std::borrow::Cow;

use super::{RecordError, notation::foreign, prose, syntax};
use crate::Settings;

/// Variations nest, and run over any number of lines.
#[derive(Default)]
pub(super) struct Variations {
    depth: usize,
    /// Where the outermost one opened.
    line: usize,
}

impl Variations {
    /// `text` without them. `follows_move` is whether the line before ended in a move.
    pub fn strip<'a>(
        &mut self,
        text: &'a str,
        line: usize,
        mut follows_move: bool,
        board: Settings,
    ) -> Cow<'a, str> {
        if self.depth == 0 && !text.contains('(') {
            return text.into();
        }
        let mut kept = String::new();
        let mut parts = text.split_inclusive(['(', ')']).peekable();
        while let Some(part) = parts.next() {
            if self.depth > 0 {
                self.depth += usize::from(part.ends_with('('));
                self.depth -= usize::from(part.ends_with(')'));
                continue;
            }
            let before = part.strip_suffix('(').unwrap_or(part);
            if let Some(word) = syntax::words(before).last() {
                follows_move = is_move(word, board);
            }
            let first = parts.peek().and_then(|next| syntax::words(next).next()).unwrap_or("");
            let holds_moves = is_move(first.trim_end_matches(['(', ')']), board) || has_move_number(first);
            if part.ends_with('(') && follows_move && holds_moves {
                *self = Self { depth: 1, line };
                kept.extend([before, " "]);
            } else {
                kept.push_str(part);
            }
        }
        kept.into()
    }

    /// A variation ends before the next tag or link, and before the input does.
    pub fn check_closed(&self) -> Result<(), RecordError> {
        if self.depth > 0 { Err(RecordError::UnclosedVariation { line: self.line }) } else { Ok(()) }
    }
}

fn has_move_number(word: &str) -> bool {
    syntax::split_move_number(word).is_some()
}

fn is_move(word: &str, board: Settings) -> bool {
    let word = syntax::split_move_number(word).map_or(word, |(_, rest)| rest);
    prose::looks_like_id(word, board) || foreign::is_any_move(word)
}
