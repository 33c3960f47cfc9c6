//! Getting better: hints, the coach's review, the analysis board, exercises and the ladder.

mod analysis;
mod drills;
pub(crate) mod handlers;
mod ladder;
mod progress;
mod review;
mod run;
mod streak;

use uttt_api::Problem;

pub(crate) use self::progress::Progress;
use self::{analysis::AnalysisBoard, progress::Learner, review::Review};
use crate::{
    device::Device,
    driver::{Answer, Io, JobId},
    games::{Games, Shared},
};

pub(crate) struct Learning {
    pub learner: Learner,
    review: Option<Review>,
    analysis: Option<AnalysisBoard>,
}

impl Learning {
    pub fn load(io: &mut Io) -> Result<Self, Problem> {
        Ok(Self { learner: Learner::load(io)?, review: None, analysis: None })
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, shared: &mut Shared) {
        let Shared { games, device, io, .. } = shared;
        self.learner.on_answer(job, answer, io);
        if let Some(analysis) = &mut self.analysis {
            analysis.on_answer(job, answer, io);
        }
        if let Some(complete) = self.review.take_if(|review| review.on_answer(job, answer, io)) {
            complete.finish(games, device, io);
        }
    }

    /// Gives the engine its next piece of work while the app is on screen, and tells of any progress.
    pub fn update(&mut self, games: &Games, device: &Device, io: &mut Io) {
        if !device.activity.is_paused() {
            self.analysis.iter_mut().for_each(|analysis| analysis.advance(io));
            self.review.iter_mut().for_each(|review| review.advance(io));
        }
        self.learner.update(games, io);
    }
}
