//! From connections to links: which one to open, and what the owner hears of them.

use std::time::Duration;

use libp2p::{PeerId, core::ConnectedPoint, swarm::ConnectionId};
use tokio::time::Instant;

use super::Node;
use crate::{
    Event,
    connections::Connection,
    dialler::Grade,
    links::{LinkId, Report},
    streams::Outcome,
};

/// Relays cut circuits as a matter of course, so a relayed link is not reported lost for this long.
const CIRCUIT_GRACE: Duration = Duration::from_secs(2);

/// The link that the owner last heard of.
pub(super) struct Announced {
    link: LinkId,
    is_relayed: bool,
    lost_at: Option<Instant>,
}

impl Node {
    pub(super) fn on_connection(&mut self, peer: PeerId, id: ConnectionId, endpoint: ConnectedPoint) {
        let limit =
            self.online.circuit_limit(endpoint.get_remote_address()).filter(|_| endpoint.is_relayed());
        let renew_at = limit.and_then(|limit| Instant::now().checked_add(limit / 4 * 3));
        let is_upgrade = self.connections.grade(&self.links, &peer) > Grade::None;
        // A punched connection may count as either side's dial.
        let is_spare = endpoint.is_dialer() || is_upgrade && !endpoint.is_relayed();
        let connection = Connection {
            peer,
            endpoint,
            is_upgrade,
            is_spare,
            is_opening_link: false,
            has_accepted_link: false,
            renew_at,
        };
        self.connections.0.insert(id, connection);
        self.open_link_if_better(peer, id);
        for oldest in self.connections.surplus(&self.dialler.plan.keep) {
            self.swarm.close_connection(oldest);
        }
    }

    fn open_link_if_better(&mut self, peer: PeerId, id: ConnectionId) {
        let best = self.connections.grade(&self.links, &peer);
        let Some(connection) = self.connections.0.get_mut(&id) else { return };
        if connection.is_spare && self.dialler.wants(&peer) && connection.grade() > best {
            (connection.is_spare, connection.is_opening_link) = (false, true);
            self.swarm.behaviour_mut().streams.open(peer, id);
        }
    }

    /// After a link has failed to open. When both transports punch through, each side keeps the
    /// first that it sees, so the connection that was tried may be the one that the peer dropped.
    pub(super) fn try_spare_connections(&mut self, peer: PeerId) {
        let newest_first = self.connections.0.iter().rev().filter(|(_, connection)| connection.peer == peer);
        for id in newest_first.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.open_link_if_better(peer, id);
        }
    }

    pub(super) async fn on_stream(&mut self, peer: PeerId, id: ConnectionId, outcome: Outcome) {
        let best = self.connections.grade(&self.links, &peer);
        let Some(connection) = self.connections.0.get_mut(&id) else { return };
        connection.is_opening_link &= matches!(outcome, Outcome::Accepted(_));
        match outcome {
            // A better way has turned up meanwhile.
            Outcome::Opened(_) if connection.grade() < best => {}
            Outcome::Opened(stream) => {
                self.links.close(|link| link.ours && link.peer == peer);
                self.links.add(peer, id, stream, true);
            }
            Outcome::Accepted(_) if connection.has_accepted_link => {}
            Outcome::Accepted(stream) => {
                connection.has_accepted_link = true;
                self.links.add(peer, id, stream, false);
            }
            Outcome::Unsupported if !connection.is_upgrade => {
                self.swarm.close_connection(id);
                self.dialler.is_incompatible(peer);
                self.emit(Event::Incompatible(peer)).await;
            }
            Outcome::Failed | Outcome::Unsupported => {
                self.swarm.close_connection(id);
                self.try_spare_connections(peer);
            }
        }
        self.announce(peer).await;
    }

    pub(super) async fn on_report(&mut self, report: Report) {
        match report {
            Report::Message(peer, message) => self.emit(Event::Message(peer, message)).await,
            Report::Ended(id) => {
                let Some(link) = self.links.remove(id) else { return };
                if !self.links.uses(link.connection) {
                    self.swarm.close_connection(link.connection);
                }
                self.announce(link.peer).await;
                self.dial();
            }
        }
    }

    /// Tells the owner if the link in use for `peer` has changed.
    pub(super) async fn announce(&mut self, peer: PeerId) {
        let now = Instant::now();
        let event = match (self.links.in_use(&peer), self.announced.get_mut(&peer)) {
            (Some(link), known) if known.as_ref().is_none_or(|known| known.link != link.id) => {
                let route =
                    self.connections.0.get(&link.connection).map(Connection::route).unwrap_or_default();
                self.announced
                    .insert(peer, Announced { link: link.id, is_relayed: route.is_relayed, lost_at: None });
                Event::Linked { peer, route }
            }
            (None, Some(known)) => {
                if known.is_relayed && now < *known.lost_at.get_or_insert(now) + CIRCUIT_GRACE {
                    return;
                }
                self.announced.remove(&peer);
                Event::Unlinked(peer)
            }
            _ => return,
        };
        self.emit(event).await;
    }

    /// Reports the relayed links that have not come back in time.
    pub(super) async fn announce_losses(&mut self) {
        let lost = self.announced.iter().filter(|(_, announced)| announced.lost_at.is_some());
        for peer in lost.map(|(peer, _)| *peer).collect::<Vec<_>>() {
            self.announce(peer).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use libp2p::{
        core::{Endpoint, transport::PortUse},
        identity::Keypair,
        swarm::SwarmEvent,
    };

    use super::*;
    use crate::Config;

    #[tokio::test]
    async fn when_the_peer_drops_one_of_two_punched_connections_the_other_is_used() {
        for is_closed_first in [true, false] {
            let config = Config {
                keypair: Keypair::generate_ed25519(),
                protocol: "/test",
                max_message_bytes: 1,
                farewell: |_| Vec::new(),
                listen: vec!["/ip4/127.0.0.1/tcp/0".parse().unwrap()],
                bound_before: Vec::new(),
                silence: Duration::from_secs(5),
            };
            let mut node = Node::new(config, tokio::sync::mpsc::channel(8).0).unwrap();
            let peer = PeerId::random();
            node.dialler.plan.dial.insert(peer, Vec::new());
            let [tcp, quic] = [1, 2].map(ConnectionId::new_unchecked);
            let dialled = ConnectedPoint::Dialer {
                address: "/ip4/127.0.0.1/tcp/1".parse().unwrap(),
                role_override: Endpoint::Dialer,
                port_use: PortUse::Reuse,
            };
            let accepted = ConnectedPoint::Listener {
                local_addr: "/ip4/127.0.0.1/udp/2/quic-v1".parse().unwrap(),
                send_back_addr: "/ip4/127.0.0.1/udp/3/quic-v1".parse().unwrap(),
            };
            node.on_connection(peer, tcp, dialled.clone());
            node.on_connection(peer, quic, accepted);
            assert!(!node.connections.0[&quic].is_opening_link);

            if is_closed_first {
                let closed = SwarmEvent::ConnectionClosed {
                    peer_id: peer,
                    connection_id: tcp,
                    endpoint: dialled,
                    num_established: 1,
                    cause: None,
                };
                node.on_swarm_event(closed).await;
            } else {
                node.on_stream(peer, tcp, Outcome::Failed).await;
            }
            assert!(node.connections.0[&quic].is_opening_link, "closed first: {is_closed_first}");
        }
    }
}
