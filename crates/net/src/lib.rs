//! Links to peers over libp2p: discovery, dialling, relays and framing. It knows nothing of the game.
//!
//! The owner states whom it wants to reach as a [`Plan`], and hears of links as [`Event`]s.
//!
//! This crate is internal: its items may change in any release.

mod cause;
mod config;
mod connection;
mod dialler;
mod discovery;
mod event;
mod interfaces;
mod keep_alive;
mod link_manager;
mod links;
mod listeners;
mod node;
mod online;
mod plan;
pub mod relay;
mod retry;
mod streams;
mod swarm;
mod swarm_log;
#[cfg(test)]
mod tests;
mod urgency;

pub use config::{Config, StartError};
pub use event::Event;
pub use listeners::listen_like;
use node::{Command, Node};
pub use plan::{OnlinePlan, Plan, Topic};
use tokio::{sync::mpsc, task::JoinHandle};
use tracing::{debug, warn};
pub use uttt_address::{
    Multiaddr, PUBLIC_BOOTSTRAP, PeerId, Route, circuit_through, is_circuit, is_global_ipv6, is_loopback,
    is_private, split_peer,
};
pub use uttt_link::Violation;

/// Past this, links are not read until the owner has caught up.
const QUEUED_EVENTS: usize = 64;

/// A way to send and to steer, for any task or thread.
#[derive(Clone)]
pub struct Sender(mpsc::UnboundedSender<Command>);

impl Sender {
    /// Without a link, the message is dropped.
    pub fn send(&self, peer: PeerId, message: Vec<u8>) {
        self.command(Command::Send(peer, message));
    }

    /// Two devices may have one id, each with a link of its own.
    pub fn send_on_every_link(&self, peer: PeerId, message: Vec<u8>) {
        self.command(Command::SendOnEveryLink(peer, message));
    }

    pub fn follow(&self, plan: Plan) {
        self.command(Command::Plan(plan));
    }

    /// After the device has slept: listens, discovers and dials again at once.
    pub fn wake(&self) {
        self.command(Command::Wake);
    }

    /// The peer is known to be there: dials it at once, however long the wait had grown.
    pub fn redial(&self, peer: PeerId) {
        self.command(Command::Redial(peer));
    }

    fn command(&self, command: Command) {
        if self.0.send(command).is_err() {
            debug!("the network has stopped, so a command is dropped");
        }
    }
}

pub struct Net {
    sender: Sender,
    events: mpsc::Receiver<Event>,
    task: JoinHandle<()>,
}

impl Net {
    /// Opens the sockets. Call it on a tokio runtime.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let (commands, command_inbox) = mpsc::unbounded_channel();
        let (event_outbox, events) = mpsc::channel(QUEUED_EVENTS);
        let node = Node::new(config, event_outbox)?;
        Ok(Self { sender: Sender(commands), events, task: tokio::spawn(node.run(command_inbox)) })
    }

    pub fn sender(&self) -> &Sender {
        &self.sender
    }

    pub fn follow(&self, plan: Plan) {
        self.sender.follow(plan);
    }

    pub async fn next_event(&mut self) -> Option<Event> {
        self.events.recv().await
    }

    /// Gives what has been sent a moment to arrive, and closes the sockets.
    pub async fn stop(self) {
        self.sender.command(Command::Stop);
        drop(self.events);
        if let Err(error) = self.task.await {
            warn!(%error, "the network's task failed");
        }
    }
}
