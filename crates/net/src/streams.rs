//! A behaviour that opens and accepts raw streams of one protocol, on a chosen connection.
//! A stream in use keeps its connection open.
//!
//! Whoever dials opens the stream, except after a hole punch, where both do the dialling. So the
//! protocol is not offered on other outgoing connections, and relays never hear its name.

use std::{
    collections::{BTreeMap, VecDeque},
    task::{Context, Poll},
};

use either::Either;
use libp2p::{
    Multiaddr, PeerId, Stream, StreamProtocol,
    core::{
        Endpoint,
        transport::PortUse,
        upgrade::{DeniedUpgrade, ReadyUpgrade},
    },
    swarm::{
        ConnectionDenied, ConnectionHandler, ConnectionHandlerEvent, ConnectionId, FromSwarm,
        NetworkBehaviour, NotifyHandler, StreamUpgradeError, SubstreamProtocol, ToSwarm,
        handler::ConnectionEvent,
    },
};

#[derive(Debug)]
pub(crate) enum Outcome {
    Opened(Stream),
    Accepted(Stream),
    Unsupported,
    Failed(String),
}

type Event = (PeerId, ConnectionId, Outcome);

pub(crate) struct Streams {
    protocol: StreamProtocol,
    queue: VecDeque<ToSwarm<Event, ()>>,
    relayed: BTreeMap<ConnectionId, PeerId>,
}

impl Streams {
    pub fn new(protocol: &'static str) -> Self {
        Self { protocol: StreamProtocol::new(protocol), queue: VecDeque::new(), relayed: BTreeMap::new() }
    }

    pub fn open(&mut self, peer_id: PeerId, connection: ConnectionId) {
        self.queue.push_back(ToSwarm::NotifyHandler {
            peer_id,
            handler: NotifyHandler::One(connection),
            event: (),
        });
    }

    fn handler(&self, accepts: bool) -> Handler {
        Handler { protocol: self.protocol.clone(), accepts, queue: VecDeque::new() }
    }
}

impl NetworkBehaviour for Streams {
    type ConnectionHandler = Handler;
    type ToSwarm = Event;

    fn handle_established_inbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: &Multiaddr,
    ) -> Result<Handler, ConnectionDenied> {
        Ok(self.handler(true))
    }

    fn handle_established_outbound_connection(
        &mut self,
        _: ConnectionId,
        peer: PeerId,
        _: &Multiaddr,
        _: Endpoint,
        _: PortUse,
    ) -> Result<Handler, ConnectionDenied> {
        Ok(self.handler(self.relayed.values().any(|relayed| *relayed == peer)))
    }

    fn on_swarm_event(&mut self, event: FromSwarm) {
        match event {
            FromSwarm::ConnectionEstablished(new) if new.endpoint.is_relayed() => {
                self.relayed.insert(new.connection_id, new.peer_id);
            }
            FromSwarm::ConnectionClosed(old) => drop(self.relayed.remove(&old.connection_id)),
            _ => {}
        }
    }

    fn on_connection_handler_event(&mut self, peer: PeerId, connection: ConnectionId, outcome: Outcome) {
        self.queue.push_back(ToSwarm::GenerateEvent((peer, connection, outcome)));
    }

    /// It needs no waker: the task that adds to the queue polls the swarm before it sleeps.
    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ToSwarm<Event, ()>> {
        self.queue.pop_front().map_or(Poll::Pending, Poll::Ready)
    }
}

type Upgrade = ReadyUpgrade<StreamProtocol>;

pub(crate) struct Handler {
    protocol: StreamProtocol,
    accepts: bool,
    queue: VecDeque<ConnectionHandlerEvent<Upgrade, (), Outcome>>,
}

impl ConnectionHandler for Handler {
    type FromBehaviour = ();
    type ToBehaviour = Outcome;
    type InboundProtocol = Either<Upgrade, DeniedUpgrade>;
    type OutboundProtocol = Upgrade;
    type InboundOpenInfo = ();
    type OutboundOpenInfo = ();

    fn listen_protocol(&self) -> SubstreamProtocol<Self::InboundProtocol> {
        let ours = ReadyUpgrade::new(self.protocol.clone());
        SubstreamProtocol::new(
            if self.accepts { Either::Left(ours) } else { Either::Right(DeniedUpgrade) },
            (),
        )
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ConnectionHandlerEvent<Upgrade, (), Outcome>> {
        self.queue.pop_front().map_or(Poll::Pending, Poll::Ready)
    }

    fn on_behaviour_event(&mut self, (): ()) {
        let protocol = SubstreamProtocol::new(ReadyUpgrade::new(self.protocol.clone()), ());
        self.queue.push_back(ConnectionHandlerEvent::OutboundSubstreamRequest { protocol });
    }

    fn on_connection_event(&mut self, event: ConnectionEvent<Self::InboundProtocol, Upgrade>) {
        let outcome = match event {
            ConnectionEvent::FullyNegotiatedOutbound(opened) => Outcome::Opened(opened.protocol),
            ConnectionEvent::FullyNegotiatedInbound(accepted) => {
                let futures::future::Either::Left(stream) = accepted.protocol;
                Outcome::Accepted(stream)
            }
            ConnectionEvent::DialUpgradeError(failure) => match failure.error {
                StreamUpgradeError::NegotiationFailed => Outcome::Unsupported,
                error => Outcome::Failed(error.to_string()),
            },
            _ => return,
        };
        self.queue.push_back(ConnectionHandlerEvent::NotifyBehaviour(outcome));
    }
}
