//! Game records: text that people can read, type and share.
//!
//! ```
//! let games = uttt_rules::record::read(b"[rules \"PICK\"]\r\n1. 4, 40; 43")?;
//! assert_eq!(games[0].to_string(), "[Rules \"pick\"]\n4 40 43\n");
//! # Ok::<(), uttt_rules::record::RecordError>(())
//! ```

mod notation;
mod reader;
mod syntax;
mod text;

use std::fmt;

pub use notation::Notation;
pub use reader::read;
pub use text::excerpt;

use crate::{
    GameState, Owner, PLAYER_NAMES, Refusal, RuleSet, Settings, TileId, initialize_game_manager,
    settings::{Dropped, SettingKey},
};

/// The most that [`read`] takes: about 40,000 games at the default settings.
pub const MAX_BYTES: usize = 16 << 20;

const MOVES_PER_LINE: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub settings: Settings,
    /// The tags that are not settings, in order. They never change the replay.
    pub tags: Vec<(String, String)>,
    pub moves: Vec<TileId>,
}

/// A game, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    pub record: Record,
    pub notation: Notation,
}

/// As [`read`], and says which notation each game was in.
pub fn read_with_notation(bytes: &[u8]) -> Result<Vec<Reading>, RecordError> {
    Ok(read(bytes)?.into_iter().map(|record| Reading { record, notation: Notation::Ours }).collect())
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    #[error("the input is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("there is no game here: a record is tags such as [Rules \"pick\"], then moves such as 44 40")]
    NoGames,
    #[error("line {line}: cannot read the tag \"{text}\": a tag looks like [Rules \"pick\"]")]
    BadTag { line: usize, text: String },
    #[error("line {line}: {key} is given twice, with different values")]
    ConflictingTag { line: usize, key: SettingKey },
    #[error("line {line}: {reason}")]
    BadSetting { line: usize, reason: Dropped },
    #[error("line {line}, move {number}: cannot read \"{text}\": a move is a tile id such as 44")]
    UnreadableMove { line: usize, number: usize, text: String },
    #[error("line {line}, move {number}: {tile} is illegal: {reason}")]
    IllegalMove { line: usize, number: usize, tile: TileId, reason: Refusal },
}

impl Record {
    /// The value of a tag, by its name in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The state after the last move.
    pub fn replay(&self) -> Result<GameState, Refusal> {
        let mut state = initialize_game_manager(self.settings);
        self.moves.iter().try_for_each(|&tile| state.click(tile).map(drop))?;
        Ok(state)
    }

    /// The ending that the `Result` tag states, for a game that the board did not decide.
    pub fn stated_result(&self) -> Option<Owner> {
        let result = self.tag("Result")?.trim().to_lowercase();
        let named = PLAYER_NAMES.iter().position(|name| name.eq_ignore_ascii_case(&result));
        let player = match result.as_str() {
            "draw" | "-1" | "1/2-1/2" | "½-½" => return Some(Owner::Tied),
            "1-0" => 0,
            "0-1" => 1,
            index => named.map(|player| player as u8).or(index.parse().ok())?,
        };
        (player < self.settings.players()).then_some(Owner::Player(player))
    }

    /// A link that opens this game on uttt.ai, which plays only `standard` on the usual board, X first.
    pub fn uttt_ai_link(&self) -> Option<String> {
        let usual = Settings::from_values([(SettingKey::Rules, RuleSet::Standard.into())]).ok()?;
        (self.settings == usual).then(|| notation::uttt_ai::link(&self.moves))
    }

    /// Adds the `Result` tag.
    pub fn state_result(&mut self, winner: Owner) {
        let name = winner.player().and_then(|player| PLAYER_NAMES.get(usize::from(player)));
        self.tags.push(("Result".into(), name.unwrap_or(&"draw").to_string()));
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `Rules` is always written, so that records can be joined into one file.
        for (key, value) in self.settings.values() {
            if key == SettingKey::Rules || value != Settings::default().get(key) {
                let (initial, rest) = key.name().split_at(1);
                writeln!(f, "[{}{rest} \"{value}\"]", initial.to_ascii_uppercase())?;
            }
        }
        for (name, value) in &self.tags {
            writeln!(f, "[{name} \"{}\"]", syntax::escape(value))?;
        }
        for moves in self.moves.chunks(MOVES_PER_LINE) {
            writeln!(f, "{}", moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}
