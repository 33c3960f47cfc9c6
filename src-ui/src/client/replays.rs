//! The saved game that is being stepped through, and the engine's review of it.

use std::{collections::BTreeMap, rc::Rc};

use uttt_api::{ClockView, GameId, GameSummary, Request, Verdict};
use uttt_rules::TileId;

use crate::{app::App, notices::Notices, store::Store};

#[derive(PartialEq, Eq)]
pub struct Replay {
    pub game: GameSummary,
    pub clicks: Vec<TileId>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Review {
    pub is_running: bool,
    /// By the number of clicks made.
    pub verdicts: BTreeMap<u32, Verdict>,
    /// `Some` once the review is complete.
    pub turning_points: Option<Vec<u32>>,
}

pub struct Replays {
    pub shown: Store<Option<Rc<Replay>>>,
    pub review: Store<Review>,
    pub clocks: Store<Option<ClockView>>,
    app: Rc<App>,
    notices: Rc<Notices>,
}

impl Replays {
    pub fn new(app: Rc<App>, notices: Rc<Notices>) -> Self {
        Self { shown: Store::default(), review: Store::default(), clocks: Store::default(), app, notices }
    }

    /// Opens the replay of `game`, and has the engine go through it.
    pub fn start_review(self: &Rc<Self>, game: GameId) {
        if self.review.get().is_running {
            return;
        }
        self.review.set(Review { is_running: true, ..Review::default() });
        if !self.is_shown(&game) {
            self.app.request(Request::Replay { game: game.clone() });
        }
        let replays = self.clone();
        self.app.ask(Request::Review { game: Some(game) }, move |problem| {
            if let Some(problem) = problem {
                replays.review.update(|review| review.is_running = false);
                replays.notices.report(&problem);
            }
        });
    }

    pub fn stop_review(&self) {
        self.review.update(|review| review.is_running = false);
        self.app.request(Request::Review { game: None });
    }

    pub fn close(&self) {
        self.stop_review();
        self.review.set(Review::default());
        self.shown.set(None);
    }

    pub fn on_replay(&self, game: GameSummary, clicks: Vec<TileId>) {
        self.clocks.set(None);
        self.shown.set(Some(Rc::new(Replay { game, clicks })));
    }

    pub fn on_clocks(&self, game: &str, clocks: &ClockView) {
        if self.is_shown(game) {
            self.clocks.set(Some(clocks.clone()));
        }
    }

    pub fn on_reviewed(&self, game: &str, moves: u32, verdict: Verdict) {
        if self.is_shown(game) {
            self.review.update(|review| review.verdicts.insert(moves, verdict));
        }
    }

    pub fn on_turning_points(&self, game: &str, moves: Vec<u32>) {
        if self.is_shown(game) {
            self.review.update(|review| {
                review.is_running = false;
                review.turning_points = Some(moves);
            });
        }
    }

    fn is_shown(&self, id: &str) -> bool {
        self.shown.get().as_ref().is_some_and(|replay| replay.game.id == id)
    }
}
