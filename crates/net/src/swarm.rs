//! The transports and behaviours, with their limits.

use std::{
    num::{NonZeroU8, NonZeroUsize},
    time::Duration,
};

use libp2p::{
    PeerId, Swarm, SwarmBuilder, connection_limits,
    connection_limits::ConnectionLimits,
    dcutr, identify,
    identity::Keypair,
    kad::{self, store::MemoryStore},
    noise, ping, quic, relay,
    swarm::NetworkBehaviour,
    tcp, yamux,
};

use crate::{config::StartError, keep_alive::KeepAlive, streams::Streams};

const MAX_HANDSHAKES: u32 = 64;
const MAX_CONNECTIONS_PER_PEER: u32 = 8;
const MAX_STREAMS: u32 = 32;
const RECEIVE_WINDOW: u32 = 256 << 10;
const HARDLY_EVER: Duration = Duration::from_secs(24 * 60 * 60);
/// Addresses that are dead hang, and must not keep a live one waiting.
const ADDRESSES_AT_ONCE: NonZeroU8 = NonZeroU8::new(32).unwrap();

/// Go's nodes list twenty others with all their addresses, which can pass libp2p's usual 16 KiB.
const MAX_KADEMLIA_BYTES: usize = 256 << 10;
/// Many public nodes do not answer.
const NODES_AT_ONCE: NonZeroUsize = NonZeroUsize::new(8).unwrap();

pub(crate) type Kademlia = kad::Behaviour<MemoryStore>;

#[derive(NetworkBehaviour)]
pub(crate) struct Behaviour {
    limits: connection_limits::Behaviour,
    pub streams: Streams,
    identify: identify::Behaviour,
    /// Only to answer others: `keep_alive` does the asking.
    ping: ping::Behaviour,
    pub keep_alive: KeepAlive,
    relay: relay::client::Behaviour,
    pub punching: dcutr::Behaviour,
    pub kademlia: Kademlia,
}

/// Says nothing of the program, nor of the addresses that the device has on its own network.
pub(crate) fn identify(keypair: &Keypair) -> identify::Behaviour {
    let config = identify::Config::new("ipfs/0.1.0".into(), keypair.public());
    identify::Behaviour::new(
        config.with_agent_version(String::new()).with_hide_listen_addrs(true).with_cache_size(0),
    )
}

/// Nodes enter its table only when they are added, so that it asks nothing of anyone unbidden.
pub(crate) fn kademlia(me: PeerId, store: MemoryStore, mode: kad::Mode) -> Kademlia {
    let mut config = kad::Config::new(kad::PROTOCOL_NAME);
    config.set_kbucket_inserts(kad::BucketInserts::Manual);
    config.set_max_packet_size(MAX_KADEMLIA_BYTES).set_parallelism(NODES_AT_ONCE);
    match mode {
        kad::Mode::Client => config.set_periodic_bootstrap_interval(None),
        kad::Mode::Server => config.set_record_filtering(kad::StoreInserts::FilterBoth),
    };
    let mut kademlia = Kademlia::with_config(me, store, config);
    kademlia.set_mode(Some(mode));
    kademlia
}

pub(crate) fn multiplexer() -> yamux::Config {
    let mut config = yamux::Config::default();
    config.set_max_num_streams(MAX_STREAMS as usize);
    config
}

pub(crate) fn tune_quic(mut quic: quic::Config, silence: Duration) -> quic::Config {
    quic.handshake_timeout = silence;
    // Heartbeats and pings find out a dead connection. This only has to keep a router's mapping.
    quic.keep_alive_interval = 3 * silence;
    quic.max_idle_timeout = (6 * silence).as_millis() as u32;
    quic.max_concurrent_stream_limit = MAX_STREAMS;
    quic.max_stream_data = RECEIVE_WINDOW;
    quic.max_connection_data = 2 * RECEIVE_WINDOW;
    quic
}

/// Every timeout is a multiple of `silence`, so that tests can shorten them all.
pub(crate) fn build(
    keypair: Keypair,
    protocol: &'static str,
    silence: Duration,
) -> Result<Swarm<Behaviour>, StartError> {
    let limits = ConnectionLimits::default()
        .with_max_pending_incoming(Some(MAX_HANDSHAKES))
        .with_max_established_per_peer(Some(MAX_CONNECTIONS_PER_PEER));
    let me = keypair.public().to_peer_id();
    let Ok(builder) = SwarmBuilder::with_existing_identity(keypair)
        .with_tokio()
        .with_tcp(tcp::Config::default().nodelay(true), noise::Config::new, multiplexer)?
        .with_quic_config(|quic| tune_quic(quic, silence))
        .with_relay_client(noise::Config::new, multiplexer)?
        .with_behaviour(|keypair, relay| Behaviour {
            limits: connection_limits::Behaviour::new(limits),
            streams: Streams::new(protocol),
            identify: identify(keypair),
            ping: ping::Behaviour::new(ping::Config::new().with_interval(HARDLY_EVER)),
            keep_alive: KeepAlive::new(2 * silence),
            relay,
            punching: dcutr::Behaviour::new(me),
            kademlia: kademlia(me, MemoryStore::new(me), kad::Mode::Client),
        });
    Ok(builder
        .with_swarm_config(|config| {
            config.with_idle_connection_timeout(3 * silence).with_dial_concurrency_factor(ADDRESSES_AT_ONCE)
        })
        .with_connection_timeout(2 * silence)
        .build())
}

/// Closes every connection to `peer`.
pub(crate) fn disconnect(swarm: &mut Swarm<impl NetworkBehaviour>, peer: PeerId, reason: &str) {
    // It fails only where there is no connection.
    if swarm.disconnect_peer_id(peer).is_ok() {
        tracing::debug!(%peer, reason, "disconnecting");
    }
}
