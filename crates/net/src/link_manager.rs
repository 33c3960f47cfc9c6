//! From connections to links: which one to open, and what the owner hears of them.

use std::{collections::BTreeMap, time::Duration};

use libp2p::{Multiaddr, PeerId, Swarm, core::ConnectedPoint, swarm::ConnectionId};
use tokio::time::Instant;
use tracing::debug;
use uttt_address as address;

use crate::{
    connection::{Connection, PathQuality},
    dialler::Dialler,
    event::Event,
    links::{Link, LinkId, Links},
    streams::Outcome,
    swarm::Behaviour,
};

/// Relays cut circuits as a matter of course, so a relayed link is not reported lost for this long.
const CIRCUIT_GRACE: Duration = Duration::from_secs(2);
/// Past this, the oldest connection from a stranger makes room for the newest.
const MAX_STRANGERS: usize = 32;

/// The link that the owner last heard of.
struct Announced {
    link: LinkId,
    is_relayed: bool,
    lost_at: Option<Instant>,
}

pub(crate) struct LinkManager {
    pub links: Links,
    /// Ids rise, so the oldest comes first.
    connections: BTreeMap<ConnectionId, Connection>,
    announced: BTreeMap<PeerId, Announced>,
}

impl LinkManager {
    pub fn new(links: Links) -> Self {
        Self { links, connections: BTreeMap::new(), announced: BTreeMap::new() }
    }

    /// Of the link that is in use for `peer`, or of a better one that is being opened.
    pub fn quality(&self, peer: &PeerId) -> PathQuality {
        let in_use = self.links.in_use(peer).and_then(|link| self.connections.get(&link.connection));
        let opening = self.connections.values().filter(|open| open.peer == *peer && open.is_opening_link);
        in_use.into_iter().chain(opening).map(Connection::quality).max().unwrap_or(PathQuality::None)
    }

    /// Where `connection` leads, if this device dialled it with no relay between.
    pub fn dialled_directly(&self, connection: ConnectionId) -> Option<Multiaddr> {
        let connection = self.connections.get(&connection)?;
        if !connection.endpoint.is_dialer() || connection.quality() != PathQuality::Direct {
            return None;
        }
        connection.route().address
    }

    /// Closes the links that this device opened, and that the plan has no more use for.
    pub fn close_unwanted(&mut self, dialler: &Dialler) {
        let is_unwanted = |link: &Link| {
            if !dialler.wants(&link.peer) {
                return !dialler.plan.keep.contains(&link.peer);
            }
            let path = self.connections.get(&link.connection);
            path.is_some_and(|path| path.endpoint.is_relayed())
                && !dialler.addresses(&link.peer).any(address::is_circuit)
        };
        self.links.close("it is no longer needed", |link| link.ours && is_unwanted(link));
    }

    /// `limit` is how long a circuit's relay lets it last.
    pub fn on_connection(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        dialler: &Dialler,
        peer: PeerId,
        id: ConnectionId,
        endpoint: ConnectedPoint,
        limit: Option<Duration>,
    ) {
        let is_upgrade = self.quality(&peer) > PathQuality::None;
        // A punched connection may count as either side's dial.
        let is_spare = endpoint.is_dialer() || is_upgrade && !endpoint.is_relayed();
        let connection = Connection {
            peer,
            endpoint,
            is_upgrade,
            is_spare,
            is_opening_link: false,
            has_accepted_link: false,
            renew_at: limit.and_then(|limit| Instant::now().checked_add(limit / 4 * 3)),
        };
        self.connections.insert(id, connection);
        self.open_link_if_better(swarm, dialler, peer, id);
        let is_from_stranger =
            |open: &Connection| open.endpoint.is_listener() && !dialler.plan.keep.contains(&open.peer);
        let strangers = self.connections.iter().filter(|(_, open)| is_from_stranger(open));
        for (&oldest, _) in strangers.rev().skip(MAX_STRANGERS) {
            debug!("too many strangers are connected, so the oldest is dropped");
            swarm.close_connection(oldest);
        }
    }

    pub fn on_connection_closed(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        dialler: &Dialler,
        id: ConnectionId,
    ) {
        if let Some(closed) = self.connections.remove(&id)
            && closed.is_opening_link
        {
            self.try_spare_connections(swarm, dialler, closed.peer);
        }
        self.links.close("its connection closed", |link| link.connection == id);
    }

