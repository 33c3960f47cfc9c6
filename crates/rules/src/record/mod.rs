//! Game records: text that people can read, type and share.
//!
//! ```
//! let games = uttt_rules::record::read(b"[rules \"PICK\"]\r\n1. 4, 40; 43")?;
//! assert_eq!(games[0].to_string(), "[Rules \"pick\"]\n4 40 43\n");
//! # Ok::<(), uttt_rules::record::RecordError>(())
//! ```
//!
//! Reading has four steps. `text` decodes the bytes, `scan` finds the tags, links and lines, `reader` gathers
//! them into one draft for each game, and a `notation` plays the draft's moves.

mod draft;
mod ending;
mod error;
pub mod link;
mod notation;
mod position;
mod prose;
mod reader;
mod replay;
mod scan;
mod syntax;
mod tags;
mod text;
mod variations;

use std::fmt;

pub use error::RecordError;
pub use notation::Notation;
pub use position::{PositionError, read_position};
pub use reader::{read, read_with_notation};
pub use text::excerpt;

use crate::{
    GameState, Owner, PLAYER_NAMES, Refusal, RuleSet, Settings, TileId, initialize_game_manager,
    settings::SettingKey,
};

/// The most that [`read`] takes: about 40,000 games at the default settings.
pub const MAX_BYTES: usize = 16 << 20;

/// These bound the memory and time that a file of something else can take.
const MAX_TAGS_PER_GAME: usize = 256;
const MAX_LINES_PER_GAME: usize = 100_000;

/// The `Result` of a game that has only a loser.
pub const NO_WINNER: &str = "none";

const MOVES_PER_LINE: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Record {
    pub settings: Settings,
    /// The tags that are not settings, in order. They never change the replay.
    pub tags: Vec<(String, String)>,
    pub moves: Vec<TileId>,
}

/// A game, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub record: Record,
    pub notation: Notation,
    /// The other game that the same text is, in another notation in which it is legal too.
    pub alternative: Option<Box<Reading>>,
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

    /// The ending that the tags state, for a game that the board did not decide: the `Result`, or else
    /// what follows from an agreed draw or a resignation.
    pub fn stated_result(&self) -> Option<Owner> {
        if let Some(winner) = self.tag("Result").and_then(|result| ending::winner(self, result)) {
            return Some(winner);
        }
        if self.is_agreed_draw() {
            return Some(Owner::Tied);
        }
        ending::opponent(self, self.resigned()?)
    }

    /// Whether `Termination` says that the players agreed to a draw.
    pub fn is_agreed_draw(&self) -> bool {
        self.tag("Termination").is_some_and(ending::is_agreement)
    }

    /// The player who resigned, if `Termination` or `Result` says so, by mark or by name.
    pub fn resigned(&self) -> Option<u8> {
        ["Termination", "Result"].into_iter().find_map(|name| ending::resigner(self, self.tag(name)?))
    }

    /// The player whose time ran out, if `Termination` says so, by mark or by name.
    pub fn lost_on_time(&self) -> Option<u8> {
        ending::loser_on_time(self, self.tag("Termination")?)
    }

    /// In a game of three or four, the player who ended it by resigning or on time, so that nobody won.
    /// Its `Result` is `none`, or in an older record `draw`.
    pub fn sole_loser(&self) -> Option<u8> {
        let stated = self.stated_result();
        if self.settings.players() == 2 || stated.is_some_and(|winner| winner != Owner::Tied) {
            return None;
        }
        let says_no_winner =
            self.tag("Result").is_some_and(|result| result.trim().eq_ignore_ascii_case(NO_WINNER));
        match self.resigned() {
            None if stated.is_some() || says_no_winner => self.lost_on_time(),
            resigned => resigned,
        }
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
            let has_lookalike =
                self.tags.iter().any(|(name, value)| tags::lookalike(name, value) == Some(key));
            if key == SettingKey::Rules || value != Settings::default().get(key) || has_lookalike {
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
