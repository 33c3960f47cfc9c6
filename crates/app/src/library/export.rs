//! The records of every saved game, in files that can each be imported again.

use std::time::Duration;

use uttt_api::{Code, Event, GameId};
use uttt_rules::record::MAX_BYTES;

use crate::{
    driver::{Io, NotDone},
    games::{Games, Recent, SLICE},
    saved::{queries, record},
};

/// The releases import no more than this at once.
const GAMES_PER_FILE: usize = 1000;

/// What a request has yet to write, and the file that it has got to.
#[derive(Default)]
pub(crate) struct ExportAll {
    /// The earliest last.
    left: Vec<GameId>,
    text: String,
    games_in_text: usize,
}

impl ExportAll {
    pub fn deadline(&self) -> Option<Duration> {
        (!self.left.is_empty()).then_some(Duration::ZERO)
    }

    pub fn advance(&mut self, recent: &mut Recent, games: &Games, io: &mut Io) -> Result<(), NotDone> {
        let mut export = std::mem::take(self);
        if export.left.is_empty() {
            export.left = io.storage(|storage| queries::latest_ids(storage, u32::MAX))?;
        }
        let mut cost = 0;
        while let Some(id) = export.left.pop() {
            if let Some(found) = recent.find_or_tell(&id, games, io)? {
                cost += found.cost();
                export.add(&record::of_game(&found.facts(), io.time_zone).to_string(), io);
            }
            if cost > SLICE && !export.left.is_empty() {
                *self = export;
                return Err(NotDone::Waiting);
            }
        }
        if export.text.is_empty() {
            return Err(Code::NoSuchGame.into());
        }
        export.end_file(io);
        Ok(())
    }

    fn add(&mut self, record: &str, io: &mut Io) {
        if self.games_in_text == GAMES_PER_FILE || self.text.len() + record.len() >= MAX_BYTES {
            self.end_file(io);
        }
        self.text.push_str(record);
        self.text.push('\n');
        self.games_in_text += 1;
    }

    fn end_file(&mut self, io: &mut Io) {
        self.games_in_text = 0;
        io.emit(Event::Records { text: std::mem::take(&mut self.text) });
    }
}
