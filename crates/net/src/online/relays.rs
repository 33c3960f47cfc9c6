//! Connections to relays, and reservations at them.
//!
//! A reservation is given up by closing its connection: libp2p panics if its listener is removed
//! while the relay's answer is on its way.

use std::{collections::BTreeMap, time::Duration};

use libp2p::{
    Multiaddr, PeerId, Swarm,
    core::transport::ListenerId,
    swarm::{
        ConnectionId,
        dial_opts::{DialOpts, PeerCondition},
    },
};
use tokio::time::Instant;
use tracing::debug;
use uttt_address as address;

use super::dns::DnsCache;
use crate::{
    cause::root_cause,
    retry::{Backoff, Redial, Retry, TICK},
    swarm::{Behaviour, disconnect},
    swarm_log::log_failed_dial,
};

/// The waits after a relay has refused a reservation.
const REFUSED: Backoff = Backoff::doubling(Duration::from_secs(5), Duration::from_secs(120));
/// The waits after it has refused a circuit for its limits. The longest earns one at a default Rust relay.
const OVER_LIMIT: Backoff = Backoff::doubling(Duration::from_secs(15), Duration::from_secs(121));

const MAX_ADDRS_OFFERED: usize = 32;

/// What is wanted of one relay.
#[derive(Default)]
pub(super) struct RelayPlan {
    pub addrs: Vec<Multiaddr>,
    pub reserve: bool,
}

/// A connection on which a relay has said who it is, and where it sees us. Hole punching needs that.
#[derive(Clone)]
pub(super) struct Contact {
    pub connection: ConnectionId,
    pub addr: Multiaddr,
}

struct Reservation {
    listener: ListenerId,
    offered: Vec<Multiaddr>,
    /// Empty until it is granted.
    circuits: Vec<Multiaddr>,
}

struct Relay {
    dialling: Redial,
    reserving: Retry,
    /// No circuit is asked for while this is waiting.
    over_limit: Retry,
    pinged_at: Option<Instant>,
    reservation: Option<Reservation>,
}

impl Relay {
    fn new(now: Instant, reservation: Option<Reservation>) -> Self {
        Self {
            dialling: Redial::at(now),
            reserving: Retry::at(now, REFUSED),
            over_limit: Retry::at(now, OVER_LIMIT),
            pinged_at: None,
            reservation,
        }
    }
}

#[derive(Default)]
pub(super) struct Relays {
    relays: BTreeMap<PeerId, Relay>,
    pub contacts: BTreeMap<PeerId, Contact>,
}

impl Relays {
    pub fn follow(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        dns: &mut DnsCache,
        relay_plans: &BTreeMap<PeerId, RelayPlan>,
    ) {
        let now = Instant::now();
        for (peer, relay) in &self.relays {
            if relay.reservation.is_some()
                && !relay_plans.get(peer).is_some_and(|relay_plan| relay_plan.reserve)
            {
                disconnect(swarm, *peer, "its reservation is no longer needed");
            }
        }
        self.relays.retain(|peer, relay| relay_plans.contains_key(peer) || relay.reservation.is_some());

        for (&peer, relay_plan) in relay_plans {
            let relay = self.relays.entry(peer).or_insert_with(|| Relay::new(now, None));
            if let Some(contact) = self.contacts.get(&peer) {
                // A relay may hang up on an idle guest, who must not then call as eagerly as at first.
                if relay_plan.reserve {
                    relay.dialling.succeed();
                }
                if relay_plan.reserve && relay.reservation.is_none() && relay.reserving.take(now) {
                    relay.reservation = reserve(swarm, peer, &contact.addr);
                }
            } else if !swarm.is_connected(&peer) && !relay.dialling.is_waiting(now) {
                let addrs: Vec<Multiaddr> =
                    relay_plan.addrs.iter().flat_map(|at| dns.resolve(peer, at)).collect();
                let addrs = relay.dialling.take(now, addrs);
                if !addrs.is_empty() {
                    debug!(relay = %peer, ?addrs, "dialling a relay");
                    let options =
                        DialOpts::peer_id(peer).condition(PeerCondition::Disconnected).addresses(addrs);
                    if let Err(error) = swarm.dial(options.build()) {
                        log_failed_dial(peer, &error);
                    }
                }
            }
        }
    }

    /// Finds out dead connections, which carry nothing else while a player waits.
    pub fn ping(&mut self, swarm: &mut Swarm<Behaviour>, silence: Duration, is_urgent: bool) {
        let now = Instant::now();
        for (peer, relay) in &mut self.relays {
            let Some(contact) = self.contacts.get(peer) else { continue };
            let interval = match relay.reservation {
                _ if is_urgent => silence,
                // Routers forget a quiet connection after as little as 30 s, and guests come in by this one.
                Some(_) => 5 * silence,
                None => 12 * silence,
            };
            if relay.pinged_at.is_none_or(|at| now >= at + interval) {
                relay.pinged_at = Some(now);
                swarm.behaviour_mut().keep_alive.ping(*peer, contact.connection);
            }
        }
    }

