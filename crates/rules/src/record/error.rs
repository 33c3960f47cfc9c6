use super::{MAX_BYTES, MAX_LINES_PER_GAME, MAX_TAGS_PER_GAME, Notation, link::LinkError};
use crate::{
    PLAYER_NAMES, Refusal, TileId,
    settings::{Dropped, SettingKey},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("the input is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error(
        "this has zero bytes in it, so it is not text, or is UTF-16 with no byte-order mark: save it as UTF-8"
    )]
    NotText,
    #[error("there is no game here: a record is tags such as [Rules \"pick\"], then moves such as 44 40")]
    NoGames,
    #[error("line {line}: cannot read the tag \"{text}\": a tag looks like [Rules \"pick\"]")]
    BadTag { line: usize, text: String },
    #[error("line {line}: {reason}")]
    BadLink { line: usize, reason: LinkError },
    #[error("line {line}: {key} is given twice, with different values")]
    ConflictingTag { line: usize, key: SettingKey },
    #[error("line {line}: {reason}")]
    BadSetting { line: usize, reason: Dropped },
    #[error("line {line}, move {number}: cannot read \"{text}\": {}", describe_move(*notation))]
    UnreadableMove { line: usize, number: usize, text: String, notation: Notation },
    #[error("line {line}, move {number}: {tile} is illegal: {reason}")]
    IllegalMove { line: usize, number: usize, tile: TileId, reason: Refusal },
    /// An illegal move in another site's notation, as it was written and as our id.
    #[error("line {line}, move {number}: {text} is illegal: {}", describe_refusal(*reason, *notation))]
    IllegalForeignMove {
        line: usize,
        number: usize,
        text: String,
        tile: TileId,
        reason: Refusal,
        notation: Notation,
    },
    /// A move that is written with the mark of a player who is not in `turn`.
    #[error("line {line}, move {number}: {text} is illegal: it is {}'s turn", PLAYER_NAMES[usize::from(*turn)])]
    OutOfTurn { line: usize, number: usize, text: String, turn: u8 },
    #[error("line {line}: {name} is given twice, with different values")]
    RepeatedTag { line: usize, name: String },
    #[error("line {line}: {name} is not a setting: correct it to {key}, or give that too")]
    MisspeltSetting { line: usize, name: String, key: SettingKey },
    #[error("line {line}: cannot read the result \"{text}\": it is one player's mark or name, draw, or *")]
    UnreadableResult { line: usize, text: String },
    #[error("line {line}: \"{text}\" contradicts the game's result")]
    ConflictingResult { line: usize, text: String },
    #[error("line {line}: this ending could be either game's: put a blank line between the two games only")]
    AmbiguousResult { line: usize },
    #[error("line {line}: a comment opens with {{ and is not closed")]
    UnclosedComment { line: usize },
    #[error("line {line}: a variation opens with ( and is not closed")]
    UnclosedVariation { line: usize },
    #[error("line {line}: this is a position, and a game needs its moves from the empty board")]
    Position { line: usize },
    #[error("line {line}: one game may have {MAX_TAGS_PER_GAME} tags and {MAX_LINES_PER_GAME} lines at most")]
    GameTooLong { line: usize },
}

fn describe_move(notation: Notation) -> String {
    match notation {
        Notation::Ours | Notation::Standard => "a move is a tile id such as 44".to_owned(),
        _ => format!("a move looks like {}", notation.example()),
    }
}

fn describe_refusal(reason: Refusal, notation: Notation) -> String {
    match reason {
        Refusal::WrongBoard { board } => format!("the move must be in board {}", notation.board_name(board)),
        Refusal::BoardClosed { board } => format!("board {} is finished", notation.board_name(board)),
        _ => reason.to_string(),
    }
}
