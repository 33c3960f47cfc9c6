//! Version 1 kept no count of a game's entries. But they are stored in order, so a log is known to end
//! where the first entry of another comes straight after it.

use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct LogLengths {
    /// The game and number of the entry just passed. The table's start is entry 0 of the game "".
    previous: Option<(String, u32)>,
    by_game: BTreeMap<String, End>,
}

struct End {
    length: u32,
    /// `None` at the table's end.
    next_game: Option<String>,
}

impl LogLengths {
    pub fn begin(&mut self, whole_table: bool) {
        self.previous = whole_table.then(|| (String::new(), 0));
    }

    pub fn pass(&mut self, id: &str, seq: u32) {
        if seq == 1 {
            self.end_previous(Some(id.to_owned()));
        }
        self.previous = Some((id.to_owned(), seq));
    }

    pub fn interrupt(&mut self) {
        self.previous = None;
    }

    pub fn finish(&mut self, whole_table: bool) {
        if whole_table {
            self.end_previous(None);
        }
    }

    fn end_previous(&mut self, next_game: Option<String>) {
        if let Some((id, length)) = self.previous.take() {
            self.by_game.entry(id).or_insert(End { length, next_game });
        }
    }

    pub fn length_of(&self, id: &str) -> Option<u32> {
        let (game, end) = self.by_game.range(..=id.to_owned()).next_back()?;
        if game == id {
            return Some(end.length);
        }
        // A game that would lie between two neighbours has no entries.
        end.next_game.as_deref().is_none_or(|next| next > id).then_some(0)
    }
}
