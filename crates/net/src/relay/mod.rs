//! A relay and Kademlia node for others to use. Circuits are encrypted from end to end, so it
//! cannot read a game, and it keeps nothing on disk.

mod load;
mod records;

use std::{num::NonZeroU32, time::Duration};

use futures::StreamExt;
use libp2p::{
    Multiaddr, PeerId, Swarm, SwarmBuilder,
    connection_limits::{self, ConnectionLimits},
    identify,
    identity::Keypair,
    kad,
    multiaddr::Protocol,
    noise, ping, relay,
    swarm::{NetworkBehaviour, SwarmEvent},
    tcp,
};
pub use load::Load;
use load::LoadCounter;
use records::Records;
use tokio::time::{Instant, sleep, timeout_at};
use tracing::debug;
use uttt_address as address;

use crate::{
    config::StartError,
    listeners::Listeners,
    swarm::{self, Kademlia},
};

const SILENCE: Duration = Duration::from_secs(10);
/// Each ping wakes a phone's radio.
const PING_INTERVAL: Duration = Duration::from_secs(30);
const MAX_HANDSHAKES: u32 = 1024;
const MAX_CONNECTIONS_PER_PEER: u32 = 8;
/// A guest that has just lost its host asks for a circuit once a second, for each match.
const REQUEST_BURST: NonZeroU32 = NonZeroU32::new(60).unwrap();
const REQUEST_INTERVAL: Duration = Duration::from_millis(100);
/// Addresses arrive one by one; a pause this long ends them.
const ADDRESSES_SETTLE: Duration = Duration::from_millis(100);
const ADDRESSES_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Config {
    pub keypair: Keypair,
    pub listen: Vec<Multiaddr>,
    /// Where others reach it. Empty for the addresses that it listens on.
    pub external: Vec<Multiaddr>,
    /// Other relays, to form one network with.
    pub bootstrap: Vec<Multiaddr>,
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub connections: u32,
    pub connections_per_address: u32,
    pub circuits: u32,
    pub circuits_per_peer: u32,
    pub circuit_duration: Duration,
    pub circuit_bytes: u64,
}

#[derive(NetworkBehaviour)]
struct Behaviour {
    limits: connection_limits::Behaviour,
    identify: identify::Behaviour,
    ping: ping::Behaviour,
    relay: relay::Behaviour,
    kademlia: Kademlia,
}

pub struct Relay {
    swarm: Swarm<Behaviour>,
    limits: Limits,
    counter: LoadCounter,
    records: Records,
    external: Vec<Multiaddr>,
}

fn behaviour(keypair: &Keypair, limits: Limits) -> Behaviour {
    let me = keypair.public().to_peer_id();
    let relaying = relay::Config {
        max_reservations: limits.connections as usize,
        max_circuits: limits.circuits as usize,
        // libp2p allows one more than it is told.
        max_circuits_per_peer: limits.circuits_per_peer.saturating_sub(1) as usize,
        max_circuit_duration: limits.circuit_duration,
        max_circuit_bytes: limits.circuit_bytes,
        reservation_rate_limiters: Vec::new(),
        circuit_src_rate_limiters: Vec::new(),
        ..relay::Config::default()
    };
    let relaying = relaying
        .reservation_rate_per_peer(REQUEST_BURST, REQUEST_INTERVAL)
        .circuit_src_per_peer(REQUEST_BURST, REQUEST_INTERVAL);
    let connections = ConnectionLimits::default()
        .with_max_pending_incoming(Some(MAX_HANDSHAKES))
        .with_max_established_incoming(Some(limits.connections))
        .with_max_established_per_peer(Some(MAX_CONNECTIONS_PER_PEER));

    Behaviour {
        limits: connection_limits::Behaviour::new(connections),
        identify: swarm::identify(keypair),
        ping: ping::Behaviour::new(ping::Config::new().with_interval(PING_INTERVAL).with_timeout(SILENCE)),
        relay: relay::Behaviour::new(me, relaying),
        kademlia: swarm::kademlia(me, Records::store(me), kad::Mode::Server),
    }
}

async fn find_addresses(swarm: &mut Swarm<Behaviour>, listen: &[Multiaddr]) -> Result<(), StartError> {
    let mut listeners = Listeners::open(swarm, listen, &[])?;
    let mut deadline = Instant::now() + ADDRESSES_TIMEOUT;
    while let Ok(event) = timeout_at(deadline, swarm.select_next_some()).await {
        if let SwarmEvent::NewListenAddr { listener_id, address } = event {
            listeners.got_address(listener_id, &address);
            deadline =
                Instant::now() + if listeners.are_all_found() { ADDRESSES_SETTLE } else { ADDRESSES_TIMEOUT };
        }
    }
    Ok(())
}

