//! What UTN, UPGN and compass notation share: one run of moves, numbers and marks, with any text around it.

use super::{Notation, compass::COMPASS, upgn::UPGN, utn::UTN};
use crate::{
    PLAYER_NAMES, Settings, TileId,
    record::{
        RecordError,
        prose::{self, Line},
        replay::Replay,
        syntax,
    },
};

static DIALECTS: [&Dialect; 3] = [&UTN, &COMPASS, &UPGN];

/// One notation's way to write a move.
pub struct Dialect {
    pub notation: Notation,
    pub tile: fn(&str) -> Option<TileId>,
    /// Whether a word is near enough to a move that it must not pass for text.
    pub is_mistyped: fn(&str) -> bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Number(usize),
    Mark(u8),
    Move(TileId),
    Text,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    word: &'a str,
    meaning: Meaning,
}

impl Token<'_> {
    fn is_move(&self) -> bool {
        matches!(self.meaning, Meaning::Move(_))
    }
}

fn tokens<'a>(dialect: &Dialect, text: &'a str) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut words = syntax::words(text).peekable();
    while let Some(word) = words.next() {
        let is_counted = tokens.last().is_some_and(|last| prose::counts(last.word));
        let mut rest = word;
        if !is_counted && let Some((number, after)) = syntax::split_move_number(word) {
            tokens.push(Token { word, meaning: Meaning::Number(number) });
            rest = after;
        }
        if rest.trim_matches(['.', '…']).is_empty() {
            continue;
        }
        let is_label = tokens.is_empty() || words.peek().is_some_and(|next| mark(next).is_some());
        let meaning = if let Some(tile) = (dialect.tile)(syntax::bare(rest)) {
            Meaning::Move(tile)
        } else if let Some(seat) = mark(rest) {
            Meaning::Mark(seat)
        } else if is_label && let Ok(number) = rest.parse() {
            Meaning::Number(number)
        } else {
            Meaning::Text
        };
        tokens.push(Token { word: rest, meaning });
    }
    tokens
}

fn mark(word: &str) -> Option<u8> {
    let word = word.trim_end_matches(':');
    (0..2).zip(PLAYER_NAMES).find(|(_, mark)| mark.eq_ignore_ascii_case(word)).map(|(seat, _)| seat)
}

pub fn is_any_move(word: &str) -> bool {
    DIALECTS.iter().any(|dialect| (dialect.tile)(syntax::bare(word)).is_some())
}

/// The notation of a line that holds moves. One among words, such as the score in `Ana leads 3-2`, is not enough.
pub fn dialect_of(text: &str, board: Settings) -> Option<&'static Dialect> {
    if !text.contains(|c: char| c.is_ascii_alphabetic() || syntax::DASHES.contains(&c)) {
        return None;
    }
    // On larger boards, `e5` is one of our ids.
    let can_be = |dialect: &Dialect| dialect.notation != Notation::Upgn || board.size() == 3;
    DIALECTS.into_iter().find(|dialect| can_be(dialect) && start_of_run(&tokens(dialect, text)).is_some())
}

/// Where the moves begin: at the first stretch without words that has two moves, a numbered one, or the whole line.
fn start_of_run(tokens: &[Token]) -> Option<usize> {
    let mut start = 0;
    for run in tokens.split(|token| token.meaning == Meaning::Text) {
        if let Some(first) = run.iter().position(Token::is_move) {
            // Of the numbers before the first move, all but the last are text, such as a time.
            let number = run[..first].iter().rposition(|token| matches!(token.meaning, Meaning::Number(_)));
            let moves = run.iter().filter(|token| token.is_move()).count();
            if moves > 1 || number.is_some() || run.len() == tokens.len() {
                return Some(start + number.unwrap_or(0));
            }
        }
        start += run.len() + 1;
    }
    None
}

/// Whether a line's moves start with X's move number 1.
pub fn opens_game(dialect: &Dialect, text: &str) -> bool {
    let tokens = tokens(dialect, text);
    let Some([number, next, ..]) = start_of_run(&tokens).map(|start| &tokens[start..]) else { return false };
    let is_for_o =
        next.meaning == Meaning::Mark(1) || number.word.contains("..") || number.word.contains('…');
    number.meaning == Meaning::Number(1) && !is_for_o
}

