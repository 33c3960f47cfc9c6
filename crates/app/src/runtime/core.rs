//! Routes each input to the part that it is for, and then lets the parts catch up with each other.

use std::time::Duration;

use tracing::debug;
use uttt_api::Problem;
use uttt_mail::{ChannelId, Mode};
use uttt_protocol::{
    PlayerKey,
    wire::{LobbyMessage, Message},
};
use uttt_store::Storage;

use crate::{
    challenges::{self, Challenges},
    driver::{Config, Effect, Input, LinkSupport, NetEvent, Now},
    fair_start::FairStart,
    games::Games,
    handlers,
    io::Io,
    job::{Answer, JobId},
    learning::Learner,
    library::Library,
    lifecycle::WAITING,
    lobby::Lobby,
    network::Network,
    page::Page,
    parts::Parts,
    people::People,
    phone::Phone,
    plan::Plan,
    post::{Post, Wishes},
    preferences::Prefs,
    requests::{self, NotDone, Requests},
    surroundings::Surroundings,
    syncing::Syncing,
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
            page: Page::default(),
            post: Post::new(if config.is_background_check { Mode::BackgroundCheck } else { Mode::Full }),
            people: People::load(&mut io)?,
            phone: Phone::new(config.background_limit),
            config,
        };
        let parts = Parts {
            games: Games::new(around.config.connects_unasked),
            library: Library::load(&mut io)?,
            lobby: Lobby::default(),
            challenges: Challenges::default(),
            syncing: None,
            review: None,
            study: None,
            learner: Learner::load(&mut io)?,
            fair_start: FairStart::Idle,
            around,
            io,
        };
        Ok(Self { parts, requests: Requests::default() })
    }

    pub fn handle(&mut self, input: Input, now: Now) {
        self.parts.io.now = now;
        // Long work goes on at the next tick, so that a peer's move does not wait for a slice of it.
        let is_from_peer = matches!(input, Input::Net(NetEvent::Message(..)) | Input::Socket(..));
        match input {
            Input::Call(call) => self.requests.push(call),
            Input::Net(event) => self.on_net_event(event),
            Input::ServingSite(port) => self.parts.around.page.on_serving(port, &mut self.parts.io),
            Input::Socket(socket, event) => self.parts.around.post.hear(socket, event, &self.parts.io),
            Input::Close => self.parts.around.post.begin_closing(&self.parts.io),
            Input::Answer(job, answer) => self.on_answer(job, &answer),
            Input::Reading { job, done, total } => {
                self.parts.library.import.on_progress(job, done, total, &mut self.parts.io);
            }
            Input::Read(job, read) => self.parts.library.import.on_read(job, read),
            Input::Tick => {}
        }
        if is_from_peer && self.parts.syncing.is_none() {
            self.catch_up();
        } else {
            self.tick();
            self.catch_up();
            self.carry_out_requests();
        }
        let Parts { games, challenges, around, io, .. } = &mut self.parts;
        let is_needed = games.needs_network(io) || challenges.needs_network(around);
        around.network.start_if(is_needed && around.config.links != LinkSupport::None, io);
    }

    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.parts.io.next_effect()
    }

    /// When [`Input::Tick`] is next due, in [`Now::uptime`]. Between two ticks, a driver gives it an input that is waiting.
    pub fn deadline(&self) -> Option<Duration> {
        let Parts { games, lobby, library, syncing, around, io, .. } = &self.parts;
        let deadlines = [
            games.deadline(),
            lobby.deadline(),
            library.lists.deadline(),
            library.page.deadline(),
            library.import.deadline(),
            library.backup.deadline(),
            library.tidy.deadline(),
            around.network.deadline(),
            around.post.deadline(),
            around.phone.deadline(),
            around.phone.stops_reading_at().filter(|due| around.post.is_in_use() && *due > io.now.uptime),
            syncing.as_ref().and_then(Syncing::deadline),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Whether a request has yet to be answered, or [`Input::Close`] is still under way.
    pub fn is_busy(&self) -> bool {
        !self.requests.is_empty() || self.parts.around.post.is_closing()
    }

    fn on_net_event(&mut self, event: NetEvent) {
        let Parts { games, lobby, challenges, around, io, .. } = &mut self.parts;
        around.network.hear(&event, io);
        match event {
            NetEvent::Started(_)
            | NetEvent::OnlyMobileData(_)
            | NetEvent::Servers { .. }
            | NetEvent::ClockWrong => {}
            NetEvent::Listening { .. } | NetEvent::Relays { .. } => {
                games.each_match(|game| game.settle(around, io))
            }
            NetEvent::Linked(peer, route) => {
                games.each_match(|game| game.on_linked(peer, &route, around, io));
                lobby.ask(peer, io);
                challenges.on_link_changed(&peer);
            }
            NetEvent::Unlinked(peer) => {
                games.each_match(|game| game.on_unlinked(peer, around, io));
                lobby.on_listings(peer, Vec::new(), games, around, io);
                challenges.on_link_changed(&peer);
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
            Ok(Message::Lobby(LobbyMessage::Note(note))) => challenges::hear(from, note, games, around, io),
            Ok(Message::Lobby(message)) => lobby.on_message(from, message, games, around, io),
            Err(reason) => {
                debug!(?reason, "a peer's message is unreadable");
                io.send(from, &Message::Lobby(LobbyMessage::Rejected { reason }));
            }
        }
    }

    fn on_answer(&mut self, job: JobId, answer: &Answer) {
        let Parts { games, review, study, learner, fair_start, around, io, .. } = &mut self.parts;
        fair_start.on_answer(job, answer);
        learner.on_answer(job, answer, io);
        if let Some(study) = study {
            study.on_answer(job, answer, io);
        }
        if let Some(complete) = review.take_if(|review| review.on_answer(job, answer, io)) {
            complete.finish(games, around, io);
        }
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
            self.parts.syncing = None;
            self.parts.library.import.on_request_done();
            self.catch_up();
            requests::answer(call.id, problem, &mut self.parts.io);
        }
    }

    /// Derives all that follows from the games: lists, letters, the network's plan and the device's needs.
    fn catch_up(&mut self) {
        // Mail changes games, which changes what is to be posted, which changes how far their moves have got.
        let mut changed = self.parts.around.post.take_changed();
        loop {
            changed.into_iter().for_each(|channel| self.on_mail(channel));
            if let Err(problem) = self.spread_changes() {
                self.parts.io.problem(problem);
            }
            self.follow_post();
            changed = self.parts.around.post.take_changed();
            if changed.is_empty() {
                break;
            }
        }
        let Parts { games, lobby, challenges, review, study, learner, around, io, .. } = &mut self.parts;
        around.post.end_closing_if_done(challenges.is_preparing(), io);
        if !around.phone.is_paused() {
            study.iter_mut().for_each(|study| study.go_on(io));
            review.iter_mut().for_each(|review| review.go_on(io));
        }
        learner.follow(games, io);
        if around.config.serves_site {
            let is_wanted = games.has_table_for_browsers(around, io);
            around.page.serve_at(around.network.local_listener().filter(|_| is_wanted), io);
        }
        if let Ok(game) = games.open_mut() {
            game.tell_details(around, io);
        }
        if around.config.schedules_background_checks {
            let is_wanted = !around.prefs.get().online.no_background_looks && games.awaits_mail(around, io);
            around.phone.update_looks(is_wanted, io);
        }
        let live = games.live_matches(around, io);
        // A command with no flag for going online has not chosen another network.
        if around.prefs.allows_relays_unasked() {
            around.network.keep_servers_of(&around.prefs.online().bootstrap, io);
        }
        if around.network.is_on() {
            let mut plan = Plan::default();
            lobby.add_to_plan(&mut plan, around);
            games.add_to_plan(&mut plan, around, io);
            challenges.add_to_plan(&mut plan, around);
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

    fn on_mail(&mut self, channel: ChannelId) {
        let Parts { games, lobby, challenges, around, io, .. } = &mut self.parts;
        if let ChannelId::Pair(peer) = channel {
            return challenges.on_mail(peer, games, around, io);
        }
        games.each_match(|game| game.on_mail(channel, around, io));
        lobby.on_mail(channel, games, around, io);
    }

    fn follow_post(&mut self) {
        let Parts { games, lobby, challenges, syncing, around, io, .. } = &mut self.parts;
        let mut wishes = Wishes::new();
        if syncing.is_some() || around.phone.stops_reading_at().is_none_or(|due| io.now.uptime < due) {
            lobby.add_wishes(&mut wishes, around);
            games.add_wishes(&mut wishes, around, io);
            challenges.add_wishes(&mut wishes, around);
        }
        let is_leaving = around.phone.is_paused() || syncing.is_some();
        around.post.follow(wishes, is_leaving, around.network.identity(), io);
        if let Some(syncing) = syncing {
            syncing.on_followed();
        }
    }

    fn spread_changes(&mut self) -> Result<(), Problem> {
        let parts = &mut self.parts;
        let mut has_any_moved_on = false;
        loop {
            let changes = parts.games.take_changes(&mut parts.around, &mut parts.io);
            has_any_moved_on |= changes.has_any_moved_on;
            if changes.has_any_new_status {
                parts.library.roll.count_again();
            }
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
        let Parts { games, challenges, library, around, io, .. } = parts;
        for met in games.open().map(|game| game.scene(around, io).opponents_met()).unwrap_or_default() {
            around.people.meet(met, io);
        }
        challenges.update(games, around, io);
        library.lists.refresh(games, io).and(library.roll.refresh(games, around, io))
    }
}
