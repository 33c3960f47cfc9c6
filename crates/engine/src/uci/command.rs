//! Reading one line of the text protocol.

use std::{str::FromStr, time::Duration};

use uttt_rules::{
    BadTileId, Refusal, TileId,
    settings::{SettingKey, SettingValue, SettingsError},
};

use crate::{Level, Limits};

/// Only `go infinite` waits for a `stop`.
const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// Every cell of the usual board.
pub(super) const MOST_LINES: usize = 81;

pub(super) enum Command {
    Nothing,
    Uci,
    IsReady,
    NewGame,
    Set(SettingKey, SettingValue),
    SetLevel(Level),
    SetSeed(u64),
    SetLines(usize),
    Position(Vec<TileId>),
    /// Without limits, the level's own apply.
    Go(Option<Limits>),
    GoInfinite,
    Stop,
    Quit,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum CommandError {
    #[error("the line is longer than {} bytes", super::MAX_LINE_BYTES)]
    LineTooLong,
    #[error("the line is not UTF-8")]
    NotUtf8,
    #[error("unknown command {0:?}; try uci, isready, ucinewgame, setoption, position, go, stop or quit")]
    UnknownCommand(String),
    #[error("unknown option {0:?}; uci lists the options")]
    UnknownOption(String),
    #[error("expected: {0}")]
    Usage(&'static str),
    #[error("{name} must be a whole number in range, not {text:?}")]
    BadNumber { name: &'static str, text: String },
    #[error("level must be from 1 to 6, not {0:?}")]
    BadLevel(String),
    #[error("MultiPV must be from 1 to {MOST_LINES}, not {0:?}")]
    BadLines(String),
    #[error("{0:?} is not a move: {BadTileId}")]
    BadMove(String),
    #[error("move {number} ({click}) is illegal: {reason}")]
    IllegalMove { number: u32, click: TileId, reason: Refusal },
    #[error(transparent)]
    Setting(#[from] SettingsError),
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, CommandError> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Ok(Self::Nothing),
            ["stop"] => Ok(Self::Stop),
            ["uci"] => Ok(Self::Uci),
            ["isready"] => Ok(Self::IsReady),
            ["ucinewgame"] => Ok(Self::NewGame),
            ["quit"] => Ok(Self::Quit),
            ["stop" | "uci" | "isready" | "ucinewgame" | "quit", ..] => {
                Err(CommandError::Usage("nothing after this command"))
            }
            ["setoption", "name", name, "value", value] => option(name, value),
            ["setoption", ..] => Err(CommandError::Usage("setoption name NAME value VALUE")),
            ["position", "startpos"] => Ok(Self::Position(Vec::new())),
            ["position", "startpos", "moves", ref moves @ ..] => {
                let clicks =
                    moves.iter().map(|text| text.parse().map_err(|_| CommandError::BadMove(excerpt(text))));
                clicks.collect::<Result<_, _>>().map(Self::Position)
            }
            ["position", ..] => Err(CommandError::Usage("position startpos [moves ID ...]")),
            ["go"] => Ok(Self::Go(None)),
            ["go", "infinite"] => Ok(Self::GoInfinite),
            ["go", ref words @ ..] => Ok(Self::Go(Some(limits(words)?))),
            [unknown, ..] => Err(CommandError::UnknownCommand(excerpt(unknown))),
        }
    }
}

fn option(name: &str, value: &str) -> Result<Command, CommandError> {
    if name.eq_ignore_ascii_case("level") {
        let level = value.parse().ok().and_then(Level::new);
        level.map(Command::SetLevel).ok_or_else(|| CommandError::BadLevel(excerpt(value)))
    } else if name.eq_ignore_ascii_case("MultiPV") {
        let count = value.parse().ok().filter(|count| (1..=MOST_LINES).contains(count));
        count.map(Command::SetLines).ok_or_else(|| CommandError::BadLines(excerpt(value)))
    } else if name.eq_ignore_ascii_case("seed") {
        Ok(Command::SetSeed(if value == "random" { fastrand::u64(..) } else { number("seed", value)? }))
    } else {
        let key = SettingKey::named(name).ok_or_else(|| CommandError::UnknownOption(excerpt(name)))?;
        Ok(Command::Set(key, SettingValue::typed(value)))
    }
}

fn limits(words: &[&str]) -> Result<Limits, CommandError> {
    let mut limits = Limits::time(DEFAULT_TIME);
    for pair in words.chunks(2) {
        match pair {
            ["movetime", text] => limits.time = Duration::from_millis(number("movetime", text)?),
            ["depth", text] => limits.depth = number("depth", text)?,
            ["nodes", text] => limits.nodes = number("nodes", text)?,
            _ => {
                return Err(CommandError::Usage(
                    "go [movetime MS] [depth PLIES] [nodes COUNT], or go infinite",
                ));
            }
        }
    }
    Ok(limits)
}

fn number<T: FromStr>(name: &'static str, text: &str) -> Result<T, CommandError> {
    text.parse().map_err(|_| CommandError::BadNumber { name, text: excerpt(text) })
}

/// Enough of a word to recognise it in an error.
fn excerpt(word: &str) -> String {
    word.chars().take(32).collect()
}