pub fn read(dialect: &Dialect, lines: &[Line], replay: &mut Replay) -> Result<(), RecordError> {
    let first = lines.iter().position(|line| !line.is_prose()).unwrap_or(0);
    let last = lines.iter().rposition(|line| !line.is_prose()).unwrap_or(0);
    let is_numbered = lines.get(first).is_some_and(|line| opens_game(dialect, &line.text));
    for (index, line) in lines.iter().enumerate() {
        let tokens = tokens(dialect, &line.text);
        let (start, end) = if index < first {
            (tokens.len(), tokens.len())
        } else if index > last {
            (0, 0)
        } else {
            let start = if index == first { start_of_run(&tokens).unwrap_or(0) } else { 0 };
            (start, if index == last { end_of_run(&tokens, start) } else { tokens.len() })
        };
        // After a `1.`, nothing before it can be a move.
        if !is_numbered && let Some(word) = lost_first_move(dialect, &tokens[..start], index == first) {
            return Err(replay.unreadable(word, line.number));
        }
        play(&tokens[start..end], line.number, replay)?;
        if !replay.is_over()
            && let Some(word) = lost_last_move(dialect, &tokens[end..], end > 0, replay)
        {
            return Err(replay.unreadable(word, line.number));
        }
    }
    Ok(())
}

/// Just after the last move before the first word. A line with no move there is all run, and so an error.
fn end_of_run(tokens: &[Token], start: usize) -> usize {
    let run = &tokens[start..];
    let words = run.iter().position(|token| token.meaning == Meaning::Text).unwrap_or(run.len());
    run[..words].iter().rposition(Token::is_move).map_or(tokens.len(), |last| start + last + 1)
}

fn play(run: &[Token], line: usize, replay: &mut Replay) -> Result<(), RecordError> {
    for (index, token) in run.iter().enumerate() {
        let is_right = match token.meaning {
            Meaning::Move(tile) => {
                replay.play(tile, token.word, line)?;
                true
            }
            // A higher number means that moves are missing. A bare one before no move is a mistyped move.
            Meaning::Number(number) => {
                number <= replay.moves.len() + 1 && (index + 1 < run.len() || !syntax::is_number(token.word))
            }
            Meaning::Mark(seat) if seat == replay.state.turn() => true,
            Meaning::Mark(_) => match run.get(index + 1) {
                Some(next) if next.is_move() && replay.is_over() => true,
                Some(next) if next.is_move() => {
                    return Err(replay.out_of_turn(&format!("{} {}", token.word, next.word), line));
                }
                _ => false,
            },
            Meaning::Text => false,
        };
        if !is_right {
            return Err(replay.unreadable(token.word, line));
        }
    }
    Ok(())
}

fn is_like_move(dialect: &Dialect, token: &Token) -> bool {
    token.is_move() || (dialect.is_mistyped)(syntax::bare(token.word))
}

/// A word in the text before the moves that may be the real first move.
fn lost_first_move<'a>(dialect: &Dialect, text: &[Token<'a>], is_beside_run: bool) -> Option<&'a str> {
    let mut words = text.iter().filter(|token| token.is_move() || token.meaning == Meaning::Text);
    let suspect = if is_beside_run {
        words.rfind(|token| is_like_move(dialect, token))
    } else {
        words.next().filter(|token| is_like_move(dialect, token))
    };
    suspect.map(|token| token.word)
}

/// A word in the text after the moves that may be the real last move.
fn lost_last_move<'a>(
    dialect: &Dialect,
    text: &[Token<'a>],
    is_beside_run: bool,
    replay: &Replay,
) -> Option<&'a str> {
    let at = text.iter().position(|token| token.is_move() || token.meaning == Meaning::Text)?;
    let word = text[at].word;
    let due = replay.moves.len().div_ceil(2)..=replay.moves.len() + 1;
    let is_numbered = text[..at]
        .iter()
        .any(|token| matches!(token.meaning, Meaning::Number(number) if due.contains(&number)));
    let is_no_word = syntax::has_digit(word) || is_stump(word);
    let is_alone = text.len() == 1 && word.len() <= 5;
    if is_like_move(dialect, &text[at]) || is_no_word && (is_beside_run || is_alone) {
        return Some(word);
    }
    if is_numbered && (is_beside_run || at + 1 == text.len() || is_no_word) {
        return Some(word);
    }
    let is_next = |token: &Token| matches!(token.meaning, Meaning::Move(tile) if replay.allows(Some(tile)));
    let is_run = start_of_run(text).is_some();
    (is_run || text.iter().any(is_next)).then_some(word)
}

/// Half a move, such as `D` or `NW/`.
fn is_stump(word: &str) -> bool {
    let letters = syntax::bare(word);
    let is_lone_letter = letters.len() == 1 && !["a", "I"].contains(&letters);
    is_lone_letter || !letters.is_empty() && letters.len() <= 2 && word.contains('/')
}