    /// Gives [`Event::Incompatible`] if the peer does not speak our protocol.
    pub fn on_stream(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        dialler: &mut Dialler,
        peer: PeerId,
        id: ConnectionId,
        outcome: Outcome,
    ) -> Option<Event> {
        let best = self.quality(&peer);
        let connection = self.connections.get_mut(&id)?;
        connection.is_opening_link &= matches!(outcome, Outcome::Accepted(_));
        match outcome {
            // A better path has turned up meanwhile.
            Outcome::Opened(_) if connection.quality() < best => {}
            Outcome::Opened(stream) => {
                self.links.close("a newer one replaces it", |link| link.ours && link.peer == peer);
                self.links.add(peer, id, stream, true);
            }
            Outcome::Accepted(_) if connection.has_accepted_link => {
                debug!(%peer, "a second link on one connection is refused");
            }
            Outcome::Accepted(stream) => {
                connection.has_accepted_link = true;
                self.links.add(peer, id, stream, false);
            }
            Outcome::Unsupported if !connection.is_upgrade => {
                debug!(%peer, "the peer does not speak our protocol");
                swarm.close_connection(id);
                dialler.mark_incompatible(peer);
                return Some(Event::Incompatible(peer));
            }
            Outcome::Failed(_) | Outcome::Unsupported => {
                let reason = if let Outcome::Failed(error) = &outcome { error } else { "not offered there" };
                debug!(%peer, reason, "a link did not open");
                swarm.close_connection(id);
                self.try_spare_connections(swarm, dialler, peer);
            }
        }
        None
    }

    /// Returns whose link it was.
    pub fn on_link_ended(&mut self, swarm: &mut Swarm<Behaviour>, id: LinkId) -> Option<PeerId> {
        let link = self.links.remove(id)?;
        if !self.links.uses(link.connection) {
            swarm.close_connection(link.connection);
        }
        Some(link.peer)
    }

    /// What to tell the owner, if the link in use for `peer` has changed since it last heard.
    pub fn take_change(&mut self, peer: PeerId) -> Option<Event> {
        if let Some(link) = self.links.in_use(&peer) {
            if self.announced.get(&peer).is_some_and(|known| known.link == link.id) {
                return None;
            }
            let route = self.connections.get(&link.connection).map(Connection::route).unwrap_or_default();
            let announced = Announced { link: link.id, is_relayed: route.is_relayed, lost_at: None };
            self.announced.insert(peer, announced);
            debug!(%peer, address = ?route.address, relayed = route.is_relayed, "linked");
            return Some(Event::Linked { peer, route });
        }
        let known = self.announced.get_mut(&peer)?;
        let now = Instant::now();
        if known.is_relayed && now < *known.lost_at.get_or_insert(now) + CIRCUIT_GRACE {
            return None;
        }
        self.announced.remove(&peer);
        debug!(%peer, "no link is left");
        Some(Event::Unlinked(peer))
    }

    /// The peers whose relayed links are lost, which the owner has not heard yet.
    pub fn in_grace(&self) -> Vec<PeerId> {
        let lost = self.announced.iter().filter(|(_, announced)| announced.lost_at.is_some());
        lost.map(|(peer, _)| *peer).collect()
    }

    fn open_link_if_better(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        dialler: &Dialler,
        peer: PeerId,
        id: ConnectionId,
    ) {
        let best = self.quality(&peer);
        let Some(connection) = self.connections.get_mut(&id) else { return };
        if connection.is_spare && dialler.wants(&peer) && connection.quality() > best {
            connection.is_spare = false;
            connection.is_opening_link = true;
            swarm.behaviour_mut().streams.open(peer, id);
        }
    }

    /// After a link has failed to open. When both transports punch through, each side keeps the
    /// first that it sees, so the connection that was tried may be the one that the peer dropped.
    fn try_spare_connections(&mut self, swarm: &mut Swarm<Behaviour>, dialler: &Dialler, peer: PeerId) {
        let newest_first = self.connections.iter().rev().filter(|(_, connection)| connection.peer == peer);
        for id in newest_first.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.open_link_if_better(swarm, dialler, peer, id);
        }
    }
}

#[cfg(test)]
mod tests {
    use libp2p::{
        core::{Endpoint, transport::PortUse},
        identity::Keypair,
    };
    use uttt_link::Limits;

    use super::*;

    #[tokio::test]
    async fn when_the_peer_drops_one_of_two_punched_connections_the_other_is_used() {
        for is_closed_first in [true, false] {
            let silence = Duration::from_secs(5);
            let mut swarm = crate::swarm::build(Keypair::generate_ed25519(), "/test", silence).unwrap();
            let limits = Limits { max_message_bytes: 1, silence, farewell: |_| Vec::new() };
            let mut link_manager = LinkManager::new(Links::new(limits, tokio::sync::mpsc::channel(8).0));
            let peer = PeerId::random();
            let mut dialler = Dialler::default();
            dialler.plan.dial.insert(peer, Vec::new());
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
            for (id, endpoint) in [(tcp, dialled), (quic, accepted)] {
                link_manager.on_connection(&mut swarm, &dialler, peer, id, endpoint, None);
            }
            assert!(!link_manager.connections[&quic].is_opening_link);

            if is_closed_first {
                link_manager.on_connection_closed(&mut swarm, &dialler, tcp);
            } else {
                link_manager.on_stream(&mut swarm, &mut dialler, peer, tcp, Outcome::Failed("reset".into()));
            }
            assert!(link_manager.connections[&quic].is_opening_link, "closed first: {is_closed_first}");
        }
    }
}
