//! What the owner hears of the network.

use std::{collections::BTreeSet, net::SocketAddr};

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
    /// Whether mobile data is this device's only network. It comes on a change, just before `Listening`.
    OnlyMobileData(bool),
    /// Where a browser nearby would reach this device by TCP. It comes on a change, just before `Listening`.
    LocalListener(Option<SocketAddr>),
    /// Kademlia servers that have answered lately, in the network that `bootstrap` leads into.
    Servers {
        bootstrap: Vec<Multiaddr>,
        met: Vec<Multiaddr>,
    },
    /// By this device's clock a relay's reservation had expired when it was granted. It comes once.
    ClockWrong,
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
