//! A game as storage's bytes, and back.

use serde::de::DeserializeOwned;
use uttt_api::{Code, Problem};
use uttt_protocol::{Entry, Header, Log, Pending, packed};
use uttt_store::{GameRow, GameWrite, SavedGame, Status};

use crate::{
    facts::{Dates, Facts},
    io::{Io, json},
    lifecycle::{Contact, Phase},
    notes::Notes,
};

/// A game that is not loaded: just read from storage, or just made.
pub(crate) struct Stored {
    pub log: Log,
    pub pending: Option<Pending>,
    pub notes: Notes,
    pub dates: Dates,
    pub written: Written,
}

/// What storage holds of a game.
#[derive(Clone, Default)]
pub(crate) struct Written {
    /// `None` for a game that has never been saved.
    row: Option<GameRow>,
    /// How many entries of the log.
    seq: u32,
    /// In how many pieces. The first may be a packed run of entries, and each other is one entry.
    pieces: u32,
}

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    serde_json::from_slice(bytes).ok()
}

pub(crate) fn damaged(id: &str) -> Problem {
    Problem::from(Code::GameDamaged).with("game", id)
}

impl Stored {
    pub fn new(header: Header, notes: Notes, date: i64) -> Result<Self, Problem> {
        let id = header.id().to_string();
        Ok(Self {
            log: Log::new(header).map_err(|_| damaged(&id))?,
            pending: None,
            notes,
            dates: Dates { created: date, last_act: date },
            written: Written::default(),
        })
    }

    pub fn read(id: &str, io: &mut Io) -> Result<Self, Problem> {
        match io.storage(|storage| storage.game(id)) {
            Ok(Some(saved)) => Self::decode(saved),
            Ok(None) => Err(Code::NoSuchGame.into()),
            Err(problem) if problem.code == Code::GameDamaged => Err(damaged(id)),
            Err(problem) => Err(problem),
        }
    }

    /// Replays the saved log, which also shows that none of it has changed.
    pub fn decode(SavedGame { row, entries, .. }: SavedGame) -> Result<Self, Problem> {
        let id = row.id.clone();
        Self::replay(row, &entries).ok_or_else(|| damaged(&id))
    }

    fn replay(row: GameRow, pieces: &[Vec<u8>]) -> Option<Self> {
        let header: Header = parse(&row.header)?;
        let (log, singles) = match pieces {
            [first, rest @ ..] if packed::is_packed(first) => (packed::unpack(header, first).ok()?, rest),
            _ => (Log::new(header).ok()?, pieces),
        };
        let entries: Option<Vec<Entry>> = singles.iter().map(|entry| parse(entry)).collect();
        let log = log.restore_more(entries?).ok()?;
        if log.id().to_string() != row.id {
            return None;
        }
        Some(Self {
            pending: match &row.pending {
                Some(bytes) => Some(parse(bytes)?),
                None => None,
            },
            notes: parse(&row.notes)?,
            dates: Dates { created: row.created, last_act: row.updated },
            written: Written { seq: log.seq(), pieces: pieces.len() as u32, row: Some(row) },
            log,
        })
    }

    /// Whether no peer had anything left to hear when it was saved.
    pub fn was_delivered(&self) -> bool {
        self.notes.delivered || self.written.was_done()
    }

    pub fn facts(&self, date: i64) -> Facts<'_> {
        let contact = Contact {
            // Why a match was given up on is not saved, only that it was.
            is_stopped: self.written.was_done()
                && (self.notes.abandoned || self.log.table().ending().is_some()),
            is_delivered: self.was_delivered(),
            seconds_since_last_act: date.saturating_sub(self.dates.last_act),
        };
        Facts {
            log: &self.log,
            pending: self.pending.as_ref(),
            shown: &self.log,
            waits_for_host: self.pending.is_some(),
            delivery: None,
            notes: &self.notes,
            phase: Phase::of(&self.log, &self.notes, contact),
            dates: self.dates,
            knock: None,
            seat_behind: None,
        }
    }

    /// The write that brings storage up to date with this game, if it is not.
    pub fn write(&self, date: i64) -> Option<GameWrite> {
        self.written.write_for(&self.facts(date))
    }

    /// Also makes it the game played last.
    pub fn save(&mut self, io: &mut Io) -> Result<(), Problem> {
        if let Some(write) = self.write(io.now.date) {
            let write = GameWrite { played: true, ..write };
            io.write(std::slice::from_ref(&write))?;
            self.written.advance(write, &self.log);
        }
        Ok(())
    }
}

impl Written {
    fn was_done(&self) -> bool {
        self.row.as_ref().is_some_and(|row| matches!(row.status, Status::Finished | Status::Abandoned))
    }

    pub fn status(&self) -> Option<Status> {
        self.row.as_ref().map(|row| row.status)
    }

    pub fn unsaved_entries<'a>(&self, log: &'a Log) -> &'a [Entry] {
        &log.entries()[self.seq as usize..]
    }

    /// Whether storage lacks an act: an entry, or a change of the pending one.
    pub fn lacks_acts(&self, log: &Log, pending: Option<&Pending>) -> bool {
        let saved_pending = self.row.as_ref().and_then(|row| row.pending.as_ref());
        self.seq < log.seq() || saved_pending != pending.map(json).as_ref()
    }

    /// A game in play gains an entry at a time. One that is done, or comes whole, is packed.
    pub fn write_for(&self, facts: &Facts<'_>) -> Option<GameWrite> {
        let (row, unsaved) = (facts.row(), self.unsaved_entries(facts.log));
        let has_many_pieces = self.pieces as usize + unsaved.len() > 1;
        if has_many_pieces && (facts.phase.is_done() || self.row.is_none()) {
            let entries = vec![(1, packed::pack(facts.log))];
            return Some(GameWrite { row, entries, played: false, replaces_entries: true });
        }
        if unsaved.is_empty() && self.row.as_ref() == Some(&row) {
            return None;
        }
        let entries = (self.pieces + 1..).zip(unsaved.iter().map(json)).collect();
        Some(GameWrite { row, entries, played: false, replaces_entries: false })
    }

    /// Notes that `write`, which was made for `log`, has succeeded.
    pub fn advance(&mut self, write: GameWrite, log: &Log) {
        if let Some((last, _)) = write.entries.last() {
            self.pieces = *last;
        }
        self.seq = log.seq();
        self.row = Some(write.row);
    }
}
