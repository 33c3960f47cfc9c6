//! The engine going through a saved game, a position at a time.

use std::time::Duration;

use uttt_api::{Event, GameId};
use uttt_engine::Analysis;
use uttt_rules::{GameState, TileId, initialize_game_manager};

use crate::{
    convert,
    facts::Facts,
    io::Io,
    job::{Answer, JobId, Question},
};

const TIME_PER_POSITION: Duration = Duration::from_millis(120);
/// A very long game gets less for each position.
const TIME_PER_GAME: Duration = Duration::from_secs(30);

pub(crate) struct Review {
    game: GameId,
    clicks: Vec<TileId>,
    /// Before each click, and after the last.
    states: Vec<GameState>,
    /// From the end, so that what is proven late in the game helps with the positions before.
    analyses: Vec<Analysis>,
    job: Option<JobId>,
}

impl Review {
    pub fn of(game: &Facts<'_>) -> Self {
        let log = game.log;
        let clicks: Vec<TileId> = log.table().clicks().collect();
        let mut state = initialize_game_manager(game.settings());
        let mut states = vec![state.clone()];
        states.extend(clicks.iter().filter_map(|&tile| state.click(tile).ok().map(|_| state.clone())));
        Self { game: log.id().to_string(), clicks, states, analyses: Vec::new(), job: None }
    }

    fn next_state(&self) -> Option<&GameState> {
        self.states.iter().rev().nth(self.analyses.len())
    }

    /// Starts on the next position, unless it is at one.
    pub fn go_on(&mut self, io: &mut Io) {
        if let (Some(state), None) = (self.next_state(), self.job) {
            let time = TIME_PER_POSITION.min(TIME_PER_GAME / self.states.len() as u32);
            self.job = Some(io.think(Question::Analyse { state: state.clone(), time }));
        }
    }

    pub fn stop(self, io: &mut Io) {
        io.stop_thinking(self.job);
    }

    /// Returns whether the review is complete.
    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) -> bool {
        let (Answer::Analysis(analysis), Some(state)) = (answer, self.next_state()) else { return false };
        if self.job != Some(job) {
            return false;
        }
        let (game, verdict) = (self.game.clone(), convert::verdict(analysis));
        io.emit(Event::Reviewed { game, moves: state.moves(), verdict });
        self.job = None;
        self.analyses.push(analysis.clone());
        if self.next_state().is_some() {
            return false;
        }
        self.analyses.reverse();
        let points = uttt_engine::turning_points(&self.states, &self.clicks, &self.analyses);
        let moves = points.into_iter().map(|index| index as u32).collect();
        io.emit(Event::TurningPoints { game: self.game.clone(), moves });
        true
    }
}
