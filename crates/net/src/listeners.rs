//! The sockets that peers dial, on the ports of the last run where possible.

use std::net::Ipv6Addr;

use libp2p::{Multiaddr, Swarm, core::transport::ListenerId, swarm::NetworkBehaviour};
use tracing::debug;
use uttt_address as address;

use crate::{cause::root_cause, config::StartError};

/// QUIC sends nothing on some Android kernels, so TCP is always offered too.
const EVERY_INTERFACE: [&str; 4] =
    ["/ip4/0.0.0.0/udp/0/quic-v1", "/ip4/0.0.0.0/tcp/0", "/ip6/::/udp/0/quic-v1", "/ip6/::/tcp/0"];

/// What to listen on to be where an earlier run was `bound`.
pub fn listen_like(bound: &[Multiaddr]) -> Vec<Multiaddr> {
    let asked: Vec<Multiaddr> = bound.iter().map(|address| address::with_port(address, 0)).collect();
    if asked.iter().map(ToString::to_string).eq(EVERY_INTERFACE) { Vec::new() } else { asked }
}

struct Listener {
    asked: Multiaddr,
    /// `asked`, with the port that it has or last had.
    bound: Multiaddr,
    id: Option<ListenerId>,
    /// Whether it has told of the address that it is there for.
    is_found: bool,
}

pub(crate) struct Listeners(Vec<Listener>);

impl Listeners {
    /// Addresses that were named must all work. Of the default ones, any will do.
    pub fn open(
        swarm: &mut Swarm<impl NetworkBehaviour>,
        named: &[Multiaddr],
        bound_before: &[Multiaddr],
    ) -> Result<Self, StartError> {
        let defaults: Vec<Multiaddr> = EVERY_INTERFACE.iter().filter_map(|text| text.parse().ok()).collect();
        let listener = |asked: &Multiaddr| {
            let before = bound_before.iter().find(|before| address::with_port(before, 0) == *asked);
            Listener {
                asked: asked.clone(),
                bound: before.unwrap_or(asked).clone(),
                id: None,
                is_found: false,
            }
        };
        let mut listeners =
            Self(if named.is_empty() { &defaults } else { named }.iter().map(listener).collect());
        let failures = listeners.reopen(swarm);
        let is_fatal = !named.is_empty() || failures.len() == defaults.len();
        match failures.into_iter().next() {
            Some(failure) if is_fatal => Err(failure),
            _ => Ok(listeners),
        }
    }

    /// Listens wherever a socket is missing, and returns what failed.
    pub fn reopen(&mut self, swarm: &mut Swarm<impl NetworkBehaviour>) -> Vec<StartError> {
        let mut failures = Vec::new();
        for listener in self.0.iter_mut().filter(|listener| listener.id.is_none()) {
            let mut outcome = swarm.listen_on(listener.bound.clone());
            if let Err(error) = &outcome
                && listener.bound != listener.asked
            {
                debug!(address = %listener.bound, error = %root_cause(error), "cannot have the old port");
                outcome = swarm.listen_on(listener.asked.clone());
            }
            match outcome {
                Ok(id) => listener.id = Some(id),
                Err(error) => {
                    let error = root_cause(&error);
                    debug!(address = %listener.asked, %error, "cannot listen");
                    failures.push(StartError(format!("{}: {error}", listener.asked)));
                }
            }
        }
        failures
    }

    pub fn got_address(&mut self, id: ListenerId, address: &Multiaddr) {
        if let (Some(listener), Some(port)) = (self.with_id(id), address::port(address)) {
            listener.bound = address::with_port(&listener.asked, port);
            listener.is_found |= address::is_loopback(address) == address::is_loopback(&listener.asked);
        }
    }

    pub fn closed(&mut self, id: ListenerId) {
        if let Some(listener) = self.with_id(id) {
            listener.id = None;
        }
    }

    pub fn bound(&self) -> Vec<Multiaddr> {
        self.0.iter().map(|listener| listener.bound.clone()).collect()
    }

    /// Addresses arrive one by one, loopback first. Many networks have no IPv6 to wait for.
    pub fn are_all_found(&self) -> bool {
        let is_any_ipv6 = |asked: &Multiaddr| address::ip(asked) == Some(Ipv6Addr::UNSPECIFIED.into());
        let mut open = self.0.iter().filter(|listener| listener.id.is_some());
        self.0.iter().any(|listener| listener.is_found)
            && open.all(|listener| listener.is_found || is_any_ipv6(&listener.asked))
    }

    fn with_id(&mut self, id: ListenerId) -> Option<&mut Listener> {
        self.0.iter_mut().find(|listener| listener.id == Some(id))
    }
}
