//! Links to peers over libp2p: discovery, dialling, relays and framing. It knows nothing of the game.
//!
//! The owner states whom it wants to reach as a [`Plan`], and hears of links as [`Event`]s.
//!
//! This crate is internal: its items may change in any release.

mod connections;
mod dialler;
mod discovery;
mod link;
mod links;
mod listeners;
mod node;
mod online;
pub mod relay;
mod retry;
mod streams;
mod swarm;

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

pub use listeners::listen_like;
use tokio::{sync::mpsc, task::JoinHandle};
use uttt_address as address;
pub use uttt_address::{
    Multiaddr, PUBLIC_BOOTSTRAP, PeerId, Route, circuit_through, is_circuit, is_global_ipv6, is_loopback,
    is_private, split_peer,
};

/// Past this, links are not read until the owner has caught up.
const QUEUED_EVENTS: usize = 64;

pub struct Config {
    pub keypair: libp2p::identity::Keypair,
    pub protocol: &'static str,
    pub max_message_bytes: usize,
    /// The last message to a peer that breaks a limit.
    pub farewell: fn(Violation) -> Vec<u8>,
    /// Where to listen. Empty for every interface, over QUIC and TCP.
    pub listen: Vec<Multiaddr>,
    /// `bound` from an earlier run: its ports are taken again where they are free.
    pub bound_before: Vec<Multiaddr>,
    /// A link that is silent for this long is dropped.
    pub silence: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    TooLarge,
    TooFast,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// Peers to stay linked to, with the addresses known for them.
    pub dial: BTreeMap<PeerId, Vec<Multiaddr>>,
    /// Peers whose links are never dropped to make room.
    pub keep: BTreeSet<PeerId>,
    /// Whether to announce this device, and look for others, by mDNS.
    pub discover: bool,
    /// Whether to link to every peer that is found that way.
    pub browse: bool,
    pub online: OnlinePlan,
}

/// What a host is published under in Kademlia.
pub type Topic = [u8; 32];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OnlinePlan {
    /// Relays to be reachable through, the most wanted first.
    pub reserve_at: Vec<Multiaddr>,
    /// The nodes to join Kademlia through. With none, the rest of this plan is not followed.
    pub bootstrap: Vec<Multiaddr>,
    /// What to publish this device under. With any, further relays are looked for too.
    pub publish: BTreeSet<Topic>,
    /// The peers of `Plan::dial` to look up while they are lost.
    pub find: BTreeMap<PeerId, Topic>,
}

#[derive(Debug)]
pub enum Event {
    /// `bound` is what was asked for, with the ports it got; `addresses` are for others to dial.
    Listening {
        bound: Vec<Multiaddr>,
        addresses: Vec<Multiaddr>,
    },
    /// `circuits` are where others can dial this device through relays.
    Relays {
        circuits: Vec<Multiaddr>,
        reached: BTreeSet<PeerId>,
    },
    /// Comes again whenever the link in use changes, since messages may have been lost.
    Linked {
        peer: PeerId,
        route: Route,
    },
    Unlinked(PeerId),
    Message(PeerId, Vec<u8>),
    /// The peer was reached, but does not speak our protocol.
    Incompatible(PeerId),
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

impl From<libp2p::noise::Error> for StartError {
    fn from(error: libp2p::noise::Error) -> Self {
        Self(error.to_string())
    }
}

enum Command {
    Plan(Plan),
    Send(PeerId, Vec<u8>),
    Wake,
    Stop,
}

/// A way to send, for any task.
#[derive(Clone)]
pub struct Sender(mpsc::UnboundedSender<Command>);

impl Sender {
    /// Without a link, the message is dropped.
    pub fn send(&self, peer: PeerId, message: Vec<u8>) {
        self.command(Command::Send(peer, message));
    }

    pub fn follow(&self, plan: Plan) {
        self.command(Command::Plan(plan));
    }

    /// After the device has slept: listens, discovers and dials again at once.
    pub fn wake(&self) {
        self.command(Command::Wake);
    }

    fn command(&self, command: Command) {
        self.0.send(command).ok();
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
        let node = node::Node::new(config, event_outbox)?;
        Ok(Self { sender: Sender(commands), events, task: tokio::spawn(node.run(command_inbox)) })
    }

    pub fn sender(&self) -> &Sender {
        &self.sender
    }

    pub fn follow(&self, plan: Plan) {
        self.sender.follow(plan);
    }

    /// After the device has slept: listens, discovers and dials again at once.
    pub fn wake(&self) {
        self.sender.wake();
    }

    pub async fn next_event(&mut self) -> Option<Event> {
        self.events.recv().await
    }

    /// Gives what has been sent a moment to arrive, and closes the sockets.
    pub async fn stop(self) {
        self.sender.command(Command::Stop);
        drop(self.events);
        self.task.await.ok();
    }
}
