//! What the owner hears of the network.

use std::collections::BTreeSet;

use uttt_address::{Multiaddr, PeerId, Route};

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
