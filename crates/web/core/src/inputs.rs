//! The way into one run of the core. What arrives after that run has ended is dropped.

use tokio::sync::mpsc;
use uttt_app::Input;

pub(crate) type InputReceiver = mpsc::UnboundedReceiver<Input>;

#[derive(Clone)]
pub(crate) struct InputSender(mpsc::UnboundedSender<Input>);

pub(crate) fn channel() -> (InputSender, InputReceiver) {
    let (sender, receiver) = mpsc::unbounded_channel();
    (InputSender(sender), receiver)
}

impl InputSender {
    pub fn send(&self, input: Input) {
        drop(self.0.send(input));
    }
}
