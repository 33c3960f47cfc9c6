//! The transports and behaviours, with their limits.

use std::time::Duration;

use libp2p::{
    Swarm, SwarmBuilder, connection_limits, connection_limits::ConnectionLimits, identity::Keypair, noise,
    swarm::NetworkBehaviour, tcp, yamux,
};

use crate::{StartError, streams::Streams};

const MAX_HANDSHAKES: u32 = 64;
const MAX_CONNECTIONS_PER_PEER: u32 = 8;
const MAX_STREAMS: u32 = 32;
const RECEIVE_WINDOW: u32 = 256 << 10;

#[derive(NetworkBehaviour)]
pub(crate) struct Behaviour {
    limits: connection_limits::Behaviour,
    pub streams: Streams,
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
    let multiplexer = || {
        let mut config = yamux::Config::default();
        config.set_max_num_streams(MAX_STREAMS as usize);
        config
    };
    let Ok(builder) = SwarmBuilder::with_existing_identity(keypair)
        .with_tokio()
        .with_tcp(tcp::Config::default().nodelay(true), noise::Config::new, multiplexer)
        .map_err(|error| StartError(error.to_string()))?
        .with_quic_config(|mut quic| {
            quic.handshake_timeout = silence;
            quic.keep_alive_interval = silence;
            quic.max_idle_timeout = (2 * silence).as_millis() as u32;
            quic.max_concurrent_stream_limit = MAX_STREAMS;
            quic.max_stream_data = RECEIVE_WINDOW;
            quic.max_connection_data = 2 * RECEIVE_WINDOW;
            quic
        })
        .with_behaviour(|_| Behaviour {
            limits: connection_limits::Behaviour::new(limits),
            streams: Streams::new(protocol),
        });
    Ok(builder
        .with_swarm_config(|config| config.with_idle_connection_timeout(2 * silence))
        .with_connection_timeout(2 * silence)
        .build())
}
