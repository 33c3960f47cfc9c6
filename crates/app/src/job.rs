//! The engine's work, which a driver does away from the core.

use std::{sync::atomic::AtomicBool, time::Duration};

use serde::{Deserialize, Serialize};
use uttt_engine::{Analysis, Engine, Level, Limits};
use uttt_rules::{GameState, Settings, TileId};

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
        time: Duration,
    },
    FairStart {
        settings: Settings,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    Move(Option<TileId>),
    Analysis(Analysis),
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
            Self::Analyse { state, time } => Answer::Analysis(engine.analyse(state, *time, stop)),
            Self::FairStart { settings } => Answer::Opening(engine.fair_start(*settings).unwrap_or_default()),
        }
    }
}
