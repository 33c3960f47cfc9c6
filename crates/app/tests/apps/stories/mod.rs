//! A few phones, for a test that is told step by step.

use uttt_api::{Action, Code, GameId, GameView, ListFilter, Progress, Request, Shelf};
use uttt_rules::Settings;

use crate::world::World;

pub const ANN: usize = 0;
pub const BO: usize = 1;
pub const CY: usize = 2;

/// A world with no faults but those that the test brings about.
pub struct Story(pub World);

pub fn settings(json: &str) -> Settings {
    serde_json::from_str(json).unwrap()
}

pub fn named(name: &str) -> Request {
    Request::Prefer { changes: [("name".to_owned(), name.into())].into_iter().collect() }
}

impl Story {
    pub fn new() -> Self {
        let mut story = Self(World::new(3, fastrand::Rng::with_seed(0), None));
        (0..3).for_each(|who| story.launch(who));
        story
    }

    /// Ann hosts, and Bo has sat.
    pub fn with_match() -> (Self, GameId) {
        let mut story = Self::new();
        let game = story.seat_bo("{}");
        (story, game)
    }

    pub fn seat_bo(&mut self, json: &str) -> GameId {
        self.does(ANN, Request::host(settings(json)));
        self.join(BO, false);
        self.game(ANN).id.clone()
    }

    pub fn launch(&mut self, who: usize) {
        self.0.launch(who).unwrap();
        self.wait(0);
    }

    pub fn wait(&mut self, seconds: u32) {
        self.0.run_for(seconds).unwrap();
    }

    /// Gives the problems since the last call.
    pub fn ask(&mut self, who: usize, request: Request) -> Vec<Code> {
        self.0.ask(who, request).unwrap();
        self.wait(0);
        std::mem::take(&mut self.0.phones[who].page.problems)
    }

    #[track_caller]
    pub fn does(&mut self, who: usize, request: Request) {
        assert_eq!(self.ask(who, request), []);
    }

    #[track_caller]
    pub fn acts(&mut self, who: usize, action: Action) {
        self.does(who, Request::Dispatch { game: Some(self.game(who).id.clone()), action });
    }

    #[track_caller]
    pub fn clicks(&mut self, who: usize, tiles: &str) {
        for tile in tiles.split(' ') {
            self.acts(who, Action::Click { tile_id: tile.parse().unwrap() });
        }
    }

    /// By the latest invite.
    pub fn join(&mut self, who: usize, watch: bool) {
        self.does(who, Request::inspect(self.0.referee.invites.last().unwrap()));
        while self.0.phones[who].page.lobbies.is_empty() {
            self.wait(1);
        }
        self.does(who, Request::Join { game: self.0.phones[who].page.lobbies[0].game.clone(), watch });
    }

    pub fn open(&mut self, who: usize, game: &str) {
        self.does(who, Request::Open { game: game.into() });
    }

    pub fn game(&self, who: usize) -> &GameView {
        self.0.phones[who].page.game.as_ref().expect("a game is open")
    }

    pub fn stopped_by(&self, who: usize) -> Option<Code> {
        self.game(who).table.stopped_by().map(|problem| problem.code)
    }

    pub fn inbox(&self, who: usize) -> Vec<Progress> {
        self.0.phones[who].page.inbox.iter().flatten().map(|card| card.progress.clone()).collect()
    }

    pub fn listed(&mut self, who: usize, narrow: impl FnOnce(&mut ListFilter)) -> Vec<Progress> {
        let mut filter = ListFilter::default();
        narrow(&mut filter);
        self.does(who, Request::ShowList { filter });
        self.list(who)
    }

    pub fn shelf(&mut self, who: usize, shelf: Shelf) -> Vec<Progress> {
        self.listed(who, |filter| filter.shelf = shelf)
    }

    pub fn list(&self, who: usize) -> Vec<Progress> {
        let page = &self.0.phones[who].page;
        page.list.as_ref().unwrap().games.iter().map(|id| page.cards[id].progress.clone()).collect()
    }

    pub fn continues(&mut self, who: usize) -> Option<GameId> {
        self.does(who, Request::Home);
        self.0.phones[who].page.to_continue.as_ref().map(|game| game.id.clone())
    }

    pub fn fill_disk(&mut self, who: usize, is_full: bool) {
        self.0.phones[who].disk.0.borrow_mut().is_full = is_full;
    }

    pub fn games_saved(&self, who: usize) -> usize {
        self.0.phones[who].disk.0.borrow().rows.len()
    }
}
