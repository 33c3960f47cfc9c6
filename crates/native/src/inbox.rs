//! The one queue into the core's thread.

use std::sync::mpsc;

use tokio::sync::OwnedSemaphorePermit;
use uttt_app::{Call, Input, NetEvent};

pub(crate) enum Mail {
    Call(Call),
    /// The permit is its place in the queue: without one, the network waits.
    Net(NetEvent, OwnedSemaphorePermit),
    Work(Input),
    Stop,
}

#[derive(Clone)]
pub(crate) struct Mailbox(mpsc::Sender<Mail>);

pub(crate) type Inbox = mpsc::Receiver<Mail>;

pub(crate) fn new() -> (Mailbox, Inbox) {
    let (sender, inbox) = mpsc::channel();
    (Mailbox(sender), inbox)
}

impl Mailbox {
    pub fn post(&self, mail: Mail) {
        if self.0.send(mail).is_err() {
            tracing::trace!("the core has stopped");
        }
    }
}
