//! The opening that a request for a new game waits for.

use uttt_api::GameOptions;
use uttt_rules::TileId;

use crate::driver::{Answer, Io, JobId, NotDone, Question};

pub(crate) enum FairStart {
    Idle,
    Thinking(JobId),
    Ready(Vec<TileId>),
}

impl FairStart {
    /// The clicks to open with: none, unless they are wanted and the settings have such a start.
    pub fn opening(&mut self, options: &GameOptions, io: &mut Io) -> Result<Vec<TileId>, NotDone> {
        let settings = options.settings;
        if !options.fair_start || !settings.has_fair_start() {
            return Ok(Vec::new());
        }
        match self {
            Self::Idle => *self = Self::Thinking(io.think(Question::FairStart { settings })),
            Self::Thinking(_) => {}
            Self::Ready(opening) => return Ok(opening.clone()),
        }
        Err(NotDone::Waiting)
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer) {
        if matches!(self, Self::Thinking(awaited) if *awaited == job)
            && let Answer::Opening(opening) = answer
        {
            *self = Self::Ready(opening.clone());
        }
    }
}
