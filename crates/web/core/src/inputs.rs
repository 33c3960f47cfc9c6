//! The way into one run of the core. What arrives after that run has ended is dropped.

use tokio::sync::mpsc;
use uttt_app::Input;

pub(crate) type Inbox = mpsc::UnboundedReceiver<Input>;

#[derive(Clone)]
pub(crate) struct Queue(mpsc::UnboundedSender<Input>);

pub(crate) fn new() -> (Queue, Inbox) {
    let (sender, inbox) = mpsc::unbounded_channel();
    (Queue(sender), inbox)
}

impl Queue {
    pub fn post(&self, input: Input) {
        drop(self.0.send(input));
    }
}
