//! Scripted tests. A `Story` is three phones with no faults but those that the test brings about.

mod backup_files;
mod backups;
mod broken_apps;
mod by_post;
mod carrying_on;
mod challenges;
mod claims;
mod clocks;
mod copies;
mod days;
mod equal_guests;
mod full_disk;
mod latecomers;
mod learning;
mod library;
mod mailbox_faults;
mod many_matches;
mod matches;
mod messages;
mod messages_by_post;
mod one_phone;
mod options;
mod privacy;
mod records;
mod statuses;
mod stopping;
mod watching;

use std::sync::atomic::AtomicBool;

use serde_json::json;
use uttt_api::{Action, Code, GameId, GameOptions, GameView, Level, ListFilter, Progress, Request, Shelf};
use uttt_engine::Engine;
use uttt_rules::{Owner, Settings};

use crate::{
    fakes::front_end::FrontEnd,
    world::{World, prefer},
};

const ANN: usize = 0;
const BO: usize = 1;
const CY: usize = 2;

struct Story {
    world: World,
}

fn settings(json: &str) -> Settings {
    serde_json::from_str(json).unwrap()
}

fn named(name: &str) -> Request {
    prefer(json!({ "name": name }))
}

fn local(options: GameOptions) -> Request {
    Request::NewLocal { options, names: Vec::new(), replaces_blank: false }
}

fn host(options: GameOptions) -> Request {
    Request::Host { options, seat: 0, online: false, opponent: None }
}

fn against_computer(level: Level, settings: Settings) -> GameOptions {
    GameOptions { computers: vec![None, Some(level)], ..settings.into() }
}

impl Story {
    fn new() -> Self {
        let mut story = Self { world: World::new(3, fastrand::Rng::with_seed(0), None) };
        (0..3).for_each(|who| story.launch(who));
        story
    }

    /// Ann hosts, and Bo has sat.
    fn with_match() -> (Self, GameId) {
        let mut story = Self::new();
        let game = story.seat_bo("{}");
        (story, game)
    }

    /// Ann hosts, and Bo has asked to join. His first message has yet to be delivered.
    fn with_join_under_way() -> Self {
        let mut story = Self::new();
        story.does(ANN, Request::host(Settings::default()));
        story.does(BO, Request::inspect(&story.world.referee.invites[0]));
        let game = story.game(ANN).id.clone();
        story.world.ask(BO, Request::Join { game, watch: false }).unwrap();
        story
    }

    fn seat_bo(&mut self, json: &str) -> GameId {
        self.does(ANN, Request::host(settings(json)));
        self.join(BO, false);
        self.game(ANN).id.clone()
    }

    fn launch(&mut self, who: usize) {
        self.world.launch(who).unwrap();
        self.wait(0);
    }

    fn wait(&mut self, seconds: u32) {
        self.world.run_for(seconds).unwrap();
    }

    /// Gives the problems since the last call.
    fn ask(&mut self, who: usize, request: Request) -> Vec<Code> {
        self.world.ask(who, request).unwrap();
        self.wait(0);
        std::mem::take(&mut self.world.phones[who].front_end.problems)
    }

    #[track_caller]
    fn does(&mut self, who: usize, request: Request) {
        assert_eq!(self.ask(who, request), []);
    }

    #[track_caller]
    fn acts(&mut self, who: usize, action: Action) {
        assert_eq!(self.tries(who, action), []);
    }

    /// Gives the problems, as `ask` does.
    fn tries(&mut self, who: usize, action: Action) -> Vec<Code> {
        self.ask(who, Request::Dispatch { game: Some(self.game(who).id.clone()), action })
    }

    #[track_caller]
    fn clicks(&mut self, who: usize, tiles: &str) {
        for tile in tiles.split(' ') {
            self.acts(who, Action::Click { tile_id: tile.parse().unwrap() });
        }
    }

    #[track_caller]
    fn clicks_in(&mut self, who: usize, game: &str, tiles: &str) {
        self.open(who, game);
        self.clicks(who, tiles);
    }

    /// By the latest invite.
    fn join(&mut self, who: usize, watch: bool) {
        self.does(who, Request::inspect(self.world.referee.invites.last().unwrap()));
        while self.front_end(who).lobbies.is_empty() {
            self.wait(1);
        }
        self.does(who, Request::Join { game: self.front_end(who).lobbies[0].game.clone(), watch });
    }

    fn open(&mut self, who: usize, game: &str) {
        self.does(who, Request::Open { game: game.into() });
    }

    fn front_end(&self, who: usize) -> &FrontEnd {
        &self.world.phones[who].front_end
    }

    fn game(&self, who: usize) -> &GameView {
        self.front_end(who).game.as_ref().expect("a game is open")
    }

    fn stopped_by(&self, who: usize) -> Option<Code> {
        self.game(who).table.stopped_by().map(|problem| problem.code)
    }

    fn inbox(&self, who: usize) -> Vec<Progress> {
        self.front_end(who).inbox.iter().flatten().map(|card| card.status.progress.clone()).collect()
    }

    fn listed(&mut self, who: usize, narrow: impl FnOnce(&mut ListFilter)) -> Vec<Progress> {
        let mut filter = ListFilter::default();
        narrow(&mut filter);
        self.does(who, Request::ShowList { filter });
        self.list(who)
    }

    fn shelf(&mut self, who: usize, shelf: Shelf) -> Vec<Progress> {
        self.listed(who, |filter| filter.shelf = shelf)
    }

    fn show_results(&mut self, who: usize) {
        self.does(
            who,
            Request::ShowList { filter: ListFilter { shelf: Shelf::Results, ..ListFilter::default() } },
        );
    }

    fn list(&self, who: usize) -> Vec<Progress> {
        let front_end = self.front_end(who);
        front_end
            .list
            .as_ref()
            .unwrap()
            .games
            .iter()
            .map(|id| front_end.cards[id].status.progress.clone())
            .collect()
    }

    fn continues(&mut self, who: usize) -> Option<GameId> {
        self.does(who, Request::Home);
        self.front_end(who).to_continue.as_ref().map(|game| game.id.clone())
    }

    /// Ann wins the open game. The fake engine plays at random, whatever its level. `meanwhile` comes after its
    /// first reply.
    fn beat_computer(&mut self, meanwhile: impl FnOnce(&mut Self)) {
        let mut engine = Engine::new(1);
        let mut meanwhile = Some(meanwhile);
        let level = uttt_engine::Level::ALL[4];
        while let Some(tile_id) = engine.choose(&self.game(ANN).state, level, &AtomicBool::new(false)) {
            self.acts(ANN, Action::Click { tile_id });
            while self.game(ANN).table.outcome.is_none() && !self.game(ANN).is_my_turn() {
                self.wait(1);
            }
            if let Some(interruption) = meanwhile.take() {
                interruption(self);
            }
        }
        assert_eq!(self.game(ANN).state.winner(), Some(Owner::Player(0)));
    }

    /// An app that has an opponent then opens no socket for their challenges.
    fn ignore_challenges(&mut self, who: usize) {
        self.does(who, prefer(json!({ "ignoreChallenges": true })));
    }

    fn fill_disk(&mut self, who: usize, is_full: bool) {
        self.world.phones[who].disk.state_mut().is_full = is_full;
    }

    fn games_saved(&self, who: usize) -> usize {
        self.world.phones[who].disk.state().rows.len()
    }
}
