//! The one queue into the core's thread.

use std::sync::mpsc;

use tokio::sync::OwnedSemaphorePermit;
use uttt_app::{Call, Input};

pub(crate) enum Arrival {
    Call(Call),
    /// The permit is its place in the queue: without one, the network waits.
    Remote(Input, OwnedSemaphorePermit),
    Work(Input),
    Stop,
}

#[derive(Clone)]
pub(crate) struct Queue(mpsc::Sender<Arrival>);

pub(crate) type Inbox = mpsc::Receiver<Arrival>;

pub(crate) fn new() -> (Queue, Inbox) {
    let (sender, inbox) = mpsc::channel();
    (Queue(sender), inbox)
}

impl Queue {
    pub fn push(&self, arrival: Arrival) {
        if self.0.send(arrival).is_err() {
            tracing::trace!("the core has stopped");
        }
    }
}
