//! The core's thread: inputs in, effects carried out.

use std::time::{Instant, SystemTime};

use tokio::{runtime::Handle, sync::mpsc};
use uttt_api::{Event, Problem};
use uttt_app::{Core, Effect, Input, NetEvent, Now, store_problem};
use uttt_store::Store;

use crate::{
    Config,
    inbox::{Inbox, Mail, Mailbox},
    network::Network,
    random_bytes, spawn,
    thinker::Thinker,
};

pub(crate) struct Driver {
    config: Config,
    started: Instant,
    mailbox: Mailbox,
    events: mpsc::UnboundedSender<Event>,
    network: Network,
    thinker: Thinker,
}

impl Driver {
    pub fn new(config: Config, mailbox: Mailbox, events: mpsc::UnboundedSender<Event>) -> Self {
        Self {
            config,
            started: Instant::now(),
            events,
            network: Network::new(Handle::current(), mailbox.clone()),
            thinker: Thinker::new(mailbox.clone()),
            mailbox,
        }
    }

    pub fn run(mut self, inbox: &Inbox) {
        // While the folder cannot be used, each request tries again.
        while let Ok(Mail::Call(call)) = inbox.recv() {
            match self.open() {
                Ok(mut core) => {
                    self.handle(&mut core, Input::Call(call));
                    self.serve(&mut core, inbox);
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

    fn open(&self) -> Result<Core, Problem> {
        let folder = &self.config.core.data_dir;
        let store = Store::open(folder).map_err(|error| store_problem(error, folder))?;
        let store = store.with_key_folder(self.config.key_dir.clone());
        Core::new(self.config.core.clone(), Box::new(store), random_bytes(), self.now())
    }

    fn serve(&mut self, core: &mut Core, inbox: &Inbox) {
        let mut is_stopping = false;
        while !is_stopping || core.is_busy() {
            let mail = match core.deadline() {
                Some(due) => inbox.recv_timeout(due.saturating_sub(self.started.elapsed())).ok(),
                None => inbox.recv().ok(),
            };
            match mail {
                Some(Mail::Call(call)) => self.handle(core, Input::Call(call)),
                Some(Mail::Net(event, _place)) => self.handle(core, Input::Net(event)),
                Some(Mail::Work(input)) => self.handle(core, input),
                Some(Mail::Stop) => is_stopping = true,
                None => {}
            }
            if core.deadline().is_some_and(|due| due <= self.started.elapsed()) {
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
                Effect::Wake => self.network.wake(),
                Effect::Send(to, message) => self.network.send(to, message),
                Effect::Think(job, question) => self.thinker.think(job, question),
                Effect::StopThinking(job) => self.thinker.stop(job),
                Effect::Read(job, records) => {
                    let mailbox = self.mailbox.clone();
                    spawn("records", move || {
                        let read = records.read(|done, total| {
                            mailbox.post(Mail::Work(Input::Reading { job, done, total }))
                        });
                        mailbox.post(Mail::Work(Input::Read(job, read)));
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

    fn emit(&self, event: Event) {
        if self.events.send(event).is_err() {
            tracing::trace!("the front end has gone");
        }
    }

    fn now(&self) -> Now {
        let uptime = self.started.elapsed();
        let date = match self.config.start_date {
            Some(start) => start.saturating_add(uptime.as_secs() as i64),
            None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64,
        };
        Now { uptime, date }
    }
}
