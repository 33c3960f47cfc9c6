//! The core: it routes each input to the feature that it is for, and then propagates what follows from that.

mod housekeeping;
mod link_key;
mod peers;
mod propagate;
mod requests;
mod state;

use std::{collections::VecDeque, time::Duration};

use uttt_api::{Event, Problem};
use uttt_store::Storage;

use self::state::State;
use crate::{
    driver::{Call, Config, Effect, Input, Io, LinkSupport, NetEvent, NotDone, Now},
    games::Shared,
};

pub struct Core {
    state: State,
    /// Requests are carried out in order, so one that waits holds up those behind it.
    queue: VecDeque<Call>,
}

impl Core {
    /// `seed` must be secret and fresh: keys and invites come from it. The first input is the launch.
    pub fn new(config: Config, storage: Box<dyn Storage>, seed: [u8; 32], now: Now) -> Result<Self, Problem> {
        let io = Io::new(storage, &config, seed, now);
        Ok(Self { state: State::load(config, io)?, queue: VecDeque::new() })
    }

    pub fn handle(&mut self, input: Input, now: Now) {
        self.state.shared.io.now = now;
        let is_from_peer = matches!(input, Input::Net(NetEvent::Message(..)) | Input::Socket(..));
        self.route(input);
        // Long work goes on at the next tick, so that a peer's move does not wait for a slice of it.
        if is_from_peer && self.state.sync_round.is_none() {
            propagate::propagate(&mut self.state);
        } else {
            self.tick();
            propagate::propagate(&mut self.state);
            self.carry_out_requests();
        }
        let State { shared, challenges, checker, .. } = &mut self.state;
        let Shared { games, device, io, .. } = shared;
        let is_needed = games.needs_network(io) || challenges.is_listening(device) || checker.needs_network();
        device.network.start_if(is_needed && device.config.links != LinkSupport::None, &mut device.keys, io);
    }

    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.state.shared.io.next_effect()
    }

    /// When [`Input::Tick`] is next due, in [`Now::uptime`]. Between two ticks, a driver gives it an input that is waiting.
    pub fn deadline(&self) -> Option<Duration> {
        self.state.deadline()
    }

    /// Whether a request has yet to be answered, or [`Input::Close`] is still under way.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty() || self.state.shared.device.mailboxes.is_closing()
    }

    fn route(&mut self, input: Input) {
        let State { shared, fair_start, library, learning, checker, .. } = &mut self.state;
        let Shared { device, io, .. } = shared;
        match input {
            Input::Call(call) => self.queue.push_back(call),
            Input::Net(event) => peers::on_net_event(event, &mut self.state),
            Input::ServingSite(port) => device.site.on_serving(port, io),
            Input::BrowserLinked => device.site.on_browser_linked(io),
            Input::Socket(socket, event) if checker.owns(socket) => {
                checker.on_socket_event(socket, event, io)
            }
            Input::Socket(socket, event) => device.mailboxes.on_socket_event(socket, event, io),
            Input::Online => housekeeping::wake(shared),
            Input::Close => device.mailboxes.begin_closing(io),
            Input::Answer(job, answer) => {
                fair_start.on_answer(job, &answer);
                learning.on_answer(job, &answer, shared);
                if let Ok(game) = shared.games.open_mut() {
                    game.on_answer(job, &answer, &mut shared.io);
                }
            }
            Input::Reading { job, done, total } => library.import.on_progress(job, done, total, io),
            Input::Read(job, read) => library.import.on_read(job, read),
            Input::Tick => {}
        }
    }

    /// Does whatever is due.
    fn tick(&mut self) {
        let State { shared, lobby, library, learning, backups, .. } = &mut self.state;
        let Shared { games, device, io, .. } = shared;
        games.tick(device, io);
        lobby.tick(games, device, io);
        library.tick(games, device, io);
        learning.tick(games, device, io);
        backups.tick(io);
    }

    fn carry_out_requests(&mut self) {
        while let Some(call) = self.queue.pop_front() {
            let handled = match &call.request {
                Ok(request) => requests::carry_out(request, &mut self.state),
                Err(problem) => Err(problem.clone().into()),
            };
            let problem = match handled {
                Ok(()) => None,
                Err(NotDone::Refused(problem)) => Some(problem),
                Err(NotDone::Waiting) => return self.queue.push_front(call),
            };
            self.state.on_request_done();
            propagate::propagate(&mut self.state);
            match (call.id, problem) {
                (Some(id), problem) => self.state.shared.io.emit(Event::Done { id, problem }),
                (None, Some(problem)) => self.state.shared.io.problem(problem),
                (None, None) => {}
            }
        }
    }
}
