//! The records of every saved game, in files that can each be imported again.

use std::time::Duration;

use uttt_api::{Code, Event, GameId};
use uttt_rules::record::MAX_BYTES;
use uttt_store::Query;

use super::{SLICE, ids, recent::Recent};
use crate::{games::Games, io::Io, lifecycle, reading::MAX_GAMES, record, requests::NotDone};

/// What a request has yet to write, and the file that it has got to.
#[derive(Default)]
pub(crate) struct Backup {
    /// The earliest last.
    left: Vec<GameId>,
    text: String,
    games_in_text: usize,
}

impl Backup {
    pub fn deadline(&self) -> Option<Duration> {
        (!self.left.is_empty()).then_some(Duration::ZERO)
    }

    pub fn go_on(&mut self, recent: &mut Recent, games: &Games, io: &mut Io) -> Result<(), NotDone> {
        let mut backup = std::mem::take(self);
        if backup.left.is_empty() {
            let query = Query { statuses: lifecycle::listed(), limit: u32::MAX, ..Query::default() };
            backup.left = io.storage(|storage| ids(storage, &query))?;
        }
        let mut cost = 0;
        while let Some(id) = backup.left.pop() {
            if let Some(found) = recent.find_or_tell(&id, games, io)? {
                cost += found.cost();
                backup.add(&record::record(&found.facts()).to_string(), io);
            }
            if cost > SLICE && !backup.left.is_empty() {
                *self = backup;
                return Err(NotDone::Waiting);
            }
        }
        if backup.text.is_empty() {
            return Err(Code::NoSuchGame.into());
        }
        backup.end_file(io);
        Ok(())
    }

    fn add(&mut self, record: &str, io: &mut Io) {
        if self.games_in_text == MAX_GAMES || self.text.len() + record.len() >= MAX_BYTES {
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
