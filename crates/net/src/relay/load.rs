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

struct Connection {
    id: ConnectionId,
    from: Option<IpAddr>,
    /// It was open when its peer was granted a reservation. libp2p does not say which connection has that.
    may_be_reserved: bool,
}

#[derive(Default)]
pub(super) struct LoadCounter {
    /// The oldest first.
    connections: HashMap<PeerId, Vec<Connection>>,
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

impl LoadCounter {
    /// Returns how many connections there are from that address now.
    pub fn connected(&mut self, peer: PeerId, id: ConnectionId, from: &Multiaddr) -> u32 {
        let connection = Connection { id, from: subscriber(from), may_be_reserved: false };
        self.connections.entry(peer).or_default().push(connection);
        *self.per_address.entry(subscriber(from)).and_modify(|count| *count += 1).or_insert(1)
    }

    pub fn closed(&mut self, peer: PeerId, id: ConnectionId) {
        let connections = self.connections.entry(peer).or_default();
        for Connection { from, .. } in connections.extract_if(.., |open| open.id == id) {
            if *self.per_address.entry(from).and_modify(|count| *count -= 1).or_default() == 0 {
                self.per_address.remove(&from);
            }
        }
        if connections.is_empty() {
            self.connections.remove(&peer);
            self.reserved.remove(&peer);
        }
    }

    /// `peer` has a new reservation. Returns the connections that may hold an earlier one. A phone on a slow
    /// network connects twice and reserves on the older connection, so age alone does not tell.
    pub fn reserved_anew(&mut self, peer: &PeerId) -> Vec<ConnectionId> {
        let Some(connections) = self.connections.get_mut(peer) else { return Vec::new() };
        let stale = connections.iter().rev().skip(1).filter(|older| older.may_be_reserved);
        let stale = stale.map(|older| older.id).collect();
        connections.iter_mut().for_each(|open| open.may_be_reserved = true);
        stale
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_reservation_ends_only_the_connections_of_an_earlier_one() {
        let mut counter = LoadCounter::default();
        let phone = PeerId::random();
        let [first, spare, moved, moved_spare] = [1, 2, 3, 4].map(ConnectionId::new_unchecked);
        let mut reserve_with = |connections: [ConnectionId; 2]| {
            for id in connections {
                counter.connected(phone, id, &Multiaddr::empty());
            }
            counter.reserved_anew(&phone)
        };
        assert_eq!(reserve_with([first, spare]), []);
        assert_eq!(reserve_with([moved, moved_spare]), [spare, first]);
    }
}
