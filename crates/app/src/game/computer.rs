//! The computer's seats and hints in a game on one phone. Its moves are ordinary clicks in the log.

use std::time::Duration;

use uttt_api::{Code, Event, Problem};
use uttt_engine::{Level, Limits};
use uttt_protocol::{Act, Ending, Log, Table};
use uttt_rules::TileId;

use crate::{
    driver::{Answer, Io, JobId, Question, job},
    saved::{Facts, Metadata},
};

/// With a clock, a move gets this share of the time that is left.
const MOVES_TO_GO: u32 = 25;
const HINT_TIME: Duration = Duration::from_millis(600);

pub(super) fn level_in_turn(table: &Table, metadata: &Metadata) -> Option<Level> {
    metadata.options.computer(table.state().turn()).and_then(Level::new)
}

/// Whether the game has an ending that the players chose, or that a record states. Undo takes back only that.
pub(super) fn can_reopen(log: &Log, metadata: &Metadata) -> bool {
    let has_result = log.table().ending().is_some() || metadata.stated_winner(log.seq()).is_some();
    has_result && !metadata.flags.abandoned && log.table().check(0, Act::Reopen).is_ok()
}

/// Whether a person has a click or an ending to take back.
pub(super) fn can_undo(log: &Log, metadata: &Metadata) -> bool {
    let table = log.table();
    let mut people =
        (0..table.state().settings().players()).filter(|&seat| metadata.options.computer(seat).is_none());
    let is_out_of_time = matches!(table.ending(), Some(Ending::OutOfTime { .. }));
    table.is_local()
        && !metadata.options.no_help
        && !is_out_of_time
        && (can_reopen(log, metadata) || people.any(|seat| table.last_click_of(seat).is_some()))
}

pub(crate) fn check_hint_is_due(game: &Facts<'_>) -> Result<(), Problem> {
    if !game.phase.is_unfinished() {
        return Err(Code::GameOver.into());
    }
    if level_in_turn(game.table(), game.metadata).is_some() {
        return Err(Code::NotYourTurn.into());
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Computer {
    /// The length of the log that all the rest is about.
    seq: u32,
    job: Option<JobId>,
    wants_hint: bool,
    /// It stays until it is in the log, so a move that could not be saved is tried again.
    chosen: Option<TileId>,
    not_before: Duration,
    is_watched: bool,
}

impl Computer {
    /// Thinks about whatever is due, and only while someone is looking.
    pub fn update(
        &mut self,
        game: &Facts<'_>,
        is_watched: bool,
        pace: Duration,
        left: Option<Duration>,
        io: &mut Io,
    ) {
        if self.seq != game.log.seq() {
            io.stop_thinking(self.job);
            *self = Self { seq: game.log.seq(), ..Self::default() };
        }
        self.is_watched = is_watched && game.phase.is_unfinished();
        if !self.is_watched {
            io.stop_thinking(self.job.take());
            return;
        }
        if self.job.is_some() || self.chosen.is_some() {
            return;
        }
        let state = game.table().state();
        if let Some(level) = level_in_turn(game.table(), game.metadata) {
            let within = left.map(|left| left / MOVES_TO_GO);
            self.not_before = io.now.uptime + within.map_or(pace, |within| within.min(pace));
            self.job = Some(io.think(Question::Move { state: state.clone(), level, within }));
        } else if self.wants_hint {
            self.job =
                Some(io.think(Question::Analyse { state: state.clone(), limits: Limits::time(HINT_TIME) }));
        }
    }

    pub fn ask_for_hint(&mut self) {
        self.wants_hint = true;
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, game: &Facts<'_>, io: &mut Io) {
        if self.job.take_if(|awaited| *awaited == job).is_none() {
            return;
        }
        match answer {
            Answer::Move(tile) => self.chosen = *tile,
            Answer::Analysis(analysis) => {
                self.wants_hint = false;
                io.emit(Event::Hint {
                    game: game.log.id().to_string(),
                    moves: game.table().state().moves(),
                    verdict: job::verdict(analysis),
                });
            }
            _ => {}
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        (self.is_watched && self.chosen.is_some()).then_some(self.not_before)
    }

    /// The click to make now. If it does not reach the log, it is due again after `retry`.
    pub fn due_click(&mut self, now: Duration, retry: Duration) -> Option<TileId> {
        if now < self.deadline()? {
            return None;
        }
        self.not_before = now + retry;
        self.chosen
    }
}
