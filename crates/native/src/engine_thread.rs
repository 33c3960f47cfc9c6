//! The engine, on a thread of its own that starts when it is first needed.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
};

use uttt_app::{Input, JobId, Question};
use uttt_engine::Engine;

use crate::{
    inbox::{Arrival, Queue},
    random_bytes, spawn,
};

struct Job {
    id: JobId,
    question: Question,
    stop: Arc<AtomicBool>,
}

pub(crate) struct EngineThread {
    queue: Queue,
    jobs: Option<mpsc::Sender<Job>>,
    /// Each lasts as long as its job.
    stops: BTreeMap<JobId, Weak<AtomicBool>>,
}

impl EngineThread {
    pub fn new(queue: Queue) -> Self {
        Self { queue, jobs: None, stops: BTreeMap::new() }
    }

    pub fn think(&mut self, id: JobId, question: Question) {
        let stop = Arc::new(AtomicBool::new(false));
        self.stops.retain(|_, stop| stop.strong_count() > 0);
        self.stops.insert(id, Arc::downgrade(&stop));
        let jobs = self.jobs.get_or_insert_with(|| start(self.queue.clone()));
        if jobs.send(Job { id, question, stop }).is_err() {
            tracing::error!("the engine's thread has ended");
        }
    }

    pub fn stop(&mut self, id: JobId) {
        if let Some(stop) = self.stops.remove(&id).and_then(|stop| stop.upgrade()) {
            stop.store(true, Ordering::Relaxed);
        }
    }
}

fn start(queue: Queue) -> mpsc::Sender<Job> {
    let (jobs, waiting) = mpsc::channel();
    spawn("engine", move || {
        let mut engine = Engine::new(u64::from_ne_bytes(random_bytes()));
        for Job { id, question, stop } in waiting {
            queue.push(Arrival::Work(Input::Answer(id, question.answer(&mut engine, &stop))));
        }
    });
    jobs
}
