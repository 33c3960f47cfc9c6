//! The engine's best clicks for the position on an analysis board.
//!
//! It searches in slices, since a browser cannot interrupt a search, and the next tap must not wait for one.

use std::time::Duration;

use uttt_api::{Candidate, Event};
use uttt_engine::tuned::Variant;
use uttt_rules::GameState;

use crate::driver::{Answer, Io, JobId, Question};

const FIRST_SLICE: Duration = Duration::from_millis(20);
/// The tuned search goes on from what its table holds.
const LONGEST_TUNED_SLICE: Duration = Duration::from_millis(80);
/// The general one starts afresh, so only a longer slice can see further.
const LONGEST_SLICE: Duration = Duration::from_millis(640);
/// Then it rests, for the battery's sake.
const IN_ALL: Duration = Duration::from_secs(4);

pub(crate) struct AnalysisBoard {
    position: GameState,
    /// `None` once there is no more to find.
    slice: Option<Duration>,
    spent: Duration,
    depth: u32,
    candidates: Vec<Candidate>,
    job: Option<JobId>,
}

impl AnalysisBoard {
    pub fn of(position: GameState) -> Self {
        Self {
            position,
            slice: Some(FIRST_SLICE),
            spent: Duration::ZERO,
            depth: 0,
            candidates: Vec::new(),
            job: None,
        }
    }

    pub fn advance(&mut self, io: &mut Io) {
        if let (Some(time), None) = (self.slice, self.job) {
            self.job = Some(io.think(Question::Candidates { state: self.position.clone(), time }));
        }
    }

    pub fn stop(self, io: &mut Io) {
        io.stop_thinking(self.job);
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) {
        let (Answer::Candidates(depth, candidates), Some(slice)) = (answer, self.slice) else { return };
        if self.job.take_if(|awaited| *awaited == job).is_none() {
            return;
        }
        let is_tuned = Variant::of(self.position.settings()).is_some();
        let is_proven = candidates.iter().all(|candidate| candidate.proof.is_some());
        self.spent += slice;
        let is_last = is_proven || self.spent >= IN_ALL || slice >= LONGEST_SLICE;
        let is_better = *depth > self.depth || is_proven || !is_tuned;
        if is_better {
            self.depth = *depth;
            self.candidates.clone_from(candidates);
        }
        if is_better || is_last {
            let (position, candidates) = (self.position.clone(), self.candidates.clone());
            io.emit(Event::Candidates { position, depth: self.depth, candidates, is_last });
        }
        let next = if is_tuned { LONGEST_TUNED_SLICE.min(2 * slice) } else { 2 * slice };
        self.slice = (!is_last).then_some(next);
    }
}
