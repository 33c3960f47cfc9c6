//! Long work, in workers that start when they are first needed.

use std::{cell::RefCell, rc::Rc, time::Duration};

use gloo_events::EventListener;
use js_sys::Array;
use n0_future::time::sleep;
use tokio::sync::mpsc;
use uttt_api::{Code, Event, Problem};
use uttt_app::{Answer, Input, JobId, Question, ReadGames, Records};
use uttt_sorted::SortedSet;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::{emit, inputs::InputSender};

const RETRY: Duration = Duration::from_secs(3);

/// A worker that runs `jobs.js`. It answers with text, and before that may tell its progress as a pair of
/// numbers, or part of the answer as an array of one text.
struct JobWorker {
    worker: Worker,
    replies: mpsc::UnboundedReceiver<JsValue>,
    _listeners: [EventListener; 2],
}

impl JobWorker {
    fn start() -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options("./jobs.js", &options).ok()?;
        let (reply, replies) = mpsc::unbounded_channel();
        let listeners = ["message", "error"].map(|name| {
            let reply = reply.clone();
            EventListener::new(&worker, name, move |event| {
                drop(reply.send(event.dyn_ref().map_or(JsValue::NULL, MessageEvent::data)));
            })
        });
        Some(Self { worker, replies, _listeners: listeners })
    }

    /// `None` if the worker has failed.
    async fn ask(
        &mut self,
        task: &str,
        json: &str,
        mut on_news: impl FnMut(Array) -> Option<()>,
    ) -> Option<String> {
        self.worker.post_message(&Array::of2(&task.into(), &json.into())).ok()?;
        loop {
            match self.replies.recv().await?.dyn_into::<Array>() {
                Ok(news) => on_news(news)?,
                Err(answer) => return answer.as_string(),
            }
        }
    }
}

impl Drop for JobWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

pub(crate) fn read(job: JobId, records: Records, sender: InputSender) {
    spawn_local(async move {
        let read = async {
            let mut batches = ReadGames::default();
            let on_news = |news: Array| {
                match news.get(0).as_string() {
                    Some(batch) => batches.append(serde_json::from_slice(batch.as_bytes()).ok()?),
                    None => {
                        let (done, total) = (news.get(0).as_f64()? as u32, news.get(1).as_f64()? as u32);
                        sender.send(Input::Reading { job, done, total });
                    }
                }
                Some(())
            };
            let answer =
                JobWorker::start()?.ask("read", &serde_json::to_string(&records).ok()?, on_news).await?;
            let mut read: Result<ReadGames, Problem> = serde_json::from_slice(answer.as_bytes()).ok()?;
            if let Ok(read) = &mut read {
                read.append(batches);
            }
            Some(read)
        };
        sender.send(Input::Read(job, read.await.unwrap_or(Err(Code::PartMissing.into()))));
    });
}

pub(crate) struct EngineQueue {
    questions: mpsc::UnboundedSender<(JobId, Question)>,
    wanted: Rc<RefCell<SortedSet<JobId>>>,
}

impl EngineQueue {
    pub fn start(sender: InputSender) -> Self {
        let (questions, waiting) = mpsc::unbounded_channel();
        let wanted = Rc::default();
        spawn_local(answer_in_turn(waiting, Rc::clone(&wanted), sender));
        Self { questions, wanted }
    }

    pub fn think(&self, job: JobId, question: Question) {
        self.wanted.borrow_mut().insert(job);
        self.questions.send((job, question)).ok().expect_throw("its task lasts as long as it does");
    }

    /// A search that has begun runs on, and the core ignores its answer.
    pub fn stop(&self, job: JobId) {
        self.wanted.borrow_mut().remove(&job);
    }
}

impl Drop for EngineQueue {
    fn drop(&mut self) {
        self.wanted.borrow_mut().clear();
    }
}

async fn answer_in_turn(
    mut questions: mpsc::UnboundedReceiver<(JobId, Question)>,
    wanted: Rc<RefCell<SortedSet<JobId>>>,
    sender: InputSender,
) {
    let mut worker = None;
    while let Some((job, question)) = questions.recv().await {
        let mut has_told = false;
        while wanted.borrow().contains(&job) {
            let answer = think(&mut worker, &question).await;
            if answer.is_none() && !std::mem::replace(&mut has_told, true) {
                emit(&Event::Problem { problem: Code::PartMissing.into() });
            }
            // Every later request waits behind a fair start, so the game begins without.
            let instead = matches!(question, Question::FairStart { .. }).then(|| Answer::Opening(Vec::new()));
            match answer.or(instead) {
                Some(answer) => {
                    wanted.borrow_mut().remove(&job);
                    sender.send(Input::Answer(job, answer));
                }
                None => sleep(RETRY).await,
            }
        }
    }
}

/// Keeps the worker for the next question, unless it has failed.
async fn think(kept: &mut Option<JobWorker>, question: &Question) -> Option<Answer> {
    let mut worker = kept.take().or_else(JobWorker::start)?;
    let answer = worker.ask("think", &serde_json::to_string(question).ok()?, |_| Some(())).await?;
    *kept = Some(worker);
    serde_json::from_slice(answer.as_bytes()).ok()
}
