//! The engine going through a saved game: a glance at each position, and then a close look at the
//! clicks that seem to have lost something.

use std::{cmp::Reverse, time::Duration};

use uttt_api::{COACH_EDITION, Coaching, Code, Event};
use uttt_coach::{CLOSE_LOOK, Cost, Finding, WORTH_EXAMINING};
use uttt_engine::{Analysis, Limits, tuned::Variant};
use uttt_protocol::Digest;
use uttt_rules::{GameState, TileId, initialize_game_manager};

use crate::{
    device::Device,
    driver::{Answer, Io, JobId, Question, job, json},
    games::Games,
    saved::{Facts, KeptReview},
};

// These are efforts, which a slow device takes longer over.
const GLANCE: Duration = Duration::from_millis(20);
/// A very long game gets less for each position.
const ALL_GLANCES: Duration = Duration::from_secs(6);
/// Playouts take all the time that they are given, so they share this.
const ALL_SAMPLED_LOOKS: Duration = Duration::from_millis(1200);
const MOST_CLOSE_LOOKS: usize = 40;

/// Tells one run of clicks from another, as after an undo.
pub(crate) fn fingerprint(clicks: &[TileId]) -> Digest {
    Digest::of(&[&json(&clicks)])
}

/// The review that is kept of the game as it now stands.
pub(crate) fn kept<'a>(game: &Facts<'a>) -> Option<&'a Coaching> {
    let review = game.metadata.help.review.as_ref()?;
    let clicks: Vec<TileId> = game.table().clicks().collect();
    (review.of == fingerprint(&clicks)).then_some(&review.coaching)
}

pub(crate) fn is_current(coaching: &Coaching) -> bool {
    coaching.edition >= COACH_EDITION
}

pub(crate) struct Review {
    game: Digest,
    clicks: Vec<TileId>,
    /// The index of the first click that a player chose.
    first_chosen: usize,
    /// Whether the front end is told of each position.
    tells_progress: bool,
    /// Before each click, and after the last.
    states: Vec<GameState>,
    /// They are made from the end, so that what is proven late in the game helps with the positions before.
    analyses: Vec<Analysis>,
    /// The clicks to look at closely, by index, the last first.
    suspects: Vec<usize>,
    /// In the same order.
    findings: Vec<Finding>,
    job: Option<JobId>,
}

impl Review {
    pub fn of(game: &Facts<'_>) -> Self {
        let clicks: Vec<TileId> = game.table().clicks().collect();
        let mut state = initialize_game_manager(game.settings());
        let mut states = vec![state.clone()];
        states.extend(clicks.iter().filter_map(|&tile| state.click(tile).ok().map(|_| state.clone())));
        Self {
            game: game.log.id(),
            clicks,
            first_chosen: game.random_clicks(),
            tells_progress: true,
            states,
            analyses: Vec::new(),
            suspects: Vec::new(),
            findings: Vec::new(),
            job: None,
        }
    }

    /// One that nobody is watching.
    pub fn in_background(game: &Facts<'_>) -> Self {
        Self { tells_progress: false, ..Self::of(game) }
    }

    fn next_state(&self) -> Option<&GameState> {
        self.states.iter().rev().nth(self.analyses.len())
    }

    /// Starts on the next position, unless it is at one.
    pub fn advance(&mut self, io: &mut Io) {
        if self.job.is_some() {
            return;
        }
        if let Some(state) = self.next_state() {
            let limits = Limits::effort(GLANCE.min(ALL_GLANCES / self.states.len() as u32), state.settings());
            self.job = Some(io.think(Question::Analyse { state: state.clone(), limits }));
        } else if let Some(&index) = self.suspects.get(self.findings.len()) {
            let (state, played) = (self.states[index].clone(), self.clicks[index]);
            let effort = match Variant::of(state.settings()) {
                Some(_) => CLOSE_LOOK,
                None => CLOSE_LOOK.min(ALL_SAMPLED_LOOKS / self.suspects.len() as u32),
            };
            let limits = Limits::effort(effort, state.settings());
            self.job = Some(io.think(Question::Examine { state, played, limits }));
        }
    }

    pub fn stop(self, io: &mut Io) {
        io.stop_thinking(self.job);
    }

    /// Returns whether the review is complete.
    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) -> bool {
        if self.job.take_if(|awaited| *awaited == job).is_none() {
            return false;
        }
        match (answer, self.next_state()) {
            (Answer::Analysis(analysis), Some(state)) => {
                if self.tells_progress {
                    let (game, verdict) = (self.game.to_string(), job::verdict(analysis));
                    io.emit(Event::Reviewed { game, moves: state.moves(), verdict });
                }
                self.analyses.insert(0, analysis.clone());
                if self.next_state().is_none() {
                    self.suspects = self.worst_at_a_glance();
                }
            }
            (Answer::Finding(finding), _) => self.findings.push(finding.clone()),
            _ => {}
        }
        self.next_state().is_none() && self.findings.len() == self.suspects.len()
    }

    /// Tells what a complete review has found, and saves it with the game.
    pub fn finish(self, games: &mut Games, device: &Device, io: &mut Io) -> Coaching {
        let game = self.game.to_string();
        let coaching = self.coaching();
        let review = KeptReview { of: fingerprint(&self.clicks), coaching: coaching.clone() };
        if let Err(problem) =
            games.annotate(self.game, |metadata| metadata.help.review = Some(review), device, io)
            && problem.code != Code::NoSuchGame
        {
            io.problem(problem);
        }
        io.emit(Event::Coached { game, coaching: coaching.clone() });
        coaching
    }

    fn cost_at_a_glance(&self, index: usize) -> Cost {
        let seat = usize::from(self.states[index].turn());
        let [before, after] = [index, index + 1].map(|at| self.analyses[at].chances[seat]);
        let played = self.clicks[index];
        let loss = match self.analyses[index].best {
            Some(best) if best != played => {
                (before - after).max(uttt_coach::least_loss(&self.states[index], played, best))
            }
            _ => 0.0,
        };
        Cost { before, loss }
    }

    fn worst_at_a_glance(&self) -> Vec<usize> {
        let losses: Vec<f32> =
            (0..self.clicks.len()).map(|index| self.cost_at_a_glance(index).loss).collect();
        let mut worst: Vec<usize> =
            (self.first_chosen..losses.len()).filter(|&index| losses[index] >= WORTH_EXAMINING).collect();
        worst.sort_by(|&one, &other| losses[other].total_cmp(&losses[one]));
        worst.truncate(MOST_CLOSE_LOOKS);
        worst.sort_by_key(|&index| Reverse(index));
        worst
    }

    fn coaching(&self) -> Coaching {
        let cost = |index: usize| match self.suspects.iter().position(|&suspect| suspect == index) {
            Some(place) => Cost { loss: self.findings[place].loss, ..self.cost_at_a_glance(index) },
            None => self.cost_at_a_glance(index),
        };
        let accuracy = |seat: u8| {
            let has_choice = |&index: &usize| {
                self.states[index].turn() == seat && self.states[index].legal_clicks().len() > 1
            };
            uttt_coach::accuracy((self.first_chosen..self.clicks.len()).filter(has_choice).map(cost))
        };
        Coaching {
            chances: self.analyses.iter().map(|analysis| job::verdict(analysis).chances).collect(),
            accuracy: (0..self.states[0].settings().players()).map(accuracy).collect(),
            mistakes: self.findings.iter().rev().filter_map(|finding| finding.mistake.clone()).collect(),
            edition: COACH_EDITION,
        }
    }
}
