//! Who is connected to a relay, and how busy it is.

use std::{
    collections::{HashMap, HashSet},
    net::{IpAddr, Ipv6Addr},
};

use libp2p::{Multiaddr, PeerId, relay, swarm::ConnectionId};
use uttt_address as address;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub connections: usize,
    pub reservations: usize,
    pub circuits: u64,
    /// Since the start.
    pub circuits_opened: u64,
    /// Connections, reservations and circuits that were over a limit, since the start.
    pub refused: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    /// The oldest first.
    connections: HashMap<PeerId, Vec<(ConnectionId, Option<IpAddr>)>>,
    per_address: HashMap<Option<IpAddr>, u32>,
    reserved: HashSet<PeerId>,
    circuits_opened: u64,
    circuits_closed: u64,
    pub refused: u64,
}

/// One subscriber has a whole /64 of IPv6.
fn subscriber(address: &Multiaddr) -> Option<IpAddr> {
    address::ip(address).map(|ip| match ip {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    })
}

impl Tally {
    /// Returns how many connections there are from that address now.
    pub fn connected(&mut self, peer: PeerId, id: ConnectionId, from: &Multiaddr) -> u32 {
        self.connections.entry(peer).or_default().push((id, subscriber(from)));
        *self.per_address.entry(subscriber(from)).and_modify(|count| *count += 1).or_insert(1)
    }

    pub fn closed(&mut self, peer: PeerId, id: ConnectionId) {
        let connections = self.connections.entry(peer).or_default();
        for (_, from) in connections.extract_if(.., |(open, _)| *open == id) {
            if *self.per_address.entry(from).and_modify(|count| *count -= 1).or_default() == 0 {
                self.per_address.remove(&from);
            }
        }
        if connections.is_empty() {
            self.connections.remove(&peer);
            self.reserved.remove(&peer);
        }
    }

    pub fn older_connections(&self, peer: &PeerId) -> Vec<ConnectionId> {
        self.connections.get(peer).into_iter().flatten().rev().skip(1).map(|(id, _)| *id).collect()
    }

    pub fn count(&mut self, event: &relay::Event) {
        use relay::{Event::*, StatusCode::ResourceLimitExceeded};
        match event {
            ReservationReqAccepted { src_peer_id, .. } => drop(self.reserved.insert(*src_peer_id)),
            ReservationTimedOut { src_peer_id } => drop(self.reserved.remove(src_peer_id)),
            CircuitReqAccepted { .. } => self.circuits_opened += 1,
            CircuitClosed { .. } => self.circuits_closed += 1,
            ReservationReqDenied { .. } | CircuitReqDenied { status: ResourceLimitExceeded, .. } => {
                self.refused += 1
            }
            _ => {}
        }
    }

    pub fn load(&self) -> Load {
        Load {
            connections: self.connections.values().map(Vec::len).sum(),
            reservations: self.reserved.len(),
            circuits: self.circuits_opened.saturating_sub(self.circuits_closed),
            circuits_opened: self.circuits_opened,
            refused: self.refused,
        }
    }
}
