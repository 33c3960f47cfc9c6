//! The core's thread: inputs in, effects carried out.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::{runtime::Handle, sync::mpsc};
use uttt_api::{Event, Problem};
use uttt_app::{Core, Effect, Input, NetEvent, Now, SiteServer};
use uttt_site::Server;
use uttt_store::Storage;

use crate::{
    Config,
    engine_thread::EngineThread,
    inbox::{Arrival, Inbox, Queue},
    network::Network,
    random_bytes,
    sockets::Sockets,
    spawn,
    uptime::uptime,
};

pub(crate) type OpenStorage = fn(&Config) -> Result<Box<dyn Storage>, Problem>;

pub(crate) struct Driver {
    config: Config,
    started: Duration,
    queue: Queue,
    events: mpsc::UnboundedSender<Event>,
    network: Network,
    sockets: Sockets,
    engine_thread: EngineThread,
    runtime: Handle,
    site_server: Option<Server>,
}

impl Driver {
    pub fn new(mut config: Config, queue: Queue, events: mpsc::UnboundedSender<Event>) -> Self {
        config.core.serves_site = config.bundle.is_some();
        Self {
            config,
            started: uptime(),
            events,
            network: Network::new(Handle::current(), queue.clone()),
            sockets: Sockets::new(Handle::current(), queue.clone()),
            engine_thread: EngineThread::new(queue.clone()),
            runtime: Handle::current(),
            site_server: None,
            queue,
        }
    }

    pub fn run(mut self, open_storage: OpenStorage, inbox: &Inbox) {
        // While the folder cannot be used, each request tries again.
        while let Ok(Arrival::Call(call)) = inbox.recv() {
            match self.open(open_storage) {
                Ok(mut core) => {
                    self.handle(&mut core, Input::Call(call));
                    self.serve(&mut core, inbox);
                    self.sockets.stop();
                    return self.network.stop();
                }
                Err(problem) => {
                    self.emit(Event::Unavailable { problem: problem.clone() });
                    if let Some(id) = call.id {
                        self.emit(Event::Done { id, problem: Some(problem) });
                    }
                }
            }
        }
    }

    fn open(&self, open_storage: OpenStorage) -> Result<Core, Problem> {
        let storage = open_storage(&self.config)?;
        let mut config = self.config.core.clone();
        if !config.is_background_check {
            config.installation = crate::installation::fingerprint(&self.config);
        }
        Core::new(config, storage, random_bytes(), self.now())
    }

    fn serve(&mut self, core: &mut Core, inbox: &Inbox) {
        let mut is_stopping = false;
        while !is_stopping || core.is_busy() {
            let arrival = match core.deadline() {
                Some(due) => inbox.recv_timeout(due.saturating_sub(uptime())).ok(),
                None => inbox.recv().ok(),
            };
            match arrival {
                Some(Arrival::Call(call)) => self.handle(core, Input::Call(call)),
                // It comes from a network that has been stopped since.
                Some(Arrival::Remote(_, permit)) if permit.semaphore().is_closed() => {}
                Some(Arrival::Remote(input, _permit)) => self.handle(core, input),
                Some(Arrival::Work(input)) => self.handle(core, input),
                Some(Arrival::Stop) => {
                    is_stopping = true;
                    self.handle(core, Input::Close);
                }
                None => {}
            }
            if core.deadline().is_some_and(|due| due <= uptime()) {
                self.handle(core, Input::Tick);
            }
        }
    }

    fn handle(&mut self, core: &mut Core, input: Input) {
        core.handle(input, self.now());
        while let Some(effect) = core.poll_effect() {
            match effect {
                Effect::Emit(event) => self.emit(event),
                Effect::StartNetwork { identity, bound_before } => {
                    let outcome = self.network.start(&identity, bound_before, &self.config);
                    core.handle(Input::Net(NetEvent::Started(outcome)), self.now());
                }
                Effect::Follow(plan) => self.network.follow(plan),
                Effect::ServeSite(wanted) => {
                    self.site_server = None;
                    self.site_server = wanted.and_then(|wanted| self.serve_site(wanted));
                    core.handle(Input::ServingSite(self.site_server.as_ref().map(Server::port)), self.now());
                }
                Effect::Wake => self.network.wake(),
                Effect::Redial(peer) => self.network.redial(peer),
                Effect::Socket(call) => self.sockets.carry_out(call),
                Effect::Send(to, message) => self.network.send(to, message),
                Effect::SendToEveryCopy(to, message) => self.network.send_to_every_copy(to, message),
                Effect::Think(job, question) => self.engine_thread.think(job, question),
                Effect::StopThinking(job) => self.engine_thread.stop(job),
                Effect::Read(job, records) => {
                    let queue = self.queue.clone();
                    spawn("records", move || {
                        let read = records.read(|done, total| {
                            queue.push(Arrival::Work(Input::Reading { job, done, total }))
                        });
                        queue.push(Arrival::Work(Input::Read(job, read)));
                    });
                }
                Effect::Report => {
                    let about = format!(
                        "Ultimate Tic-Tac-Toe {} on {}",
                        env!("CARGO_PKG_VERSION"),
                        std::env::consts::OS
                    );
                    self.emit(Event::ConnectionReport { text: format!("{about}\n{}", uttt_log::recent()) });
                }
            }
        }
    }

    fn serve_site(&self, SiteServer { listener, port }: SiteServer) -> Option<Server> {
        let _on_runtime = self.runtime.enter();
        let queue = self.queue.clone();
        let on_link = Arc::new(move || queue.push(Arrival::Work(Input::BrowserLinked)));
        let started = Server::start(self.config.bundle.clone()?, listener, port, on_link);
        started.inspect_err(|error| tracing::warn!(%error, "the site cannot be served")).ok()
    }

    fn emit(&self, event: Event) {
        if self.events.send(event).is_err() {
            tracing::trace!("the front end has gone");
        }
    }

    fn now(&self) -> Now {
        let uptime = uptime();
        let date = match self.config.start_date {
            Some(start) => start.saturating_add((uptime - self.started).as_secs() as i64),
            None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64,
        };
        Now { uptime, date }
    }
}
