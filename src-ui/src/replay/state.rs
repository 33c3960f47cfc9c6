//! The saved game that is being stepped through, and the coach's review of it.

use std::rc::Rc;

use uttt_api::{COACH_EDITION, ClockView, Coaching, GameId, GameSummary, Request};
use uttt_rules::{TileId, initialize_game_manager};

use crate::{
    analysis::Variations,
    client::{Page, Store, navigator, requests, singleton},
};

#[derive(PartialEq, Eq)]
pub struct Replay {
    pub game: GameSummary,
    pub clicks: Vec<TileId>,
    pub clocks: Option<ClockView>,
    /// Those that were kept with it when it was opened.
    pub variations: Vec<Vec<TileId>>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Review {
    #[default]
    NotMade,
    /// The chances in the last positions of the game, as far back as the engine has got.
    Running(Vec<Vec<u16>>),
    Made(Rc<Coaching>),
}

#[derive(Default)]
pub struct ReplayState {
    pub shown: Store<Option<Rc<Replay>>>,
    pub variations: Store<Variations>,
    pub review: Store<Review>,
}

pub fn replays() -> &'static ReplayState {
    singleton()
}

impl ReplayState {
    /// Opens the replay of `game`, and has the coach go through it.
    pub fn start_review(&'static self, game: GameId) {
        if *self.review.get() != Review::NotMade {
            return;
        }
        self.review.set(Review::Running(Vec::new()));
        if !self.is_shown(&game) {
            requests().send(Request::Replay { game: game.clone() });
        }
        let request = Request::Coach { game: Some(game), only_kept: false };
        requests().send_or_else(request, || self.review.set(Review::NotMade));
    }

    pub fn stop_review(&self) {
        self.review.set(Review::NotMade);
        requests().send(Request::Coach { game: None, only_kept: false });
    }

    pub fn close(&self) {
        self.stop_review();
        self.shown.set(None);
    }

    pub fn on_replay(&self, replay: Replay) {
        let game = &replay.game;
        if !matches!(*self.review.get(), Review::Running(_)) {
            self.review.set(Review::NotMade);
            requests().send(Request::Coach { game: Some(game.id.clone()), only_kept: true });
        }
        let start = initialize_game_manager(game.state.settings());
        let mut variations = Variations::new(start, replay.clicks.clone()).with_tried(&replay.variations);
        let address = navigator().address();
        if address.page == Page::Replay
            && address.part(0) == game.id
            && let Ok(at) = address.part(1).parse()
        {
            variations.go(at);
        }
        let detail = format!("{}/{}", game.id, variations.at());
        self.variations.set(variations);
        self.shown.set(Some(Rc::new(replay)));
        navigator().open_at(Page::Replay, &detail);
    }

    pub fn on_reviewed(&self, game: &str, moves: u32, chances: Vec<u16>) {
        let Some(last) = self.shown.get().as_ref().map(|replay| replay.clicks.len()) else { return };
        self.review.update(|review| match review {
            // Those of a review that was stopped may still be on their way.
            Review::Running(known) if self.is_shown(game) && moves as usize + known.len() == last => {
                known.insert(0, chances)
            }
            _ => {}
        });
    }

    pub fn on_coached(&self, game: &str, coaching: Coaching) {
        if !self.is_shown(game) {
            return;
        }
        if coaching.edition < COACH_EDITION {
            // It stays on screen until today's coach has made a better one, or for good if that is refused.
            requests().ask(Request::Coach { game: Some(game.to_owned()), only_kept: false }, drop);
        }
        self.review.set(Review::Made(Rc::new(coaching)));
    }

    pub fn is_shown(&self, id: &str) -> bool {
        self.shown.get().as_ref().is_some_and(|replay| replay.game.id == id)
    }
}
