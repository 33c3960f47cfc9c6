//! What the network is started with.

use std::time::Duration;

use libp2p::Multiaddr;
use uttt_link::Violation;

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

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(pub(crate) String);

impl From<libp2p::noise::Error> for StartError {
    fn from(error: libp2p::noise::Error) -> Self {
        Self(error.to_string())
    }
}
