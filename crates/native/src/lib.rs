//! Drives [`uttt_app::Core`] on a phone or a desktop: a thread for it and SQLite, so that a slow disk holds
//! up no socket; tasks for libp2p and the mailboxes; and a thread for the engine. It decides nothing.
//!
//! This crate is internal: its items may change in any release.

mod background_check;
mod connect;
mod driver;
mod engine_thread;
mod inbox;
mod installation;
mod network;
mod sockets;
mod sync;
mod uptime;

use std::path::{Path, PathBuf};
use uttt_rules::Record;

pub use background_check::{Notice, background_check};
use inbox::{Arrival, Queue};
pub use sync::{Round, sync};
use tokio::sync::{mpsc, watch};
use uttt_api::{Code, Event, GameId, Problem};
use uttt_app::TimeZone;
use uttt_app::store_problem;
pub use uttt_app::{COMPUTER_PACE, Call, OnlineConfig, node_address};
pub use uttt_site::Bundle;
use uttt_store::{Storage, Store};

#[derive(Clone, Debug)]
pub struct Config {
    pub core: uttt_app::Config,
    /// Where the device's key is kept: on a phone, a folder that only encrypted backups take.
    pub key_dir: PathBuf,
    /// Where this installation's id is kept: on a phone, a folder that backups leave out.
    pub installation_dir: PathBuf,
    /// Multiaddrs to listen on. Empty for every interface.
    pub listen: Vec<String>,
    /// With `listen` empty, whether to listen where the last run did.
    pub listen_as_before: bool,
    /// What to serve to friends nearby who have only a browser.
    pub bundle: Option<Bundle>,
    /// For tests: what the date is taken to be at the start, in seconds since 1970.
    pub start_date: Option<i64>,
}

impl Config {
    pub fn new(data_dir: PathBuf) -> Self {
        let mut core = uttt_app::Config::new(data_dir.clone());
        core.time_zone = TimeZone(local_utc_offset);
        if let Ok(site) = std::env::var("UTTT_SITE") {
            core.site = uttt_app::site_address(&site);
        }
        Self {
            key_dir: data_dir.clone(),
            installation_dir: data_dir,
            core,
            bundle: None,
            listen: Vec::new(),
            listen_as_before: false,
            start_date: None,
        }
    }
}

pub type Events = mpsc::UnboundedReceiver<Event>;

#[derive(Clone)]
pub struct App {
    queue: Queue,
    /// Its other end lasts as long as the core's thread.
    running: watch::Sender<()>,
}

impl App {
    /// Call it on a tokio runtime. The first request is the launch: nothing is opened before it.
    pub fn start(config: Config) -> (Self, Events) {
        Self::start_on(open_saved, config)
    }

    fn start_on(open_storage: driver::OpenStorage, config: Config) -> (Self, Events) {
        let (queue, inbox) = inbox::new();
        let (event_outbox, events) = mpsc::unbounded_channel();
        let (running, is_running) = watch::channel(());
        let driver = driver::Driver::new(config, queue.clone(), event_outbox);
        spawn("core", move || {
            driver.run(open_storage, &inbox);
            drop(is_running);
        });
        (Self { queue, running }, events)
    }

    pub fn request(&self, call: impl Into<Call>) {
        self.queue.push(Arrival::Call(call.into()));
    }

    /// Finishes the requests made so far, posts what is due, and lets go of the network and the data folder.
    pub async fn stop(&self) {
        self.queue.push(Arrival::Stop);
        self.running.closed().await;
    }
}

fn open_saved(config: &Config) -> Result<Box<dyn Storage>, Problem> {
    let folder = &config.core.data_dir;
    let store = Store::open(folder).map_err(|error| store_problem(error, folder))?;
    installation::move_keys(config).map_err(|error| store_problem(error.into(), folder))?;
    Ok(Box::new(store.with_key_folder(config.key_dir.clone())))
}

pub fn has_saved_data(folder: &Path) -> bool {
    folder.join(uttt_store::DATABASE_FILE).exists()
}

/// The latest game's record. It works while another process plays.
pub fn export(folder: &Path) -> Result<Record, Problem> {
    uttt_app::export(&mut open_to_read(folder)?, folder, TimeZone(local_utc_offset))
}

fn local_utc_offset(time: i64) -> i32 {
    let utc = chrono::DateTime::from_timestamp(time, 0);
    utc.map_or(0, |utc| utc.with_timezone(&chrono::Local).offset().local_minus_utc())
}

/// The id of the latest game that starts so.
pub fn game_by_start(folder: &Path, start: &str) -> Result<GameId, Problem> {
    uttt_app::game_by_start(&mut open_to_read(folder)?, folder, start)
}

fn open_to_read(folder: &Path) -> Result<Store, Problem> {
    let store = Store::open_to_read(folder).map_err(|error| store_problem(error, folder))?;
    Ok(store.ok_or(Code::NoSuchGame)?)
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().name(name.into()).spawn(work).expect("the system has room for a thread");
}

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("every supported system has a random source");
    bytes
}
