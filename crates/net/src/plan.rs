//! What the owner wants of the network.

use std::collections::{BTreeMap, BTreeSet};

use libp2p::{Multiaddr, PeerId};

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
    /// From [`Event::Servers`](crate::Event::Servers): the way in when no bootstrap node answers.
    pub servers: Vec<Multiaddr>,
    /// What to publish this device under. With any, further relays are looked for too.
    pub publish: BTreeSet<Topic>,
    /// The peers of `Plan::dial` to look up while they are lost.
    pub find: BTreeMap<PeerId, Topic>,
}
