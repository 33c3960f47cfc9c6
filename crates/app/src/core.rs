//! Routes each input to the part that it is for, and then lets the parts catch up with each other.

use std::time::Duration;

use tracing::debug;
use uttt_api::Problem;
use uttt_protocol::{
    PlayerKey,
    wire::{LobbyMessage, Message},
};
use uttt_store::Storage;

use crate::{
    driver::{Config, Effect, Input, NetEvent, Now},
    fair_start::FairStart,
    games::Games,
    handlers,
    io::Io,
    job::{Answer, JobId},
    library::Library,
    lifecycle::WAITING,
    lobby::Lobby,
    network::Network,
    opponents::Opponents,
    parts::Parts,
    phone::Phone,
    plan::Plan,
    preferences::Prefs,
    requests::{self, NotDone, Requests},
    surroundings::Surroundings,
};

pub struct Core {
    parts: Parts,
    requests: Requests,
}

impl Core {
    /// `seed` must be secret and fresh: keys and invites come from it. The first input is the launch.
    pub fn new(config: Config, storage: Box<dyn Storage>, seed: [u8; 32], now: Now) -> Result<Self, Problem> {
        let mut io = Io::new(storage, config.data_dir.clone(), seed, now);
        let around = Surroundings {
            prefs: Prefs::load(config.online.clone(), &mut io)?,
            network: Network::default(),
            opponents: Opponents::load(&mut io)?,
            phone: Phone::new(config.background_limit),
            config,
        };
        let parts = Parts {
            games: Games::new(around.config.connects_unasked),
            library: Library::load(&mut io)?,
            lobby: Lobby::default(),
            review: None,
            fair_start: FairStart::Idle,
            around,
            io,
        };
        Ok(Self { parts, requests: Requests::default() })
    }

