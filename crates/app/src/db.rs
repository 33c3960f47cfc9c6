//! The store, on a thread of its own so that waiting for the disk holds up no socket.

use std::{path::PathBuf, sync::mpsc};

use serde::{Serialize, de::DeserializeOwned};
use tokio::sync::oneshot;
use uttt_api::{Code, Problem};
use uttt_store::{Status, Store, StoreError};

use crate::{Emitter, problems, saved::Game};

type Job = Box<dyn FnOnce(&mut Option<Store>) + Send>;

#[derive(Clone)]
pub(crate) struct Db {
    jobs: mpsc::Sender<Job>,
    folder: PathBuf,
    events: Emitter,
}

impl Db {
    pub async fn open(folder: PathBuf, events: Emitter) -> Result<Self, Problem> {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let serve = move || {
            let mut store = None;
            inbox.into_iter().for_each(|job| job(&mut store));
        };
        let thread = std::thread::Builder::new().name("store".into()).spawn(serve);
        thread.map_err(|error| problems::of_store(error.into(), &folder))?;
        let db = Self { jobs, folder: folder.clone(), events };
        db.run(move |slot| Store::open(&folder).map(|store| *slot = Some(store))).await?;
        Ok(db)
    }

    pub async fn close(&self) {
        self.run(|slot| Ok(slot.take().map(drop))).await.ok();
    }

    pub async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Problem> {
        self.run(|slot| work(slot.as_mut().ok_or_else(closed)?)).await
    }

    pub async fn game(&self, id: String) -> Result<Game, Problem> {
        Game::decode(self.call(move |store| store.game(&id)).await?.ok_or(Code::NoSuchGame)?)
    }

    pub async fn latest(
        &self,
        statuses: &'static [Status],
        network_only: bool,
        limit: u32,
    ) -> Result<Vec<String>, Problem> {
        self.call(move |store| store.latest(statuses, network_only, limit)).await
    }

    /// A preference that is missing or unreadable takes its default.
    pub async fn preference<T: DeserializeOwned + Default>(&self, key: &'static str) -> Result<T, Problem> {
        let bytes = self.call(move |store| store.preference(key)).await?;
        Ok(bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default())
    }

    pub async fn set_preference(&self, key: &'static str, value: &impl Serialize) -> Result<(), Problem> {
        let bytes = crate::saved::json(value);
        self.call(move |store| store.set_preference(key, &bytes)).await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Option<Store>) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Problem> {
        let (answer, answered) = oneshot::channel();
        let events = self.events.clone();
        let job = move |slot: &mut Option<Store>| {
            let outcome = work(slot);
            if let Some(path) = slot.as_mut().and_then(Store::take_kept_aside) {
                events.problem(Problem::from(Code::DatabaseKeptAside).with("path", path.display()));
            }
            answer.send(outcome).ok();
        };
        self.jobs.send(Box::new(job)).ok();
        answered
            .await
            .unwrap_or_else(|_| Err(closed()))
            .map_err(|error| problems::of_store(error, &self.folder))
    }
}

fn closed() -> StoreError {
    StoreError::Unwritable("the database is closed".into())
}
