//! Getting better: hints, the coach's review, the analysis board, exercises, the ladder and the ratings.

mod analysis;
mod computer_game;
mod drills;
mod glicko;
pub(crate) mod handlers;
mod ladder;
mod learner;
mod practice;
mod progress;
mod ratings;
mod review;
mod run;
mod saved_results;
mod streak;
mod weakness;

use std::time::Duration;

use uttt_api::{Event, Problem};

pub(crate) use self::progress::Progress;
use self::{analysis::AnalysisBoard, learner::Learner, review::Review, weakness::WeaknessSearch};
use crate::{
    device::Device,
    driver::{Answer, Io, JobId},
    games::{Games, Shared},
};

pub(crate) struct Learning {
    pub learner: Learner,
    review: Option<Review>,
    analysis: Option<AnalysisBoard>,
    weakness: Option<WeaknessSearch>,
}

impl Learning {
    pub fn load(io: &mut Io) -> Result<Self, Problem> {
        Ok(Self { learner: Learner::load(io)?, review: None, analysis: None, weakness: None })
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
        if let Some(search) = &mut self.weakness {
            search.on_answer(job, answer, games, device, io);
        }
    }

    pub fn deadline(&self, device: &Device) -> Option<Duration> {
        let has_next_game = self.weakness.as_ref().is_some_and(|search| !search.awaits_engine());
        if has_next_game && !device.activity.is_paused() {
            Some(Duration::ZERO)
        } else {
            self.learner.deadline()
        }
    }

    pub fn tick(&mut self, games: &Games, device: &Device, io: &mut Io) {
        self.learner.tick(games, io);
        if !device.activity.is_paused()
            && let Some(weakness) = self.weakness.as_mut().and_then(|search| search.advance(games, io))
        {
            self.weakness = None;
            io.emit(Event::Weakness { weakness });
        }
    }

    /// Gives the engine its next piece of work while the app is on screen, and tells of any progress.
    pub fn update(&mut self, games: &Games, device: &Device, io: &mut Io) {
        if !device.activity.is_paused() {
            self.analysis.iter_mut().for_each(|analysis| analysis.advance(io));
            self.review.iter_mut().for_each(|review| review.advance(io));
            self.weakness.iter_mut().for_each(|search| search.think(io));
        }
        self.learner.update(games, io);
    }
}
