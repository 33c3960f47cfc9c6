//! A player who makes any request at all, though mostly one that the screen invites.

use fastrand::Rng;
use serde_json::json;
use uttt_api::{
    Action, GameId, GameOptions, GameView, ListFilter, OfferKind, Person, PersonId, Reaction, Request, Shelf,
    Topic,
};
use uttt_rules::{
    RuleSet, Settings, TileId, initialize_game_manager,
    settings::SettingKey::{Depth, First, Players, Rules},
};

use crate::{
    fakes::{front_end::FrontEnd, phone::Phone},
    world::prefer,
};

const RECORDS: [&str; 4] =
    ["44 40", "[Rules standard] 44 40", "[Depth 1] 0 3 1 4 2\n[X a] [Result O] 44", "44 55"];
pub const CLOCKS: [&str; 5] = ["0.1+0", "0.2+2", "0.5+0", "1+1", "3+2"];
pub const DAYS: [&str; 3] = ["1d", "3d", "7d"];

pub struct Player {
    pub rng: Rng,
    pub most_seats: usize,
    /// Whether they mostly stay with a match, and play it.
    pub is_patient: bool,
    /// Those that they choose among. With none, games have no clock.
    pub clocks: &'static [&'static str],
    /// Whether they end matches with no result, and carry them on with a new invite.
    pub stops_matches: bool,
    /// How many of four matches they host online.
    pub online_in_four: u8,
}

impl Player {
    /// `invites` are all that anyone has been shown, the latest last.
    pub fn next_request(&mut self, phone: &Phone, invites: &[String]) -> Request {
        if let Some(request) = self.invited_request(&phone.front_end) {
            return request;
        }
        let saved: Vec<GameId> = phone.disk.state().rows.keys().cloned().collect();
        let game = self.rng.choice(saved).unwrap_or_default();
        self.menu_request(&phone.front_end, game, invites)
    }

    fn one_in(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }

    fn pick<T, const N: usize>(&mut self, choices: [T; N]) -> T {
        self.rng.choice(choices).unwrap()
    }

    /// Takes up something that is on the screen.
    fn invited_request(&mut self, front_end: &FrontEnd) -> Option<Request> {
        if let Some(game) = &front_end.game {
            if game.table.messages.is_some() && self.one_in(12) {
                return Some(self.message_request(game));
            }
            if self.stops_matches
                && front_end.asked.is_empty()
                && let Some(request) = self.stopping_request(game)
            {
                return Some(request);
            }
            if front_end.clocks().is_some_and(|clocks| clocks.can_claim) && self.one_in(2) {
                return Some(dispatch(game, Action::Claim));
            }
            if self.is_patient && is_quiet_match(game) && !self.one_in(8) {
                return Some(match self.rng.choice(game.state.legal_clicks()) {
                    Some(tile_id) if game.is_my_turn() => dispatch(game, Action::Click { tile_id }),
                    _ => Request::Ping,
                });
            }
        }
        if front_end.is_paused && self.one_in(4) {
            return Some(Request::Resume);
        }
        if front_end.previews_import {
            match self.rng.u8(..8) {
                0..=3 => return Some(Request::SaveRecords),
                4 => return Some(Request::ChooseNotation { notation: "digit-pairs".into() }),
                _ => {}
            }
        }
        if let Some(lobby) = front_end.people.iter().find_map(|person| person.challenge.as_ref())
            && self.one_in(2)
        {
            return Some(Request::AnswerChallenge { game: lobby.game.clone(), accept: !self.one_in(4) });
        }
        if let Some(lobby) = self.rng.choice(&front_end.lobbies)
            && !self.one_in(4)
        {
            let watch = self.one_in(5) || lobby.free_seats == 0 && self.one_in(2);
            return Some(Request::Join { game: lobby.game.clone(), watch });
        }
        if self.one_in(5) {
            return None;
        }
        self.game_request(front_end.game.as_ref()?, front_end.asked.is_empty())
    }

    fn stopping_request(&mut self, game: &GameView) -> Option<Request> {
        let stopping = game.table.stopping?;
        match self.rng.u8(..40) {
            0 => Some(Request::CarryOn { seat: self.rng.bool().then(|| self.rng.u8(..4)) }),
            1 => Some(Request::EndWithNoResult),
            2..30 if stopping.can_end => Some(Request::EndWithNoResult),
            _ => None,
        }
    }

