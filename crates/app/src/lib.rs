//! The app without a face: [`Request`]s in, [`Event`]s out. Every front end drives this.
//!
//! This crate is internal: its items may change in any release.

mod db;
mod game;
mod online;
mod problems;
mod record;
mod router;
mod saved;
mod thinker;

use std::{path::PathBuf, time::Duration};

pub use online::{OnlineConfig, node_address};
pub use record::export;
use tokio::sync::mpsc;
use uttt_api::{Event, Problem, Request};

#[derive(Clone, Debug)]
pub struct Config {
    pub data_dir: PathBuf,
    /// Where the device's key is kept: on a phone, a folder that backups leave out.
    pub key_dir: PathBuf,
    /// Multiaddrs to listen on. Empty for every interface.
    pub listen: Vec<String>,
    /// With `listen` empty, whether to listen where the last run did.
    pub listen_as_before: bool,
    /// Takes the place of the online preferences. If it names anything, every match is online.
    pub online: Option<OnlineConfig>,
    /// A link that is silent for this long is dropped.
    pub silence: Duration,
    /// How long after a pause the app asks to be kept reachable.
    pub background_limit: Duration,
    /// The computer takes at least this long over a move, so that a person can follow.
    pub computer_pace: Duration,
}

impl Config {
    pub fn new(data_dir: PathBuf) -> Self {
        Self {
            key_dir: data_dir.clone(),
            data_dir,
            listen: Vec::new(),
            listen_as_before: false,
            online: None,
            silence: Duration::from_secs(5),
            background_limit: Duration::from_secs(15 * 60),
            computer_pace: Duration::ZERO,
        }
    }
}

pub type Events = mpsc::UnboundedReceiver<Event>;

enum Order {
    Request(Result<Request, Problem>),
    Stop,
}

#[derive(Clone)]
pub struct App(mpsc::UnboundedSender<Order>);

impl App {
    /// Call it on a tokio runtime. Nothing is opened before the first request, and no socket before
    /// the first about multiplayer.
    pub fn start(config: Config) -> (Self, Events) {
        let (orders, order_inbox) = mpsc::unbounded_channel();
        let (event_outbox, events) = mpsc::unbounded_channel();
        tokio::spawn(router::run(config, order_inbox, Emitter(event_outbox)));
        (Self(orders), events)
    }

    pub fn request(&self, request: Request) {
        self.0.send(Order::Request(Ok(request))).ok();
    }

    /// Answers a request that could not be read, in its turn among the others.
    pub fn refuse(&self, problem: Problem) {
        self.0.send(Order::Request(Err(problem))).ok();
    }

    /// Finishes the requests made so far, flushes, and lets go of the network and the data folder.
    pub async fn stop(&self) {
        self.0.send(Order::Stop).ok();
        self.0.closed().await;
    }
}

#[derive(Clone)]
struct Emitter(mpsc::UnboundedSender<Event>);

impl Emitter {
    fn emit(&self, event: Event) {
        self.0.send(event).ok();
    }

    fn problem(&self, problem: impl Into<Problem>) {
        self.emit(Event::Problem { problem: problem.into() });
    }
}

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("every supported system has a random source");
    bytes
}
