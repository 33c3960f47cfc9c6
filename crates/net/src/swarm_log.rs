//! Logs what the swarm says that explains a connection, or the lack of one.

use libp2p::{
    PeerId, dcutr,
    swarm::{DialError, SwarmEvent},
};
use tracing::debug;

use crate::{cause::root_cause, swarm::BehaviourEvent};

/// `matters` tells players and relays from the many nodes that Kademlia meets.
pub(crate) fn log_swarm_event(event: &SwarmEvent<BehaviourEvent>, matters: impl Fn(&PeerId) -> bool) {
    match event {
        SwarmEvent::NewListenAddr { address, .. } => debug!(%address, "listening"),
        SwarmEvent::ExpiredListenAddr { address, .. } => debug!(%address, "no longer listening"),
        SwarmEvent::ListenerError { error, .. } => debug!(error = %root_cause(error), "a listener failed"),
        SwarmEvent::ListenerClosed { addresses, reason: Err(error), .. } => {
            debug!(?addresses, error = %root_cause(error), "a listener or a reservation ended");
        }
        SwarmEvent::OutgoingConnectionError { peer_id: Some(peer), error, .. } if matters(peer) => {
            log_failed_dial(*peer, error);
        }
        SwarmEvent::OutgoingConnectionError { .. } => {
            debug!("a stranger, such as a node of Kademlia, was not reached")
        }
        SwarmEvent::IncomingConnectionError { send_back_addr: from, error, .. } => {
            debug!(%from, error = %root_cause(error), "a call failed");
        }
        SwarmEvent::ConnectionEstablished { peer_id: peer, endpoint, .. } => {
            let address = endpoint.get_remote_address();
            if endpoint.is_listener() {
                debug!(%peer, from = %address, "a call came in");
            } else if matters(peer) {
                debug!(%peer, %address, "connected");
            }
        }
        SwarmEvent::ConnectionClosed { peer_id: peer, endpoint, cause, .. } if matters(peer) => {
            let reason = cause.as_ref().map_or("this device closed it".into(), |error| root_cause(error));
            debug!(%peer, address = %endpoint.get_remote_address(), %reason, "a connection closed");
        }
        SwarmEvent::Behaviour(BehaviourEvent::Punching(dcutr::Event { remote_peer_id: peer, result })) => {
            match result {
                Ok(_) => debug!(%peer, "a hole was punched"),
                Err(error) => debug!(%peer, %error, "no hole was punched"),
            }
        }
        _ => {}
    }
}

/// A line for each address that was tried.
pub(crate) fn log_failed_dial(peer: PeerId, error: &DialError) {
    let DialError::Transport(failures) = error else {
        debug!(%peer, %error, "a dial failed");
        return;
    };
    for (address, error) in failures {
        debug!(%peer, %address, error = %root_cause(error), "a dial failed");
    }
}
