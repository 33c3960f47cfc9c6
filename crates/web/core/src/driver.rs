//! Inputs in, writes committed, and only then effects carried out.

use std::{path::Path, time::Duration};

use n0_future::time::sleep;
use tokio::sync::mpsc;
use uttt_api::{Code, Event, Problem, RequestId};
use uttt_app::{COMPUTER_PACE, Config, Core, Effect, Input, LinkSupport, NetEvent, TimeZone, site_address};
use uttt_store::{Journal, MemoryStore, StoreError};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    clock::Clock,
    database::Database,
    emit, fill_at_random,
    inputs::{self, InputReceiver, InputSender},
    jobs::{self, EngineQueue},
    link_module::LinkModule,
    mailboxes::Mailboxes,
    scope,
};

const DATABASE: &str = "uttt";
/// After a failed commit, nothing is written until this much can be.
const SPACE_BYTES: usize = 64 << 10;
const SPACE_CHECK_PAUSE: Duration = Duration::from_secs(1);
/// A timer of a browser's cannot be set much further ahead.
const LONGEST_SLEEP: Duration = Duration::from_secs(60 * 60);

/// What outlasts a failed commit.
pub(crate) struct Driver {
    from_page: mpsc::UnboundedReceiver<Input>,
    unanswered: Vec<RequestId>,
}

impl Driver {
    pub fn new(from_page: mpsc::UnboundedReceiver<Input>) -> Self {
        Self { from_page, unanswered: Vec::new() }
    }

    pub async fn run(mut self) {
        let mut refusal = None;
        loop {
            let mut run = match CoreRun::start(refusal).await {
                Ok(run) => run,
                Err(problem) => return emit(&Event::Unavailable { problem }),
            };
            let Err(error) = self.serve(&mut run).await else { return };
            // The core is ahead of what is saved, and nobody has heard of the difference.
            let problem = explain(error.clone());
            if error == StoreError::InUse {
                return emit(&Event::Unavailable { problem });
            }
            for id in self.unanswered.drain(..) {
                emit(&Event::Done { id, problem: Some(problem.clone()) });
            }
            emit(&Event::Restarted { problem });
            // Storage that was cleared has all the room there is.
            refusal = (error != StoreError::Cleared).then_some(error);
        }
    }

    async fn serve(&mut self, run: &mut CoreRun) -> Result<(), StoreError> {
        loop {
            let wait = run.deadline().map_or(LONGEST_SLEEP, |due| due.saturating_sub(run.clock.now().uptime));
            let input = tokio::select! {
                input = self.from_page.recv() => match input {
                    Some(input) => input,
                    None => return Ok(()),
                },
                Some(input) = run.receiver.recv() => input,
                () = sleep(wait.min(LONGEST_SLEEP)) => Input::Tick,
            };
            if let Input::Call(call) = &input {
                self.unanswered.extend(call.id.clone());
            }
            run.check_for_space().await?;
            run.handle(input).await?;
            while let Some(effect) = run.core.poll_effect() {
                if let Effect::Emit(Event::Done { id, .. }) = &effect {
                    self.unanswered.retain(|other| other != id);
                }
                run.carry_out(effect);
            }
        }
    }
}

/// One run of the core, from what was saved. Dropping it ends its sockets and its jobs.
struct CoreRun {
    core: Core,
    clock: Clock,
    journal: Journal,
    database: Database,
    space_check_due: Duration,
    sender: InputSender,
    receiver: InputReceiver,
    mailboxes: Mailboxes,
    link: Option<LinkModule>,
    engine: EngineQueue,
}

impl CoreRun {
    async fn start(refusal: Option<StoreError>) -> Result<Self, Problem> {
        let (database, rows) = Database::open(DATABASE).await.map_err(|error| match error {
            // A browser that has let this page store games is not one that refuses to.
            StoreError::Unwritable(_) if refusal.is_some() => explain(StoreError::Disconnected),
            _ => explain(error),
        })?;
        let (store, journal) = MemoryStore::load(rows);
        journal.refuse(refusal);
        if journal.damaged_rows() > 0 {
            emit(&Event::Problem { problem: Code::BrowserDamaged.into() });
        }
        let mut clock = Clock::start();
        let mut seed = [0; 32];
        fill_at_random(&mut seed);
        let (sender, receiver) = inputs::channel();
        Ok(Self {
            core: Core::new(config(), Box::new(store), seed, clock.now())?,
            clock,
            journal,
            database,
            space_check_due: SPACE_CHECK_PAUSE,
            mailboxes: Mailboxes::new(sender.clone()),
            link: None,
            engine: EngineQueue::start(sender.clone()),
            sender,
            receiver,
        })
    }

