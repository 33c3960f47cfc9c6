//! Importing records: reading them away from the core, telling the new from the known, and saving.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use uttt_api::{Code, Event, GameId, ImportPreview, ImportReport, Problem};
use uttt_store::Status;

use super::duplicates::{Duplicate, DuplicateSearch};
use crate::{
    driver::{Effect, Io, JobId, NotDone, ReadGame, ReadGames, Records},
    games::Games,
};

/// A write has at most this many games, or little more than this many bytes of logs.
const GAMES_PER_WRITE: usize = 100;
const BYTES_PER_WRITE: usize = 128 << 10;
/// Each is a write of its own.
const DELETES_PER_SLICE: usize = 10;

#[derive(Default)]
pub(crate) struct Import {
    records: Option<Records>,
    state: State,
    /// Whether `records` are those of the request now being carried out.
    is_current: bool,
    /// While a request is telling the new games from the known, or writing the new.
    search: Option<DuplicateSearch>,
    saving: Option<Saving>,
}

/// How far a request has got with writing the new games.
#[derive(Default)]
struct Saving {
    report: ImportReport,
    /// The places of the new games among those read.
    new: Vec<usize>,
    written: usize,
    /// Once a write has failed, the games before it are taken back.
    failure: Option<Problem>,
}

#[derive(Default)]
enum State {
    #[default]
    Empty,
    Reading(JobId),
    Failed(Problem),
    Read(Box<ReadGames>),
}

impl State {
    fn read(&self) -> Result<&ReadGames, NotDone> {
        match self {
            Self::Empty => Err(Code::RecordEmpty.into()),
            Self::Reading(_) => Err(NotDone::Waiting),
            Self::Failed(problem) => Err(problem.clone().into()),
            Self::Read(read) => Ok(read),
        }
    }
}

impl Import {
    /// Starts on `bytes`, unless this request has already.
    pub fn begin(&mut self, bytes: &[u8], io: &mut Io) {
        if !self.is_current {
            let records = Records {
                bytes: bytes.into(),
                now: io.time_zone.at(io.now.date),
                chosen: Vec::new(),
                taken: BTreeSet::new(),
            };
            *self = Self { records: Some(records), is_current: true, ..Self::default() };
            self.start_job(io);
        }
    }

    /// Starts on the last records again, unless this request has already.
    pub fn choose(&mut self, notation: &str, io: &mut Io) -> Result<(), NotDone> {
        if self.is_current {
            return Ok(());
        }
        if !self.state.read()?.ambiguities.iter().flatten().any(|choice| choice.notation == notation) {
            return Err(Code::BadRequest.into());
        }
        if let Some(records) = &mut self.records {
            records.chosen.retain(|earlier| earlier != notation);
            records.chosen.insert(0, notation.to_owned());
        }
        self.is_current = true;
        self.start_job(io);
        Ok(())
    }

    pub fn on_request_done(&mut self) {
        self.is_current = false;
        self.search = None;
        self.saving = None;
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.search.as_ref().map(|_| Duration::ZERO)
    }

    fn start_job(&mut self, io: &mut Io) {
        if let Some(records) = self.records.clone() {
            let job = io.new_job();
            self.state = State::Reading(job);
            self.search = None;
            io.effect(Effect::Read(job, records));
        }
    }

    fn awaits(&self, job: JobId) -> bool {
        matches!(self.state, State::Reading(awaited) if awaited == job)
    }

    pub fn on_progress(&self, job: JobId, done: u32, total: u32, io: &mut Io) {
        if self.awaits(job) {
            io.emit(Event::Reading { done, total });
        }
    }

    pub fn on_read(&mut self, job: JobId, read: Result<ReadGames, Problem>) {
        if self.awaits(job) {
            self.state = read.map(Box::new).map_or_else(State::Failed, State::Read);
        }
    }

    /// The games that are saved already, each with the id that it is saved under. One that has since been
    /// played on is read again, under a new id.
    fn known(&mut self, games: &Games, io: &mut Io) -> Result<BTreeMap<GameId, GameId>, NotDone> {
        let (mut known, mut changed) = (BTreeMap::new(), BTreeSet::new());
        let read = &self.state.read()?.games;
        let answers =
            self.search.get_or_insert_default().advance(read, games, io)?.ok_or(NotDone::Waiting)?;
        for (game, saved) in read.iter().zip(answers) {
            let id = game.write.row.id.clone();
            match saved {
                Duplicate::Of(saved_id) => {
                    known.insert(id, saved_id.clone());
                }
                Duplicate::Changed => {
                    changed.insert(id);
                }
                Duplicate::No => {}
            }
        }
        if !changed.is_empty()
            && let Some(records) = &mut self.records
        {
            records.taken.append(&mut changed);
            self.start_job(io);
            return Err(NotDone::Waiting);
        }
        Ok(known)
    }

    pub fn preview(&mut self, games: &Games, io: &mut Io) -> Result<ImportPreview, NotDone> {
        let known = self.known(games, io)?.len() as u32;
        let read = self.state.read()?;
        Ok(ImportPreview {
            games: read.games.len() as u32,
            known,
            first: read.first.clone(),
            first_clicks: read.first_clicks.clone(),
            notations: read.notations.clone(),
            ambiguities: read.ambiguities.clone(),
        })
    }

    /// Saves the new games, a slice at a time. After a failure it takes them back.
    pub fn save(&mut self, games: &Games, io: &mut Io) -> Result<ImportReport, NotDone> {
        let mut saving = match self.saving.take() {
            Some(saving) => saving,
            None => {
                let known = self.known(games, io)?;
                Saving::new(&self.state.read()?.games, &known)
            }
        };
        if !saving.advance(&self.state.read()?.games, io)? {
            self.saving = Some(saving);
            return Err(NotDone::Waiting);
        }
        *self = Self::default();
        Ok(saving.report)
    }
}

impl Saving {
    fn new(read: &[ReadGame], known: &BTreeMap<GameId, GameId>) -> Self {
        let mut saving = Self::default();
        for (place, ReadGame { write, .. }) in read.iter().enumerate() {
            saving.report.unfinished += u32::from(write.row.status == Status::Unfinished);
            if let Some(saved_id) = known.get(&write.row.id) {
                saving.report.known.push(saved_id.clone());
            } else {
                saving.report.added.push(write.row.id.clone());
                saving.new.push(place);
            }
        }
        saving
    }

    /// Does one slice, and returns whether all is written.
    fn advance(&mut self, read: &[ReadGame], io: &mut Io) -> Result<bool, Problem> {
        if let Some(problem) = &self.failure {
            let kept = self.written.saturating_sub(DELETES_PER_SLICE);
            let ids = &self.report.added[kept..self.written];
            io.best_effort(|storage| ids.iter().try_for_each(|id| storage.delete(id)));
            self.written = kept;
            return if kept == 0 { Err(problem.clone()) } else { Ok(false) };
        }
        let (mut slice, mut bytes) = (Vec::new(), 0);
        for &place in self.new[self.written..].iter().take(GAMES_PER_WRITE) {
            if bytes > BYTES_PER_WRITE {
                break;
            }
            bytes += read[place].write.entries.iter().map(|(_, piece)| piece.len()).sum::<usize>();
            slice.push(read[place].write.clone());
        }
        match io.write(&slice) {
            Ok(()) => self.written += slice.len(),
            Err(problem) => self.failure = Some(problem),
        }
        Ok(self.failure.is_none() && self.written == self.new.len())
    }
}