    /// Ends every wait for these relays.
    pub fn start_over(&mut self, which: impl Fn(&PeerId) -> bool) {
        for (_, relay) in self.relays.iter_mut().filter(|(peer, _)| which(peer)) {
            *relay = Relay::new(Instant::now(), relay.reservation.take());
        }
    }

    /// The relay has refused a circuit for its limits.
    pub fn over_limit(&mut self, peer: &PeerId) {
        if self.relays.get_mut(peer).is_some_and(|relay| relay.over_limit.take(Instant::now())) {
            debug!(relay = %peer, "a relay's limit is reached, so it is left alone for a while");
        }
    }

    pub fn gave_circuit(&mut self, peer: &PeerId) {
        if let Some(relay) = self.relays.get_mut(peer) {
            relay.over_limit = Retry::at(Instant::now(), OVER_LIMIT);
        }
    }

    /// Where the relay is connected, if it may be asked for a circuit.
    pub fn open_addr(&self, peer: &PeerId) -> Option<&Multiaddr> {
        let is_resting =
            self.relays.get(peer).is_some_and(|relay| relay.over_limit.is_waiting(Instant::now()));
        if is_resting {
            return None;
        }
        Some(&self.contacts.get(peer)?.addr)
    }

    /// Takes one of the addresses that a relay gave with its reservation.
    pub fn granted(&mut self, listener: ListenerId, offered: &Multiaddr) {
        let Some((peer, relay)) = with_listener(&mut self.relays, listener) else { return };
        let (Some(reservation), Some(contact)) = (&mut relay.reservation, self.contacts.get(&peer)) else {
            return;
        };
        debug!(relay = %peer, "a reservation is granted");
        relay.reserving = Retry::at(Instant::now() + TICK, REFUSED);
        let addr = address::split_peer(offered).map(|(_, addr)| addr).filter(address::is_dialable);
        if reservation.offered.len() < MAX_ADDRS_OFFERED {
            reservation.offered.extend(addr.filter(|addr| !reservation.offered.contains(addr)));
        }
        let addrs = addrs_for_guests(&contact.addr, &reservation.offered);
        reservation.circuits = addrs.iter().map(|addr| address::circuit(peer, addr)).collect();
    }

    /// Returns the relay, if `listener` was a reservation.
    pub fn ended(&mut self, listener: ListenerId) -> Option<PeerId> {
        let (peer, relay) = with_listener(&mut self.relays, listener)?;
        relay.reservation = None;
        Some(peer)
    }

    pub fn circuits(&self, peer: &PeerId) -> &[Multiaddr] {
        let reservation = self.relays.get(peer).and_then(|relay| relay.reservation.as_ref());
        reservation.map_or(&[], |reservation| &reservation.circuits)
    }

    pub fn is_wanted(&self, peer: &PeerId) -> bool {
        self.relays.contains_key(peer)
    }

    /// The wanted relays that are connected.
    pub fn reached(&self) -> impl Iterator<Item = PeerId> {
        self.relays.keys().filter(|peer| self.contacts.contains_key(peer)).copied()
    }
}

fn reserve(swarm: &mut Swarm<Behaviour>, relay: PeerId, addr: &Multiaddr) -> Option<Reservation> {
    debug!(%relay, %addr, "asking for a reservation");
    match swarm.listen_on(address::circuit(relay, addr)) {
        Ok(listener) => Some(Reservation { listener, offered: Vec::new(), circuits: Vec::new() }),
        Err(error) => {
            debug!(%relay, error = %root_cause(&error), "cannot ask for a reservation");
            None
        }
    }
}

fn with_listener(relays: &mut BTreeMap<PeerId, Relay>, id: ListenerId) -> Option<(PeerId, &mut Relay)> {
    let has_it =
        |relay: &Relay| relay.reservation.as_ref().is_some_and(|reservation| reservation.listener == id);
    relays.iter_mut().find(|(_, relay)| has_it(relay)).map(|(peer, relay)| (*peer, relay))
}

/// One address of a relay for each transport. Every guest has IPv4, so that is preferred, and then
/// the address that we `reached`, which is known to work.
fn addrs_for_guests(reached: &Multiaddr, offered: &[Multiaddr]) -> Vec<Multiaddr> {
    let is_ipv4 = |addr: &&Multiaddr| address::ip(addr).is_some_and(|ip| ip.is_ipv4());
    let public = offered.iter().filter(is_ipv4).find(|addr| !address::is_private(addr));
    let first = Some(reached).filter(is_ipv4).or(public).unwrap_or(reached);
    let others =
        offered.iter().filter(|addr| address::ip(addr).is_none_or(|ip| Some(ip) == address::ip(first)));
    let other = others.filter(|addr| address::is_quic(addr) != address::is_quic(first)).find_map(|addr| {
        // A relay that gives its name has it for the address that we reached.
        addr.replace(0, |_| address::ip(first).map(Into::into))
    });
    std::iter::once(first.clone()).chain(other).collect()
}
