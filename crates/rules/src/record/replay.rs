//! Plays a game as its moves are read, and says where one fails.

use super::{Notation, RecordError, excerpt};
use crate::{GameState, Settings, TileId, initialize_game_manager};

pub(super) struct Replay {
    pub notation: Notation,
    pub state: GameState,
    pub moves: Vec<TileId>,
}

impl Replay {
    pub fn new(settings: Settings, notation: Notation) -> Self {
        Self { notation, state: initialize_game_manager(settings), moves: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.state.winner().is_some()
    }

    pub fn allows(&self, tile: Option<TileId>) -> bool {
        tile.is_some_and(|tile| self.state.check_click(tile).is_ok())
    }

    /// Plays `tile`, which was written as `word`.
    pub fn play(&mut self, tile: TileId, word: &str, line: usize) -> Result<(), RecordError> {
        let number = self.moves.len() + 1;
        self.state.click(tile).map_err(|reason| match self.notation {
            Notation::Ours | Notation::Standard => RecordError::IllegalMove { line, number, tile, reason },
            _ => RecordError::IllegalForeignMove {
                line,
                number,
                text: excerpt(word),
                tile,
                reason,
                notation: self.notation,
            },
        })?;
        self.moves.push(tile);
        Ok(())
    }

    pub fn unreadable(&self, word: &str, line: usize) -> RecordError {
        // A bracket ends a word, as it starts a tag.
        let word = word.split('[').find(|part| !part.is_empty()).unwrap_or(word);
        RecordError::UnreadableMove {
            line,
            number: self.moves.len() + 1,
            text: excerpt(word),
            notation: self.notation,
        }
    }

    pub fn out_of_turn(&self, word: &str, line: usize) -> RecordError {
        RecordError::OutOfTurn {
            line,
            number: self.moves.len() + 1,
            text: excerpt(word),
            turn: self.state.turn(),
        }
    }
}