    fn deadline(&self) -> Option<Duration> {
        let space_check = self.journal.check_writable().is_err().then_some(self.space_check_due);
        self.core.deadline().into_iter().chain(space_check).min()
    }

    async fn handle(&mut self, input: Input) -> Result<(), StoreError> {
        self.core.handle(input, self.clock.now());
        let changes = self.journal.take();
        if changes.is_empty() { Ok(()) } else { self.database.commit(changes).await }
    }

    /// Lets the core write again, once the database takes a trial row.
    async fn check_for_space(&mut self) -> Result<(), StoreError> {
        if self.journal.check_writable().is_ok() || self.clock.now().uptime < self.space_check_due {
            return Ok(());
        }
        self.space_check_due = self.clock.now().uptime + SPACE_CHECK_PAUSE;
        // Browsers compress what they store.
        let mut bytes = vec![0; SPACE_BYTES];
        fill_at_random(&mut bytes);
        let trial = |bytes: Option<Vec<u8>>| [("trial".to_owned(), bytes)].into();
        match self.database.commit(trial(Some(bytes))).await {
            Ok(()) => {}
            Err(error @ (StoreError::Cleared | StoreError::InUse)) => return Err(error),
            Err(_) => return Ok(()),
        }
        self.database.commit(trial(None)).await?;
        self.journal.refuse(None);
        emit(&Event::Writable);
        Ok(())
    }

    fn carry_out(&mut self, effect: Effect) {
        match (effect, &self.link) {
            (Effect::Emit(event), _) => emit(&event),
            (Effect::StartNetwork { identity, .. }, _) => {
                let Config { links, silence, .. } = config();
                if links == LinkSupport::ToSiteHost {
                    self.link = Some(LinkModule::start(&identity, silence, self.sender.clone()));
                }
                self.sender.send(Input::Net(NetEvent::Started(Ok(()))));
            }
            (Effect::Follow(plan), Some(link)) => link.follow(&plan),
            (Effect::Wake | Effect::Redial(_), Some(link)) => link.wake(),
            (Effect::Send(to, message) | Effect::SendToEveryCopy(to, message), Some(link)) => {
                link.send(to, message)
            }
            (
                Effect::Follow(_)
                | Effect::Wake
                | Effect::Redial(_)
                | Effect::Send(..)
                | Effect::SendToEveryCopy(..),
                None,
            ) => {}
            (Effect::Socket(call), _) => self.mailboxes.carry_out(call),
            (Effect::Think(job, question), _) => self.engine.think(job, question),
            (Effect::StopThinking(job), _) => self.engine.stop(job),
            (Effect::Read(job, records), _) => jobs::read(job, records, self.sender.clone()),
            // A browser serves nothing and keeps no log, and its pages ask for neither.
            (Effect::ServeSite(_) | Effect::Report, _) => {}
        }
    }
}

#[wasm_bindgen]
extern "C" {
    /// In `core.js`.
    #[wasm_bindgen(js_name = isServedByPhone)]
    fn is_served_by_phone() -> bool;
}

fn config() -> Config {
    let mut config = Config::new(Default::default());
    config.computer_pace = COMPUTER_PACE;
    config.always_reads_mail = true;
    config.time_zone = TimeZone(local_utc_offset);
    config.links = if is_served_by_phone() { LinkSupport::ToSiteHost } else { LinkSupport::None };
    // This worker's script lies one folder below the page.
    config.site = config.site.or_else(|| site_address(scope().location().href().rsplitn(3, '/').last()?));
    config
}

fn local_utc_offset(time: i64) -> i32 {
    let minutes_behind = js_sys::Date::new(&(time as f64 * 1000.0).into()).get_timezone_offset();
    (minutes_behind * -60.0) as i32
}

fn explain(error: StoreError) -> Problem {
    uttt_app::store_problem(error, Path::new(""))
}
