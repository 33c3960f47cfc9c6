//! The engine's work, which a driver does away from the core.

use std::{sync::atomic::AtomicBool, time::Duration};

use serde::{Deserialize, Serialize};
use uttt_api::{Candidate, Exercise, Judgement, Proof, Verdict};
use uttt_coach::Finding;
use uttt_engine::{Analysis, Engine, Level, Limits, Line, Wanted};
use uttt_puzzles::Choice;
use uttt_rules::{GameState, Settings, TileId};

const CANDIDATES: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(pub(crate) u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    /// With a clock, `within` is the most that it may take.
    Move {
        state: GameState,
        level: Level,
        within: Option<Duration>,
    },
    Analyse {
        state: GameState,
        limits: Limits,
    },
    Candidates {
        state: GameState,
        time: Duration,
    },
    Examine {
        state: GameState,
        played: TileId,
        limits: Limits,
    },
    /// The puzzles lie with the engine, so that a browser fetches them only when they are wanted.
    Exercise(Choice),
    Judge {
        exercise: Box<Exercise>,
        answer: Vec<TileId>,
    },
    FairStart {
        settings: Settings,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    Move(Option<TileId>),
    Analysis(Analysis),
    /// With the depth of the search.
    Candidates(u32, Vec<Candidate>),
    Finding(Finding),
    Exercise(Option<Box<Exercise>>),
    /// `None` if the answer is not legal.
    Judgement(Option<Judgement>),
    Opening(Vec<TileId>),
}

impl Question {
    /// Setting `stop` ends the search early.
    pub fn answer(&self, engine: &mut Engine, stop: &AtomicBool) -> Answer {
        match self {
            Self::Move { state, level, within } => {
                let limits = Engine::limits_of(*level, state);
                Answer::Move(match within.filter(|&time| time < limits.time) {
                    Some(time) => engine.think(state, *level, Limits { time, ..limits }, stop).analysis.best,
                    None => engine.choose(state, *level, stop),
                })
            }
            Self::Analyse { state, limits } => Answer::Analysis(engine.analyse(state, *limits, stop)),
            Self::Candidates { state, time } => {
                let ranking =
                    engine.rank_moves(state, Wanted::Best(CANDIDATES), Limits::time(*time), stop, |_| ());
                Answer::Candidates(ranking.depth, ranking.lines.iter().map(candidate).collect())
            }
            Self::Examine { state, played, limits } => {
                Answer::Finding(uttt_coach::examine(engine, state, *played, *limits, stop))
            }
            Self::Exercise(choice) => Answer::Exercise(choice.exercise().map(Box::new)),
            Self::Judge { exercise, answer } => {
                Answer::Judgement(uttt_coach::judge(engine, exercise, answer, stop))
            }
            Self::FairStart { settings } => Answer::Opening(engine.fair_start(*settings).unwrap_or_default()),
        }
    }
}

pub(crate) fn verdict(analysis: &Analysis) -> Verdict {
    Verdict {
        best: analysis.best,
        chances: analysis.chances.iter().copied().map(thousandths).collect(),
        proof: analysis.proof.map(proof),
    }
}

fn candidate(line: &Line) -> Candidate {
    Candidate { click: line.click, chance: thousandths(line.chance), proof: line.proof.map(proof) }
}

fn thousandths(chance: f32) -> u16 {
    (chance * 1000.0).round() as u16
}

fn proof(proof: uttt_engine::Proof) -> Proof {
    Proof { winner: proof.winner, moves: proof.moves }
}
