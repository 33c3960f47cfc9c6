//! All that the core has of the outside: storage, the time, randomness, and a queue of effects.

use std::{collections::VecDeque, path::PathBuf};

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{RngCore, SeedableRng},
};
use serde::{Serialize, de::DeserializeOwned};
use tracing::warn;
use uttt_api::{Event, Problem};
use uttt_protocol::{PlayerKey, wire::Message};
use uttt_store::{GameWrite, Storage, StoreError};

use super::{
    Config, Effect, Now, TimeZone,
    job::{JobId, Question},
};
use crate::problems;

pub(crate) struct Io {
    pub now: Now,
    pub time_zone: TimeZone,
    storage: Box<dyn Storage>,
    data_dir: PathBuf,
    effects: VecDeque<Effect>,
    random: ChaCha20Rng,
    last_job: JobId,
    /// Whether the player has been told of a failed write, and none has succeeded since.
    has_told_of_failure: bool,
}

impl Io {
    pub fn new(storage: Box<dyn Storage>, config: &Config, seed: [u8; 32], now: Now) -> Self {
        Self {
            now,
            storage,
            time_zone: config.time_zone,
            data_dir: config.data_dir.clone(),
            effects: VecDeque::new(),
            random: ChaCha20Rng::from_seed(seed),
            last_job: JobId::default(),
            has_told_of_failure: false,
        }
    }

    pub fn effect(&mut self, effect: Effect) {
        self.effects.push_back(effect);
    }

    pub fn next_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    pub fn emit(&mut self, event: Event) {
        self.effect(Effect::Emit(event));
    }

    /// Tells the player of something that no request is to blame for.
    pub fn problem(&mut self, problem: impl Into<Problem>) {
        self.emit(Event::Problem { problem: problem.into() });
    }

    /// Tells of a failed write that will be tried again, but not of each try.
    pub fn write_failed(&mut self, problem: Problem) {
        if !self.has_told_of_failure {
            self.has_told_of_failure = true;
            self.problem(problem);
        }
    }

    pub fn send(&mut self, to: PlayerKey, message: &Message) {
        self.effect(Effect::Send(to, message.encode()));
    }

    pub fn new_job(&mut self) -> JobId {
        self.last_job.0 += 1;
        self.last_job
    }

    pub fn think(&mut self, question: Question) -> JobId {
        let job = self.new_job();
        self.effect(Effect::Think(job, question));
        job
    }

    pub fn stop_thinking(&mut self, job: Option<JobId>) {
        self.effects.extend(job.map(Effect::StopThinking));
    }

    pub fn random_bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.random.fill_bytes(&mut bytes);
        bytes
    }

    pub fn storage<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Storage) -> Result<T, StoreError>,
    ) -> Result<T, Problem> {
        let outcome = work(&mut *self.storage);
        if let Some(rescue) = self.storage.take_rescue() {
            self.problem(problems::of_rescue(&rescue));
        }
        outcome.map_err(|error| {
            warn!(%error, "storage failed");
            problems::of_store(error, &self.data_dir)
        })
    }

    /// For storage work that nothing waits on: a failure is only traced.
    pub fn best_effort(&mut self, work: impl FnOnce(&mut dyn Storage) -> Result<(), StoreError>) {
        if self.storage(work).is_err() {
            warn!("some storage work is left for another time");
        }
    }

    pub fn write(&mut self, writes: &[GameWrite]) -> Result<(), Problem> {
        self.storage(|storage| storage.write(writes))?;
        self.has_told_of_failure = false;
        Ok(())
    }

    /// A value that is missing or unreadable takes its default.
    pub fn load_value<T: DeserializeOwned + Default>(&mut self, key: &str) -> Result<T, Problem> {
        let Some(bytes) = self.storage(|storage| storage.preference(key))? else { return Ok(T::default()) };
        Ok(serde_json::from_slice(&bytes).unwrap_or_else(|_| {
            warn!(key, "a saved value is unreadable");
            T::default()
        }))
    }

    /// Saves a value that no game depends on, so a failure is only traced.
    pub fn save_value(&mut self, key: &str, value: &impl Serialize) {
        self.best_effort(|storage| storage.set_preference(key, &json(value)));
    }
}

pub(crate) fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("saved values hold only strings, numbers and lists")
}
