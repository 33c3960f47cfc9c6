//! A game as storage's bytes, and back.

use serde::de::DeserializeOwned;
use std::borrow::Cow;
use uttt_api::{Code, Problem};
use uttt_protocol::{Entry, Header, Log, Pending, packed};
use uttt_store::{GameRow, GameWrite, SavedGame, Status};

use super::{
    facts::{Facts, Timestamps},
    lifecycle::{Circumstances, Phase},
    messages::is_page,
    metadata::Metadata,
};
use crate::driver::{Io, json};

/// A game that is not loaded: just read from storage, or just made.
pub(crate) struct StoredGame {
    pub log: Log,
    pub pending: Option<Pending>,
    pub metadata: Metadata,
    pub timestamps: Timestamps,
    pub on_disk: OnDisk,
}

/// What storage holds of a game.
#[derive(Clone, Default)]
pub(crate) struct OnDisk {
    /// `None` for a game that has never been saved.
    row: Option<GameRow>,
    /// How many pieces it has. The log's first may be a packed run of entries, and each other is one entry.
    pieces: u32,
    /// Those of the pieces that are pages of messages.
    message_pages: Vec<Vec<u8>>,
}

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    serde_json::from_slice(bytes).ok()
}

pub(crate) fn damaged(id: &str) -> Problem {
    Problem::from(Code::GameDamaged).with("game", id)
}

impl StoredGame {
    pub fn new(header: Header, metadata: Metadata, date: i64) -> Result<Self, Problem> {
        let id = header.id().to_string();
        Ok(Self {
            log: Log::new(header).map_err(|_| damaged(&id))?,
            pending: None,
            metadata,
            timestamps: Timestamps { created: date, last_act: date },
            on_disk: OnDisk::default(),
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
        Self::replay(row, entries).ok_or_else(|| damaged(&id))
    }

    fn replay(row: GameRow, all_pieces: Vec<Vec<u8>>) -> Option<Self> {
        let count = all_pieces.len() as u32;
        let (message_pages, pieces): (Vec<_>, Vec<_>) =
            all_pieces.into_iter().partition(|piece| is_page(piece));
        let pieces = pieces.as_slice();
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
            metadata: parse(&row.metadata)?,
            timestamps: Timestamps { created: row.created, last_act: row.updated },
            on_disk: OnDisk { pieces: count, message_pages, row: Some(row) },
            log,
        })
    }

    /// Whether no peer had anything left to hear when it was saved.
    pub fn was_delivered(&self) -> bool {
        self.metadata.flags.delivered || self.on_disk.was_done()
    }

    pub fn facts(&self, date: i64) -> Facts<'_> {
        let shown = self.shown();
        let circumstances = Circumstances {
            // Why a match was given up on is not saved, only that it was.
            is_stopped: self.on_disk.was_done()
                && (self.metadata.flags.abandoned
                    || self.log.table().ending().is_some()
                    || self.metadata.stopping.standing(shown.table()).is_some()),
            is_delivered: self.was_delivered(),
            seconds_since_last_act: date.saturating_sub(self.timestamps.last_act),
        };
        Facts {
            log: &self.log,
            pending: self.pending.as_ref(),
            acknowledged: &self.metadata.mail.acknowledged,
            metadata: &self.metadata,
            phase: Phase::of(&shown, &self.metadata, circumstances),
            shown,
            timestamps: self.timestamps,
            join_request: None,
        }
    }

    /// What a match that was given up had signed will never count.
    fn shown(&self) -> Cow<'_, Log> {
        let mut ahead =
            self.pending.iter().flat_map(Pending::run).chain(&self.metadata.mail.preview).peekable();
        let is_left_out = self.metadata.my_seat(self.log.table()).is_none()
            && (self.metadata.flags.abandoned || self.pending.is_none());
        if ahead.peek().is_none() || is_left_out || self.on_disk.status() == Some(Status::Abandoned) {
            return Cow::Borrowed(&self.log);
        }
        Cow::Owned(self.log.extended(ahead))
    }

    /// The write that brings storage up to date with this game, if it is not.
    pub fn write(&self, date: i64) -> Option<GameWrite> {
        // Only a loaded game gains entries, so this one has them all in storage, or is new.
        let new_entries = if self.on_disk.row.is_none() { self.log.entries() } else { &[] };
        self.on_disk.write_for(&self.facts(date), new_entries)
    }

    /// Also makes it the game played last.
    pub fn save(&mut self, io: &mut Io) -> Result<(), Problem> {
        if let Some(write) = self.write(io.now.date) {
            let write = GameWrite { played: true, ..write };
            io.write(std::slice::from_ref(&write))?;
            self.on_disk.on_written(write);
        }
        Ok(())
    }
}

impl OnDisk {
    fn was_done(&self) -> bool {
        self.row.as_ref().is_some_and(|row| matches!(row.status, Status::Finished | Status::Abandoned))
    }

    pub fn row(&self) -> Option<&GameRow> {
        self.row.as_ref()
    }

    pub fn status(&self) -> Option<Status> {
        self.row.as_ref().map(|row| row.status)
    }

    /// A game in play gains an entry at a time. One that is done, or comes whole, is packed.
    pub fn write_for(&self, facts: &Facts<'_>, unsaved: &[Entry]) -> Option<GameWrite> {
        let row = facts.row();
        let has_many_pieces = self.pieces as usize + unsaved.len() > 1 + self.message_pages.len();
        // Entries without their signatures do not replay one by one.
        let has_skipped = unsaved.first().is_some_and(|first| first.seq <= facts.log.unsigned_until());
        if has_skipped || has_many_pieces && (facts.phase.is_done() || self.row.is_none()) {
            let is_settled = facts.phase.is_done() && facts.metadata.flags.delivered;
            let log = if is_settled { packed::pack_abridged(facts.log) } else { packed::pack(facts.log) };
            let pieces = std::iter::once(log).chain(self.message_pages.iter().cloned());
            let entries = (1..).zip(pieces).collect();
            return Some(GameWrite { row, entries, played: false, replaces_entries: true });
        }
        if unsaved.is_empty() && self.row.as_ref() == Some(&row) {
            return None;
        }
        let entries = (self.pieces + 1..).zip(unsaved.iter().map(json)).collect();
        Some(GameWrite { row, entries, played: false, replaces_entries: false })
    }

    pub fn message_pages(&self) -> &[Vec<u8>] {
        &self.message_pages
    }

    pub fn add_message_pages(&self, write: &mut GameWrite, pages: Vec<Vec<u8>>) {
        let last = write.entries.last().map_or(self.pieces, |(number, _)| *number);
        write.entries.extend((last + 1..).zip(pages));
    }

    pub fn on_written(&mut self, write: GameWrite) {
        if let Some((last, _)) = write.entries.last() {
            self.pieces = *last;
        }
        if write.replaces_entries {
            self.message_pages.clear();
        }
        self.message_pages
            .extend(write.entries.into_iter().map(|(_, piece)| piece).filter(|piece| is_page(piece)));
        self.row = Some(write.row);
    }
}
