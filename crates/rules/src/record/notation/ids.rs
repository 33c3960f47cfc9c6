//! Our own notation, and digit pairs, which look the same: ids among move numbers, with titles around them.

use super::{Notation, digit_pairs};
use crate::{
    TileId,
    record::{
        RecordError,
        prose::{self, Line},
        replay::Replay,
        syntax,
    },
};

/// Plays `lines`. `is_followed` is whether words after them can be the title of what comes next.
pub fn read(lines: &[Line], is_followed: bool, replay: &mut Replay) -> Result<(), RecordError> {
    let last_moves = lines.iter().rposition(|line| !line.is_prose());
    let mut numbering = Numbering::default();
    for (index, line) in lines.iter().enumerate() {
        if !line.is_prose() {
            read_moves(line, Some(index) == last_moves, &mut numbering, replay)?;
            continue;
        }
        let is_allowed = if replay.moves.is_empty() {
            !hides_first_move(&line.text, replay)
        } else if Some(index) < last_moves {
            replay.is_over() && !syntax::has_digit(&line.text)
        } else {
            let may_have_words = is_followed || replay.notation == Notation::DigitPairs;
            replay.is_over() || may_have_words && !hides_next_move(&line.text, replay)
        };
        if !is_allowed {
            let word = prose::first_stranger(&line.text, replay.state.settings());
            return Err(replay.unreadable(word, line.number));
        }
    }
    Ok(())
}

fn tile(word: &str, replay: &Replay) -> Option<TileId> {
    if replay.notation == Notation::DigitPairs { digit_pairs::tile(word) } else { word.parse().ok() }
}

fn hides_first_move(text: &str, replay: &Replay) -> bool {
    let is_like_move = |word: &str| syntax::has_digit(word) && word.parse::<TileId>().is_ok();
    let suspects = prose::suspects(text);
    prose::is_garbled(text)
        || suspects.iter().any(|word| is_like_move(word))
        || suspects.first().is_some_and(|word| replay.allows(tile(word, replay)))
}

fn hides_next_move(text: &str, replay: &Replay) -> bool {
    prose::is_garbled(text)
        || prose::starts_with_move(text, replay.state.settings())
        || prose::suspects(text).iter().any(|word| replay.allows(tile(word, replay)))
}

fn read_moves(
    line: &Line,
    is_last_line: bool,
    numbering: &mut Numbering,
    replay: &mut Replay,
) -> Result<(), RecordError> {
    let mut words = syntax::words(&line.text).peekable();
    while let Some(word) = words.next() {
        let played = replay.moves.len();
        let mut id = word;
        if let Some((number, rest)) = syntax::split_move_number(word) {
            // "40." can be a move and a full stop.
            let can_be_move = || replay.allows(tile(word.trim_end_matches(['.', '…']), replay));
            let is_number = if !rest.is_empty() {
                true
            } else if words.peek().is_some() {
                numbering.has_begun() || number == played + 1 || number == played / 2 + 1 || !can_be_move()
            } else if is_last_line && can_be_move() {
                numbering.is_due(number, played) && numbering.is_round_complete(played)
            } else {
                numbering.is_due(number, played)
            };
            if is_number && number <= played + 1 {
                numbering.count(number, played);
                id = rest;
            }
        }
        let id = syntax::without_suffix(id);
        if !id.is_empty() {
            let tile = tile(id, replay).ok_or_else(|| replay.unreadable(word, line.number))?;
            replay.play(tile, id, line.number)?;
        }
    }
    Ok(())
}

/// The move numbers so far. They count rounds (1, 2, 3) or clicks (1, 3, 5).
#[derive(Default)]
struct Numbering {
    last: usize,
    /// How many clicks came before the last number, and between it and the one before.
    played: usize,
    round: usize,
    has_skipped: bool,
}

impl Numbering {
    fn has_begun(&self) -> bool {
        self.last > 0
    }

    fn count(&mut self, number: usize, played: usize) {
        let has_skipped = self.has_skipped || number > self.last + 1;
        *self = Self { last: number, played, round: played - self.played, has_skipped };
    }

    fn is_due(&self, number: usize, played: usize) -> bool {
        let counts_clicks = self.last == self.played + 1;
        counts_clicks && number == played + 1 || !self.has_skipped && number == self.last + 1
    }

    fn is_round_complete(&self, played: usize) -> bool {
        played - self.played >= self.round
    }
}
