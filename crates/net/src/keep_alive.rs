//! A behaviour that keeps chosen connections open while they are idle, and pings one when asked.
//! libp2p's own pings have one pace for good.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    task::{Context, Poll},
    time::Duration,
};

use libp2p::{
    Multiaddr, PeerId, StreamProtocol,
    core::{
        Endpoint,
        transport::PortUse,
        upgrade::{DeniedUpgrade, ReadyUpgrade},
    },
    ping,
    swarm::{
        ConnectionDenied, ConnectionHandler, ConnectionHandlerEvent, ConnectionId, FromSwarm,
        NetworkBehaviour, NotifyHandler, StreamUpgradeError, SubstreamProtocol, ToSwarm,
        handler::ConnectionEvent,
    },
};

#[derive(Debug)]
pub(crate) enum HandlerCommand {
    Keep(bool),
    Ping,
}

/// A ping on this connection was not answered in time.
#[derive(Debug)]
pub(crate) struct PingTimeout(pub PeerId, pub ConnectionId);

pub(crate) struct KeepAlive {
    ping_timeout: Duration,
    /// Those with no relay between, the oldest first.
    connections: BTreeMap<PeerId, Vec<ConnectionId>>,
    kept: BTreeSet<(PeerId, ConnectionId)>,
    queue: VecDeque<ToSwarm<PingTimeout, HandlerCommand>>,
}

impl KeepAlive {
    pub fn new(ping_timeout: Duration) -> Self {
        Self { ping_timeout, connections: BTreeMap::new(), kept: BTreeSet::new(), queue: VecDeque::new() }
    }

    /// The oldest connection to `peer`, which is the one that libp2p makes reservations and circuits on.
    pub fn oldest(&self, peer: &PeerId) -> Option<ConnectionId> {
        self.connections.get(peer)?.first().copied()
    }

    /// Keeps the oldest connection to each of these peers, and lets every other close when it is idle.
    pub fn keep(&mut self, is_wanted: impl Fn(&PeerId) -> bool) {
        let wanted = self.connections.keys().filter(|peer| is_wanted(peer));
        let wanted: BTreeSet<_> = wanted.filter_map(|peer| Some((*peer, self.oldest(peer)?))).collect();
        for changed in std::mem::take(&mut self.kept).symmetric_difference(&wanted) {
            self.command(*changed, HandlerCommand::Keep(wanted.contains(changed)));
        }
        self.kept = wanted;
    }

    pub fn ping(&mut self, peer: PeerId, connection: ConnectionId) {
        self.command((peer, connection), HandlerCommand::Ping);
    }

    fn command(&mut self, (peer_id, connection): (PeerId, ConnectionId), event: HandlerCommand) {
        self.queue.push_back(ToSwarm::NotifyHandler {
            peer_id,
            handler: NotifyHandler::One(connection),
            event,
        });
    }

    fn handler(&self) -> Handler {
        Handler { ping_timeout: self.ping_timeout, is_kept: false, queue: VecDeque::new() }
    }
}

impl NetworkBehaviour for KeepAlive {
    type ConnectionHandler = Handler;
    type ToSwarm = PingTimeout;

    fn handle_established_inbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: &Multiaddr,
    ) -> Result<Handler, ConnectionDenied> {
        Ok(self.handler())
    }

    fn handle_established_outbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: Endpoint,
        _: PortUse,
    ) -> Result<Handler, ConnectionDenied> {
        Ok(self.handler())
    }

    fn on_swarm_event(&mut self, event: FromSwarm) {
        match event {
            FromSwarm::ConnectionEstablished(new) if !new.endpoint.is_relayed() => {
                self.connections.entry(new.peer_id).or_default().push(new.connection_id);
            }
            FromSwarm::ConnectionClosed(old) => {
                let open = self.connections.entry(old.peer_id).or_default();
                open.retain(|id| *id != old.connection_id);
                if open.is_empty() {
                    self.connections.remove(&old.peer_id);
                }
            }
            _ => {}
        }
    }

    fn on_connection_handler_event(&mut self, peer: PeerId, connection: ConnectionId, (): ()) {
        self.queue.push_back(ToSwarm::GenerateEvent(PingTimeout(peer, connection)));
    }

    /// It needs no waker: the task that adds to the queue polls the swarm before it sleeps.
    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ToSwarm<PingTimeout, HandlerCommand>> {
        self.queue.pop_front().map_or(Poll::Pending, Poll::Ready)
    }
}

type Upgrade = ReadyUpgrade<StreamProtocol>;

pub(crate) struct Handler {
    ping_timeout: Duration,
    is_kept: bool,
    queue: VecDeque<ConnectionHandlerEvent<Upgrade, (), ()>>,
}

impl ConnectionHandler for Handler {
    type FromBehaviour = HandlerCommand;
    type ToBehaviour = ();
    type InboundProtocol = DeniedUpgrade;
    type OutboundProtocol = Upgrade;
    type InboundOpenInfo = ();
    type OutboundOpenInfo = ();

    fn listen_protocol(&self) -> SubstreamProtocol<DeniedUpgrade> {
        SubstreamProtocol::new(DeniedUpgrade, ())
    }

    fn connection_keep_alive(&self) -> bool {
        self.is_kept
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ConnectionHandlerEvent<Upgrade, (), ()>> {
        self.queue.pop_front().map_or(Poll::Pending, Poll::Ready)
    }

    fn on_behaviour_event(&mut self, command: HandlerCommand) {
        match command {
            HandlerCommand::Keep(is_kept) => self.is_kept = is_kept,
            // Agreeing on the protocol is a round trip already, and even a refusal is an answer.
            HandlerCommand::Ping => {
                let protocol = SubstreamProtocol::new(ReadyUpgrade::new(ping::PROTOCOL_NAME), ());
                let protocol = protocol.with_timeout(self.ping_timeout);
                self.queue.push_back(ConnectionHandlerEvent::OutboundSubstreamRequest { protocol });
            }
        }
    }

    fn on_connection_event(&mut self, event: ConnectionEvent<DeniedUpgrade, Upgrade>) {
        if let ConnectionEvent::DialUpgradeError(failure) = event
            && matches!(failure.error, StreamUpgradeError::Timeout)
        {
            self.queue.push_back(ConnectionHandlerEvent::NotifyBehaviour(()));
        }
    }
}
