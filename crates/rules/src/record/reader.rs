use std::collections::BTreeMap;

use super::{MAX_BYTES, Record, RecordError, excerpt, syntax, text};
use crate::{
    GameState, Settings, TileId, initialize_game_manager,
    settings::{SettingKey, SettingValue},
};

/// Reads every game in `bytes`, and checks each move against the rules.
pub fn read(bytes: &[u8]) -> Result<Vec<Record>, RecordError> {
    if bytes.len() > MAX_BYTES {
        return Err(RecordError::TooLarge);
    }
    let mut reader = Reader::default();
    for (line, number) in text::decode(bytes).lines().zip(1..) {
        reader.read_line(line, number)?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    games: Vec<Record>,
    game: Draft,
    /// Prose is a title if a tag follows it. If anything else does, it is this error.
    prose: Option<RecordError>,
}

/// The game being read.
#[derive(Default)]
struct Draft {
    settings: BTreeMap<SettingKey, (SettingValue, usize)>,
    tags: Vec<(String, String)>,
    moves: Vec<TileId>,
    last_move_number: usize,
    /// Present from the first move on, when the settings are complete.
    state: Option<GameState>,
}

impl Reader {
    fn read_line(&mut self, text: &str, line: usize) -> Result<(), RecordError> {
        let mut rest = text.trim_start_matches(syntax::is_separator);
        if !rest.starts_with('[') && self.is_prose(rest) {
            let may_hide_moves = !self.game.is_empty() || rest.contains(|c: char| c.is_ascii_digit());
            if self.prose.is_none() && may_hide_moves {
                let word = syntax::words(rest).find(|word| !self.looks_like_move(word));
                self.prose = word.map(|word| self.game.unreadable(word, line));
            }
            return Ok(());
        }
        while !rest.is_empty() {
            if let Some(tag) = rest.strip_prefix('[') {
                let bad_tag = || RecordError::BadTag { line, text: excerpt(rest) };
                let (name, value, after) = syntax::split_tag(tag).ok_or_else(bad_tag)?;
                self.read_tag(name, value, line)?;
                rest = after;
            } else {
                let (moves, after) = rest.split_at(rest.find('[').unwrap_or(rest.len()));
                self.prose.take().map_or(Ok(()), Err)?;
                self.game.read_moves(moves, line)?;
                rest = after;
            }
            rest = rest.trim_start_matches(syntax::is_separator);
        }
        Ok(())
    }

    fn read_tag(&mut self, name: &str, value: String, line: usize) -> Result<(), RecordError> {
        self.prose = None;
        if self.game.state.is_some() {
            self.end_game()?;
        }
        let Some(key) = SettingKey::named(name) else {
            self.game.tags.push((name.to_owned(), value));
            return Ok(());
        };
        let value = SettingValue::typed(&value);
        match self.game.settings.insert(key, (value.clone(), line)) {
            Some((earlier, _)) if earlier != value => Err(RecordError::ConflictingTag { line, key }),
            _ => Ok(()),
        }
    }

    /// Whether a line is words rather than moves. A line of moves with a typo in it must not pass
    /// for a title, or the moves would be lost without a word.
    fn is_prose(&self, text: &str) -> bool {
        let (mut moves, mut others, mut has_word) = (0, 0, false);
        for word in syntax::words(text) {
            if self.looks_like_move(word) {
                moves += 1;
            } else {
                others += 1;
                has_word |= word.chars().filter(|c| c.is_alphabetic()).count() > 1;
            }
        }
        let is_date_or_rule = !text.contains(|c: char| c.is_ascii_digit()) || self.is_between_games();
        if has_word { moves <= others } else { moves == 0 && is_date_or_rule }
    }

    fn is_between_games(&self) -> bool {
        self.game.is_empty() || self.game.state.as_ref().is_some_and(|state| state.winner().is_some())
    }

    fn looks_like_move(&self, word: &str) -> bool {
        let word = match syntax::split_move_number(word) {
            Some((_, "")) => return true,
            Some((_, rest)) => rest,
            None => word.trim_end_matches('.'),
        };
        let settings = self.game.state.as_ref().map(GameState::settings);
        word.parse::<TileId>().is_ok_and(|tile| {
            word.contains(|c: char| c.is_ascii_digit())
                || tile != TileId::ROOT && settings.map_or(!self.game.is_empty(), |s| s.has_tile(tile))
        })
    }

    fn end_game(&mut self) -> Result<(), RecordError> {
        let settings = self.game.checked_settings()?;
        let Draft { tags, moves, .. } = std::mem::take(&mut self.game);
        self.games.push(Record { settings, tags, moves });
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Record>, RecordError> {
        if self.game.is_empty() || !self.is_between_games() {
            self.prose.take().map_or(Ok(()), Err)?;
        }
        if !self.game.is_empty() {
            self.end_game()?;
        }
        if self.games.is_empty() { Err(RecordError::NoGames) } else { Ok(self.games) }
    }
}

impl Draft {
    fn is_empty(&self) -> bool {
        self.settings.is_empty() && self.tags.is_empty() && self.moves.is_empty()
    }

    fn checked_settings(&self) -> Result<Settings, RecordError> {
        Settings::from_values(self.settings.iter().map(|(key, (value, _))| (*key, value.clone()))).map_err(
            |reason| {
                let line = self.settings.get(&reason.change.key).map_or(1, |(_, line)| *line);
                RecordError::BadSetting { line, reason }
            },
        )
    }

    fn read_moves(&mut self, text: &str, line: usize) -> Result<(), RecordError> {
        let mut words = syntax::words(text).peekable();
        while let Some(word) = words.next() {
            let ends_line = words.peek().is_none();
            let tile = match syntax::split_move_number(word) {
                // "40." at the end of a line is a move and a full stop, unless 40 is the number due.
                Some((number, "")) if ends_line && number != self.last_move_number + 1 => word,
                Some((number, rest)) if number <= self.moves.len() + 1 => {
                    self.last_move_number = number;
                    rest
                }
                _ => word,
            };
            let tile = tile.trim_end_matches(['.', '…']);
            if !tile.is_empty() {
                self.play(tile.parse().map_err(|_| self.unreadable(word, line))?, line)?;
            }
        }
        Ok(())
    }

    fn play(&mut self, tile: TileId, line: usize) -> Result<(), RecordError> {
        let state = match &mut self.state {
            Some(state) => state,
            None => self.state.insert(initialize_game_manager(self.checked_settings()?)),
        };
        let number = self.moves.len() + 1;
        state.click(tile).map_err(|reason| RecordError::IllegalMove { line, number, tile, reason })?;
        self.moves.push(tile);
        Ok(())
    }

    fn unreadable(&self, word: &str, line: usize) -> RecordError {
        RecordError::UnreadableMove { line, number: self.moves.len() + 1, text: excerpt(word) }
    }
}
