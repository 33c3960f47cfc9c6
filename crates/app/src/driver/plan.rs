//! Whom the network should reach, and how. It is stated whole, and the driver keeps trying to make it true.

use uttt_address::Multiaddr;
use uttt_protocol::{PlayerKey, Secret};
use uttt_sorted::{SortedMap, SortedSet};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// Peers to stay linked to, with the addresses known for them.
    pub dial: SortedMap<PlayerKey, Vec<Multiaddr>>,
    /// Peers whose links are never dropped to make room.
    pub keep: SortedSet<PlayerKey>,
    /// Whether to announce this device, and look for others, nearby.
    pub discover: bool,
    /// Whether to link to every peer that is found that way.
    pub browse: bool,
    /// Relays to be reachable through, the most wanted first.
    pub reserve_at: Vec<Multiaddr>,
    /// The nodes to join Kademlia through.
    pub bootstrap: Vec<Multiaddr>,
    /// Kademlia servers that have answered before, for when those nodes are dead.
    pub servers: Vec<Multiaddr>,
    /// The secrets of the matches to be found by there.
    pub publish: SortedSet<Secret>,
    /// The hosts to look up there while they are lost.
    pub find: SortedMap<PlayerKey, Secret>,
}

impl Plan {
    pub(crate) fn add_dial(&mut self, peer: PlayerKey, addresses: impl IntoIterator<Item = Multiaddr>) {
        extend_with_new(self.dial.get_or_default(peer), addresses);
    }

    pub(crate) fn add_relays(&mut self, relays: impl IntoIterator<Item = Multiaddr>) {
        extend_with_new(&mut self.reserve_at, relays);
    }
}

fn extend_with_new(known: &mut Vec<Multiaddr>, addresses: impl IntoIterator<Item = Multiaddr>) {
    for address in addresses {
        if !known.contains(&address) {
            known.push(address);
        }
    }
}
