//! The engine, on a thread of its own that starts when it is first needed.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
    mpsc,
};

use tokio::sync::oneshot;
use uttt_api::{Proof, Verdict};
use uttt_engine::{Analysis, Engine};

type Job = Box<dyn FnOnce(&mut Engine) + Send>;

#[derive(Clone, Default)]
pub(crate) struct Thinker(Arc<OnceLock<mpsc::Sender<Job>>>);

struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Thinker {
    /// Dropping the future stops the work. It gives `None` if the thread could not be started.
    pub fn think<T, W>(&self, work: W) -> impl Future<Output = Option<T>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&mut Engine, &AtomicBool) -> T + Send + 'static,
    {
        let (stop, (answer, answered)) = (Arc::new(AtomicBool::new(false)), oneshot::channel());
        let guard = StopOnDrop(stop.clone());
        self.0.get_or_init(start).send(Box::new(move |engine| drop(answer.send(work(engine, &stop))))).ok();
        async move {
            let _guard = guard;
            answered.await.ok()
        }
    }
}

fn start() -> mpsc::Sender<Job> {
    let (jobs, inbox) = mpsc::channel::<Job>();
    let serve = move || {
        let mut engine = Engine::new(u64::from_ne_bytes(crate::random_bytes()));
        inbox.into_iter().for_each(|job| job(&mut engine));
    };
    std::thread::Builder::new().name("engine".into()).spawn(serve).ok();
    jobs
}

pub(crate) fn verdict(analysis: &Analysis) -> Verdict {
    Verdict {
        best: analysis.best,
        chances: analysis.chances.iter().map(|chance| (chance * 1000.0).round() as u16).collect(),
        proof: analysis.proof.map(|proof| Proof { winner: proof.winner, moves: proof.moves }),
    }
}
