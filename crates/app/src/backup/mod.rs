//! Backing up the whole player into one file, and merging such a file into a device.

mod file;
mod games;
mod making;
mod player;
mod reading;
mod restore;

use std::{rc::Rc, time::Duration};

use data_encoding::BASE64;
use uttt_api::{BackupSummary, Code, Event, MAX_BACKUP_BYTES, Problem};
use uttt_store::{GameRow, Status};

pub(crate) use self::file::is_backup;
use self::{file::Reader, making::Making, reading::Reading, restore::Restore};
use crate::{
    driver::{Handled, Io, NotDone, bad_request},
    games::Shared,
    learning::Learning,
    library::Library,
};

const DISCARDED_AT_ONCE: u32 = 100;

/// What the request at the head of the queue has got to.
enum Work {
    Making(Making),
    Reading(Box<Reading>),
    Restoring(Box<Restore>),
}

pub(crate) struct Backups {
    /// The parts of a file so far.
    received: Vec<u8>,
    /// The last file to be read through and found whole.
    read: Option<Rc<Reader>>,
    work: Option<Work>,
    /// Whether a restore that failed or was killed may have left games staged.
    may_have_leftovers: bool,
}

impl Default for Backups {
    fn default() -> Self {
        Self { received: Vec::new(), read: None, work: None, may_have_leftovers: true }
    }
}

impl Backups {
    pub fn deadline(&self) -> Option<Duration> {
        (self.work.is_some() || self.may_have_leftovers).then_some(Duration::ZERO)
    }

    /// After a failure, the leftovers wait for the next launch or restore.
    pub fn tick(&mut self, io: &mut Io) {
        if self.may_have_leftovers {
            self.may_have_leftovers =
                io.storage(|storage| storage.discard_staged(DISCARDED_AT_ONCE)) == Ok(true);
        }
    }

    pub fn on_request_done(&mut self) {
        self.may_have_leftovers |= matches!(self.work.take(), Some(Work::Restoring(_)));
    }

    pub fn back_up(&mut self, learning: &Learning, shared: &mut Shared) -> Handled {
        if let Some(Work::Making(making)) = &mut self.work {
            return making.advance(learning, shared);
        }
        self.work = Some(Work::Making(Making::begin(&mut shared.io)?));
        Err(NotDone::Waiting)
    }

    pub fn read(&mut self, data: &str, offset: u32, has_more: bool, io: &mut Io) -> Handled {
        let Some(Work::Reading(reading)) = &mut self.work else {
            let received = self.add_part(data, offset)?;
            if has_more {
                self.received = received;
                return Ok(());
            }
            self.work = Some(Work::Reading(Box::new(Reading::new(Rc::new(Reader::new(received)?), io)?)));
            return Err(NotDone::Waiting);
        };
        if reading.next_slice(io)?.is_some() {
            let total = reading.file.frame_count() as u32;
            io.emit(Event::BackupProgress { done: reading.frames_read as u32, total });
            return Err(NotDone::Waiting);
        }
        self.read = Some(reading.file.clone());
        io.emit(Event::BackupRead { summary: reading.summary.clone() });
        Ok(())
    }

    /// Gives the file so far. A refusal drops it.
    fn add_part(&mut self, data: &str, offset: u32) -> Result<Vec<u8>, Problem> {
        self.read = None;
        let mut received = std::mem::take(&mut self.received);
        if offset == 0 {
            received = Vec::new();
        }
        if offset as usize != received.len() {
            return Err(bad_request(format_args!("the next part starts at {}", received.len())));
        }
        if received.len() + data.trim_end_matches('=').len() / 4 * 3 > MAX_BACKUP_BYTES as usize {
            return Err(Code::BackupTooLarge.into());
        }
        received.extend(BASE64.decode(data.as_bytes()).map_err(bad_request)?);
        file::check_start(&received)?;
        Ok(received)
    }

    pub fn restore(
        &mut self,
        library: &mut Library,
        learning: &mut Learning,
        shared: &mut Shared,
    ) -> Handled {
        let Some(Work::Restoring(restore)) = &mut self.work else {
            let file = self.read.clone().ok_or(Code::NotABackup)?;
            self.work = Some(Work::Restoring(Box::new(Restore::begin(file, &mut shared.io)?)));
            // The restore sees to them itself, and what it stages must stay.
            self.may_have_leftovers = false;
            return Err(NotDone::Waiting);
        };
        restore.advance(library, learning, shared)?;
        self.read = None;
        Ok(())
    }
}

fn count(row: &GameRow, summary: &mut BackupSummary) {
    summary.games += u32::from(row.status != Status::Deleted);
    summary.matches += u32::from(row.network && row.status == Status::Unfinished);
}