    /// Abandon names no game, so it is asked for only while it is certain which one is open.
    fn game_request(&mut self, game: &GameView, is_certainly_open: bool) -> Option<Request> {
        let table = &game.table;
        if let Some(asking) = table.network.as_ref().and_then(|network| network.join_requests.first()) {
            return Some(Request::Admit { peer: asking.peer.clone(), accept: !self.one_in(4) });
        }
        if table.next_level.is_some() && self.one_in(2) {
            return Some(Request::NextLevel);
        }
        let is_local = table.network.is_none();
        let action = match self.rng.u8(..40) {
            0..=1 if is_certainly_open => return Some(Request::Abandon),
            2 => return Some(Request::Close),
            3..=12 if table.stopped_by().is_some() => return Some(Request::HostAgain),
            _ if table.stopped_by().is_some() => return None,
            3..=8 if table.can_redo && is_local => Action::Redo,
            3..=10 if is_local => return Some(self.local_request(game)),
            11..=14 if is_local => self.pick([Action::Undo, Action::Redo]),
            _ if !table.has_started() => return Some(Request::Ping),
            _ if table.offer.is_some() => self.pick([Action::Accept, Action::Accept, Action::Decline]),
            3..=20 if table.outcome.is_some() => Action::Offer { kind: OfferKind::Rematch },
            3 => Action::Resign,
            4..=7 => Action::Offer { kind: self.pick([OfferKind::Draw, OfferKind::TakeBack]) },
            21 => self.rare_action(),
            _ => Action::Click { tile_id: self.rng.choice(game.state.legal_clicks())? },
        };
        Some(dispatch(game, action))
    }

    fn message_request(&mut self, game: &GameView) -> Request {
        let readers = game.table.messages.iter().flat_map(|messages| &messages.readers);
        match (self.rng.u8(..12), readers.last()) {
            (0, Some(reader)) => Request::Mute { person: reader.person.clone(), muted: !reader.muted },
            (1, _) => Request::Messages { latest: self.pick([None, Some(3)]) },
            (2, _) => Request::React { reaction: Reaction::Oops },
            _ => {
                let padding = "🎲".repeat(self.pick([0, 0, 0, 30, 272, 273]));
                Request::Say {
                    game: Some(game.id.clone()),
                    text: format!("{:08x}{padding}", self.rng.u32(..)),
                }
            }
        }
    }

    fn local_request(&mut self, game: &GameView) -> Request {
        match self.rng.u8(..6) {
            0 => Request::Hint,
            1 => Request::Restart,
            2 => Request::PlayAgain,
            3 => Request::MoveToNetwork { seat: self.seat(game.state.settings()), online: self.is_online() },
            4 => Request::PauseClock { paused: self.rng.bool() },
            _ => dispatch(game, self.rare_action()),
        }
    }

    /// Most games must refuse most of these.
    fn rare_action(&mut self) -> Action {
        let seat = self.rng.u8(..5);
        self.pick([
            Action::AgreeDraw,
            Action::ResignFor { seat },
            Action::Claim,
            Action::Flag,
            Action::Dispute,
        ])
    }

    /// `game` is any saved game.
    fn menu_request(&mut self, front_end: &FrontEnd, game: GameId, invites: &[String]) -> Request {
        match self.rng.u8(..24) {
            0..=1 => self.host(None),
            2..=5 => {
                let age = usize::from(self.one_in(4));
                let text = invites.iter().rev().nth(age).cloned().unwrap_or_default();
                Request::Inspect { text, lan_only: self.online_in_four == 0 }
            }
            6..=7 => Request::Browse { on: !self.one_in(4) },
            8 => Request::Continue { or_latest: self.rng.bool() },
            9..=10 => {
                let card = self.rng.choice(front_end.inbox.as_deref().unwrap_or_default());
                Request::Open { game: card.map_or(game, |card| card.id.clone()) }
            }
            11..=12 => Request::Delete { game },
            13 => Request::NewLocal {
                options: self.options(self.most_seats),
                names: vec!["Ann".into()],
                replaces_blank: true,
            },
            14 => Request::ShowList { filter: self.filter() },
            15 if self.rng.bool() => Request::Pause,
            16..=17 if !front_end.people.is_empty() => {
                let person = self.rng.choice(&front_end.people).unwrap();
                self.people_request(person)
            }
            18..=19 => self.learning_request(front_end, game),
            20..=21 => self.library_request(front_end, game),
            _ => self.rare_request(game),
        }
    }

    fn people_request(&mut self, person: &Person) -> Request {
        let id = person.id.clone();
        match self.rng.u8(..8) {
            _ if person.blocked => Request::Block { person: id, blocked: false },
            0 => Request::Block { person: id, blocked: true },
            1 => Request::Forget { person: id },
            _ => self.host(Some(id)),
        }
    }