    pub fn handle(&mut self, input: Input, now: Now) {
        self.parts.io.now = now;
        match input {
            Input::Call(call) => self.requests.push(call),
            Input::Net(event) => self.on_net_event(event),
            Input::Answer(job, answer) => self.on_answer(job, &answer),
            Input::Reading { job, done, total } => {
                self.parts.library.import.on_progress(job, done, total, &mut self.parts.io);
            }
            Input::Read(job, read) => self.parts.library.import.on_read(job, read),
            Input::Tick => {}
        }
        self.tick();
        self.catch_up();
        self.carry_out_requests();
        let Parts { games, around, io, .. } = &mut self.parts;
        around.network.start_if(games.needs_network(io), io);
    }

    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.parts.io.next_effect()
    }

    /// When [`Input::Tick`] is next due, in [`Now::uptime`]. A driver handles inputs that are waiting first.
    pub fn deadline(&self) -> Option<Duration> {
        let Parts { games, lobby, library, around, .. } = &self.parts;
        let deadlines = [
            games.deadline(),
            lobby.deadline(),
            library.lists.deadline(),
            library.page.deadline(),
            library.tidy.deadline(),
            around.network.deadline(),
            around.phone.deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Whether a request has yet to be answered.
    pub fn is_busy(&self) -> bool {
        !self.requests.is_empty()
    }

    fn on_net_event(&mut self, event: NetEvent) {
        let Parts { games, lobby, around, io, .. } = &mut self.parts;
        around.network.hear(&event, io);
        match event {
            NetEvent::Started(_) => {}
            NetEvent::Listening { .. } | NetEvent::Relays { .. } => {
                games.each_match(|game| game.settle(around, io))
            }
            NetEvent::Linked(peer, route) => {
                games.each_match(|game| game.on_linked(peer, &route, around, io));
                lobby.ask(peer, io);
            }
            NetEvent::Unlinked(peer) => {
                games.each_match(|game| game.on_unlinked(peer, around, io));
                lobby.on_listings(peer, Vec::new(), games, around, io);
            }
            NetEvent::Incompatible(peer) => {
                games.each_match(|game| game.on_incompatible(peer, around, io));
                lobby.on_incompatible(peer, io);
            }
            NetEvent::Message(peer, bytes) => self.on_message(peer, &bytes),
        }
    }

    fn on_message(&mut self, from: PlayerKey, bytes: &[u8]) {
        let Parts { games, lobby, around, io, .. } = &mut self.parts;
        match Message::decode(bytes) {
            Ok(Message::Match { id, body }) => games.on_message(from, id, body, around, io),
            Ok(Message::Lobby(message)) => lobby.on_message(from, message, games, around, io),
            Err(reason) => {
                debug!(?reason, "a peer's message is unreadable");
                io.send(from, &Message::Lobby(LobbyMessage::Rejected { reason }));
            }
        }
    }

    fn on_answer(&mut self, job: JobId, answer: &Answer) {
        let Parts { games, review, fair_start, io, .. } = &mut self.parts;
        fair_start.on_answer(job, answer);
        review.take_if(|review| review.on_answer(job, answer, io));
        if let Ok(game) = games.open_mut() {
            game.on_answer(job, answer, io);
        }
    }

    /// Does whatever is due.
    fn tick(&mut self) {
        let Parts { games, lobby, library, around, io, .. } = &mut self.parts;
        games.tick(around, io);
        lobby.tick(games, around, io);
        for row in library.tidy.step(games, io) {
            library.lists.on_changed(&row.id);
            if let (Ok(id), true) = (row.id.parse(), row.network && WAITING.contains(&row.status)) {
                games.sync(id, around, io);
            }
        }
    }

    fn carry_out_requests(&mut self) {
        while let Some(call) = self.requests.take() {
            let outcome = match &call.request {
                Ok(request) => handlers::carry_out(request, &mut self.parts),
                Err(problem) => Err(problem.clone().into()),
            };
            let problem = match outcome {
                Ok(()) => None,
                Err(NotDone::Refused(problem)) => Some(problem),
                Err(NotDone::Waiting) => return self.requests.put_back(call),
            };
            self.parts.fair_start = FairStart::Idle;
            self.parts.library.import.on_request_done();
            self.catch_up();
            requests::answer(call.id, problem, &mut self.parts.io);
        }
    }

    /// Derives all that follows from the games: lists, the network's plan and the device's needs.
    fn catch_up(&mut self) {
        if let Err(problem) = self.spread_changes() {
            self.parts.io.problem(problem);
        }
        let Parts { games, lobby, review, around, io, .. } = &mut self.parts;
        if let (Some(review), false) = (review, around.phone.is_paused()) {
            review.go_on(io);
        }
        let met = games.open().map(|game| game.scene(around, io).opponents_met());
        for (opponent, addresses) in met.unwrap_or_default() {
            around.opponents.meet(opponent, addresses, io);
        }
        let live = games.live_matches(around, io);
        if around.network.is_on() {
            let mut plan = Plan::default();
            lobby.add_to_plan(&mut plan, around);
            games.add_to_plan(&mut plan, around, io);
            if around.phone.is_awake(live, io.now.uptime) {
                plan.bootstrap.clone_from(&around.prefs.online().bootstrap);
            } else {
                plan.discover = false;
                plan.reserve_at.clear();
            }
            around.network.follow(plan, io);
        }
        around.phone.update_needs(live, around.network.is_discovering(), io);
    }

    fn spread_changes(&mut self) -> Result<(), Problem> {
        let parts = &mut self.parts;
        let mut has_any_moved_on = false;
        loop {
            let changes = parts.games.take_changes(&mut parts.around, &mut parts.io);
            has_any_moved_on |= changes.has_any_moved_on;
            for id in changes.games {
                parts.library.lists.on_changed(&id.to_string());
            }
            let Some(next) = changes.to_open else { break };
            handlers::put_on_screen(next, parts)?;
        }
        if has_any_moved_on && parts.lobby.is_browsing() {
            handlers::list_matches(parts)?;
        }
        // What Continue would open may have changed.
        if has_any_moved_on && parts.games.open().is_none() {
            handlers::home(parts);
        }
        parts.library.lists.refresh(&parts.games, &mut parts.io)
    }
}
