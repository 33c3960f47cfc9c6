//! Importing records: reading them away from the core, telling the new from the known, and saving.

use std::collections::{BTreeMap, BTreeSet};

use uttt_api::{Code, Event, GameId, ImportPreview, ImportReport, Problem};
use uttt_store::{GameWrite, Status};

use super::known::{self, Saved};
use crate::{
    driver::Effect,
    games::Games,
    io::Io,
    job::JobId,
    reading::{ReadGame, ReadGames, Records},
    requests::NotDone,
};

#[derive(Default)]
pub(crate) struct Import {
    records: Option<Records>,
    state: State,
    /// Whether `records` are those of the request now being carried out.
    is_current: bool,
    tells_progress: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Empty,
    Reading(JobId),
    Failed(Problem),
    Read(ReadGames),
}

impl Import {
    /// Starts on `bytes`, unless this request has already.
    pub fn begin(&mut self, bytes: &[u8], tells_progress: bool, io: &mut Io) {
        if !self.is_current {
            let records = Records { bytes: bytes.into(), date: io.now.date, taken: BTreeSet::new() };
            *self = Self { records: Some(records), state: State::Empty, is_current: true, tells_progress };
            self.start_job(io);
        }
    }

    pub fn on_request_done(&mut self) {
        self.is_current = false;
    }

    fn start_job(&mut self, io: &mut Io) {
        if let Some(records) = self.records.clone() {
            let job = io.new_job();
            self.state = State::Reading(job);
            io.effect(Effect::Read(job, records));
        }
    }

    fn awaits(&self, job: JobId) -> bool {
        matches!(self.state, State::Reading(awaited) if awaited == job)
    }

    pub fn on_progress(&self, job: JobId, done: u32, total: u32, io: &mut Io) {
        if self.tells_progress && self.awaits(job) {
            io.emit(Event::Reading { done, total });
        }
    }

    pub fn on_read(&mut self, job: JobId, read: Result<ReadGames, Problem>) {
        if self.awaits(job) {
            self.state = read.map_or_else(State::Failed, State::Read);
        }
    }

    fn read(&self) -> Result<&ReadGames, NotDone> {
        match &self.state {
            State::Empty => Err(Code::RecordEmpty.into()),
            State::Reading(_) => Err(NotDone::Waiting),
            State::Failed(problem) => Err(problem.clone().into()),
            State::Read(read) => Ok(read),
        }
    }

    /// The games that are saved already, each with the id that it is saved under. One that has since been
    /// played on is read again, under a new id.
    fn known(&mut self, games: &Games, io: &mut Io) -> Result<BTreeMap<GameId, GameId>, NotDone> {
        let (mut known, mut changed) = (BTreeMap::new(), BTreeSet::new());
        let read = &self.read()?.games;
        for (game, saved) in read.iter().zip(known::find(read, games, io)?) {
            let id = game.write.row.id.clone();
            match saved {
                Saved::As(saved_id) => {
                    known.insert(id, saved_id);
                }
                Saved::Changed => {
                    changed.insert(id);
                }
                Saved::No => {}
            }
        }
        if let (Some(records), false) = (&mut self.records, changed.is_empty()) {
            records.taken.append(&mut changed);
            self.start_job(io);
            return Err(NotDone::Waiting);
        }
        Ok(known)
    }

    pub fn preview(&mut self, games: &Games, io: &mut Io) -> Result<ImportPreview, NotDone> {
        let mut preview = ImportPreview::default();
        preview.known = self.known(games, io)?.len() as u32;
        let read = self.read()?;
        preview.games = read.games.len() as u32;
        preview.first.clone_from(&read.first);
        preview.notations.clone_from(&read.notations);
        Ok(preview)
    }

    /// Saves every new game, or none. Gives all the ids in the records' order too.
    pub fn save(&mut self, games: &Games, io: &mut Io) -> Result<(ImportReport, Vec<GameId>), NotDone> {
        let known = self.known(games, io)?;
        let (mut report, mut all) = (ImportReport::default(), Vec::new());
        let mut writes: Vec<GameWrite> = Vec::new();
        for ReadGame { write, .. } in &self.read()?.games {
            all.push(known.get(&write.row.id).unwrap_or(&write.row.id).clone());
            report.unfinished += u32::from(write.row.status == Status::Unfinished);
            if let Some(saved_id) = known.get(&write.row.id) {
                report.known.push(saved_id.clone());
            } else {
                report.added.push(write.row.id.clone());
                writes.push(write.clone());
            }
        }
        io.write(&writes)?;
        *self = Self::default();
        Ok((report, all))
    }
}