    fn learning_request(&mut self, front_end: &FrontEnd, game: GameId) -> Request {
        match self.rng.u8(..11) {
            0..=1 => Request::Coach {
                game: Some(front_end.replay.clone().unwrap_or(game)),
                only_kept: self.one_in(4),
            },
            2 => Request::Coach { game: None, only_kept: false },
            3 => {
                let position = initialize_game_manager(self.settings(4));
                Request::Analyse {
                    position: self.rng.bool().then_some(position),
                    game: self.rng.bool().then_some(game),
                }
            }
            4 => Request::WatchLearning { utc_offset_minutes: self.rng.i16(-1500..1500) },
            5..=6 => {
                let rules = self.pick(RuleSet::ALL);
                let lesson = Topic::Lesson { rules, number: self.rng.u8(..5) };
                let mistake = Topic::Mistake { game, moves: self.rng.u32(..4) };
                Request::Practise {
                    topic: self.pick([Topic::Daily, Topic::Run { rules }, lesson, mistake, Topic::Due]),
                }
            }
            7 => Request::FindWeakness { stop: self.one_in(4) },
            8 => Request::Judge { answer: vec![TileId::ROOT] },
            9 => {
                let first = initialize_game_manager(self.settings(4)).legal_clicks()[0];
                Request::KeepVariations { game, variations: vec![vec![first]] }
            }
            _ => Request::Attempted { solved: self.rng.bool() },
        }
    }

    fn library_request(&mut self, front_end: &FrontEnd, game: GameId) -> Request {
        let record = self.pick(RECORDS);
        let requests = [
            Request::ShowMore,
            Request::HideList,
            Request::Replay { game: game.clone() },
            Request::PlayFrom {
                game: game.clone(),
                moves: self.rng.u32(..5),
                computers: vec![None, Some(1)],
            },
            Request::ReadRecords { text: record.into(), bytes: Vec::new() },
            Request::ReadRecords { text: String::new(), bytes: record.into() },
            Request::ChooseNotation { notation: "digit-pairs".into() },
            Request::SaveRecords,
            Request::Restore { game: front_end.last_deleted.clone().unwrap_or(game.clone()) },
            Request::Export { game: self.rng.bool().then(|| game.clone()) },
            Request::ShareGame { game: game.clone() },
            Request::ExportLink { game },
            Request::ExportAll,
        ];
        self.pick(requests)
    }

    fn rare_request(&mut self, game: GameId) -> Request {
        let requests = [
            Request::Home,
            prefer(json!({ "name": self.rng.alphabetic() })),
            prefer(json!({ "ignoreChallenges": self.one_in(3) })),
            // The New game form's draft.
            prefer(json!(self.options(4))),
            Request::GoOnline,
            Request::TakeSeatsBack,
            Request::Open { game: game.clone() },
            Request::Join { game, watch: self.rng.bool() },
            Request::CopyToLocal,
            Request::HostAgain,
            Request::NextLevel,
            Request::React { reaction: Reaction::Nice },
            Request::Sync,
            Request::ConnectionReport,
            Request::CheckConnection,
            Request::Resume,
        ];
        self.pick(requests)
    }

    fn host(&mut self, opponent: Option<PersonId>) -> Request {
        let options = self.options(if opponent.is_some() { 2 } else { self.most_seats });
        Request::Host { seat: self.seat(options.settings), options, online: self.is_online(), opponent }
    }

    fn is_online(&mut self) -> bool {
        self.rng.u8(..4) < self.online_in_four
    }

    fn seat(&mut self, settings: Settings) -> u8 {
        if self.one_in(4) { self.rng.u8(..settings.players()) } else { 0 }
    }

    fn options(&mut self, most_seats: usize) -> GameOptions {
        GameOptions {
            settings: self.settings(most_seats),
            clock: self.rng.choice(self.clocks).map(|clock| clock.parse().unwrap()),
            computers: self.pick([vec![], vec![Some(1)], vec![None, Some(2)]]),
            fair_start: self.one_in(3),
            no_help: self.one_in(4),
        }
    }

    fn settings(&mut self, most_seats: usize) -> Settings {
        let players = self.pick([2, 2, 2, 3, 4]).min(most_seats) as i64;
        let depth: i64 = self.pick([1, 1, 1, 2]);
        let values = [
            (Rules, self.pick(RuleSet::ALL).into()),
            (Depth, depth.into()),
            (Players, players.into()),
            (First, self.rng.i64(0..players).into()),
        ];
        Settings::from_values(values).unwrap()
    }

    fn filter(&mut self) -> ListFilter {
        ListFilter {
            shelf: self.pick([
                Shelf::Playing,
                Shelf::Playing,
                Shelf::Finished,
                Shelf::Finished,
                Shelf::Results,
            ]),
            matches_only: self.one_in(8),
            rules: self.one_in(8).then_some(RuleSet::Pick),
            ..ListFilter::default()
        }
    }
}

fn dispatch(game: &GameView, action: Action) -> Request {
    Request::Dispatch { game: Some(game.id.clone()), action }
}

/// Whether it is a match with nothing to do but play, or wait.
fn is_quiet_match(game: &GameView) -> bool {
    let table = &game.table;
    table.network.as_ref().is_some_and(|network| network.join_requests.is_empty())
        && table.stopped_by().is_none()
        && table.outcome.is_none()
        && table.offer.is_none()
}