impl Relay {
    pub async fn start(
        Config { keypair, listen, external, bootstrap, limits }: Config,
    ) -> Result<Self, StartError> {
        let Ok(builder) = SwarmBuilder::with_existing_identity(keypair)
            .with_tokio()
            .with_tcp(tcp::Config::default().nodelay(true), noise::Config::new, swarm::multiplexer)?
            .with_quic_config(|quic| swarm::tune_quic(quic, SILENCE))
            .with_behaviour(|keypair| behaviour(keypair, limits));
        let mut swarm =
            builder.with_swarm_config(|config| config.with_idle_connection_timeout(3 * SILENCE)).build();
        find_addresses(&mut swarm, &listen).await?;

        let mut external: Vec<Multiaddr> = external.into_iter().map(address::without_peer).collect();
        if external.is_empty() {
            external = address::for_others(swarm.listeners().cloned().collect());
        }
        // TCP first: it gets through where UDP is blocked.
        external.sort_by_key(address::is_quic);
        external.iter().for_each(|address| swarm.add_external_address(address.clone()));
        for (peer, addr) in bootstrap.iter().filter_map(address::split_peer) {
            for addr in crate::online::look_up(peer, addr).await {
                swarm.behaviour_mut().kademlia.add_address(&peer, addr);
            }
        }
        Ok(Self { swarm, limits, counter: LoadCounter::default(), records: Records::default(), external })
    }

    /// What to give to players.
    pub fn addresses(&self) -> Vec<Multiaddr> {
        self.external.iter().map(|at| at.clone().with(Protocol::P2p(*self.swarm.local_peer_id()))).collect()
    }

    pub fn load(&self) -> Load {
        self.counter.load()
    }

    /// Serves until it is dropped.
    pub async fn serve(&mut self) {
        loop {
            let event = self.swarm.select_next_some().await;
            self.on_event(event);
        }
    }

    /// Closes every connection, so that players move to another relay at once.
    pub async fn stop(mut self) {
        for peer in self.swarm.connected_peers().copied().collect::<Vec<PeerId>>() {
            swarm::disconnect(&mut self.swarm, peer, "the relay is stopping");
        }
        tokio::select! {
            () = self.serve() => {}
            () = sleep(uttt_link::LINGER / 2) => {}
        }
    }

    fn on_event(&mut self, event: SwarmEvent<BehaviourEvent>) {
        match event {
            SwarmEvent::ConnectionEstablished { peer_id, connection_id, endpoint, .. } => {
                let from_there =
                    self.counter.connected(peer_id, connection_id, endpoint.get_remote_address());
                if from_there > self.limits.connections_per_address {
                    debug!(from = %endpoint.get_remote_address(), "refused: too many connections from one address");
                    self.counter.refused += 1;
                    self.swarm.close_connection(connection_id);
                }
            }
            SwarmEvent::ConnectionClosed { peer_id, connection_id, .. } => {
                self.counter.closed(peer_id, connection_id)
            }
            SwarmEvent::IncomingConnectionError {
                error: libp2p::swarm::ListenError::Denied { cause },
                send_back_addr: from,
                ..
            } => {
                debug!(%from, reason = %crate::cause::root_cause(&cause), "refused");
                self.counter.refused += 1;
            }
            SwarmEvent::Behaviour(BehaviourEvent::Relay(event)) => {
                debug!(?event, "relaying");
                // Circuits could go on being sent to the dead connection of a phone that has moved.
                if let relay::Event::ReservationReqAccepted { src_peer_id, renewed: false } = event {
                    for stale in self.counter.reserved_anew(&src_peer_id) {
                        self.swarm.close_connection(stale);
                    }
                }
                self.counter.count(&event);
            }
            SwarmEvent::Behaviour(BehaviourEvent::Identify(identify::Event::Received {
                peer_id,
                info,
                ..
            })) if info.protocols.contains(&kad::PROTOCOL_NAME) => {
                for addr in info.listen_addrs.into_iter().take(MAX_CONNECTIONS_PER_PEER as usize) {
                    self.swarm.behaviour_mut().kademlia.add_address(&peer_id, addr);
                }
            }
            SwarmEvent::Behaviour(BehaviourEvent::Kademlia(kad::Event::InboundRequest {
                request: kad::InboundRequest::AddProvider { record: Some(record) },
            })) => self.records.add(self.swarm.behaviour_mut().kademlia.store_mut(), record),
            SwarmEvent::Behaviour(BehaviourEvent::Ping(ping::Event {
                connection,
                result: Err(failure),
                ..
            })) if !matches!(failure, ping::Failure::Unsupported) => {
                self.swarm.close_connection(connection);
            }
            _ => {}
        }
    }
}
