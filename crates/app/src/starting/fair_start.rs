//! The opening that a request for a new game waits for.

use uttt_rules::{Settings, TileId};

use crate::{
    io::Io,
    job::{Answer, JobId, Question},
    requests::NotDone,
};

#[derive(Default)]
pub(crate) enum FairStart {
    #[default]
    Idle,
    Thinking(JobId),
    Ready(Vec<TileId>),
}

impl FairStart {
    /// The clicks to open with: none, unless they are wanted and the settings have such a start.
    pub fn opening(
        &mut self,
        settings: Settings,
        is_wanted: bool,
        io: &mut Io,
    ) -> Result<Vec<TileId>, NotDone> {
        if !is_wanted || !settings.has_fair_start() {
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
        if let (Self::Thinking(awaited), Answer::Opening(opening)) = (&self, answer)
            && *awaited == job
        {
            *self = Self::Ready(opening.clone());
        }
    }
}
