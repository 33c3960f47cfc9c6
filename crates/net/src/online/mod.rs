//! Reaching peers beyond the local network. Nothing is contacted unless the plan names it.

mod dht;
mod dns;
mod query_schedule;
mod relays;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    io,
    time::Duration,
};

use dht::Dht;
use dns::DnsCache;
pub(crate) use dns::look_up;
use libp2p::{
    Multiaddr, PeerId, Swarm,
    core::transport::ListenerId,
    identify, kad,
    relay::{
        self,
        outbound::hop::{ConnectError, ProtocolViolation},
    },
    swarm::{ConnectionId, DialError, FromSwarm, NetworkBehaviour, NewExternalAddrCandidate},
};
use query_schedule::QueryKind;
use relays::{Contact, RelayPlan, Relays};
use tokio::time::Instant;
use tracing::debug;
use uttt_address as address;

use crate::{
    cause::cause,
    connection::PathQuality,
    dialler::Dialler,
    event::Event,
    plan::OnlinePlan,
    swarm::{Behaviour, disconnect},
};

const RESERVATIONS_WANTED: usize = 3;
/// With fewer than this, more are looked for. Any others are taken as they are met.
const RESERVATIONS_NEEDED: usize = 2;
const MAX_NAMED_RELAYS: usize = 8;
const MAX_REFUSALS_KEPT: usize = 64;

#[derive(Default)]
pub(crate) struct Online {
    dns: DnsCache,
    relays: Relays,
    dht: Dht,
    /// The relays to reserve at that the plan names, in its order.
    named: Vec<PeerId>,
    /// Those that were found through Kademlia.
    found: BTreeSet<PeerId>,
    refused_by: VecDeque<PeerId>,
    /// The bootstrap nodes of the Kademlia network that is in use. Empty while none is.
    bootstrap: Vec<Multiaddr>,
    has_doubted_clock: bool,
    /// How long each relay lets a circuit last.
    circuit_limits: BTreeMap<PeerId, Duration>,
}

impl Online {
    /// Connects, reserves, publishes and looks up whatever is wanted and due.
    pub fn follow(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        dialler: &Dialler,
        quality: impl Fn(&PeerId) -> PathQuality,
    ) {
        let plan = &dialler.plan.online;
        let mut relay_plans = self.reservations(plan);
        let is_lost = |peer: &&PeerId| quality(peer) < PathQuality::Relayed;
        let circuits = dialler.plan.dial.keys().filter(is_lost).flat_map(|peer| dialler.addresses(peer));
        for (relay, addr) in circuits.filter(|at| address::is_circuit(at)).filter_map(address::split_peer) {
            relay_plans.entry(relay).or_default().addrs.push(addr);
        }
        self.relays.follow(swarm, &mut self.dns, &relay_plans);

        self.follow_dht(swarm, plan, quality);
        let is_publishing = self.dht.is_publishing();
        let is_relay = |peer: &PeerId| self.relays.is_wanted(peer) && self.relays.contacts.contains_key(peer);
        swarm.behaviour_mut().keep_alive.keep(|peer| is_publishing || is_relay(peer));
    }

    pub fn ping_relays(&mut self, swarm: &mut Swarm<Behaviour>, silence: Duration, is_urgent: bool) {
        self.relays.ping(swarm, silence, is_urgent);
    }

    fn follow_dht(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        plan: &OnlinePlan,
        quality: impl Fn(&PeerId) -> PathQuality,
    ) {
        let is_needed = !plan.publish.is_empty() || !plan.find.is_empty();
        let bootstrap = if is_needed { plan.bootstrap.as_slice() } else { &[] };
        if self.bootstrap != bootstrap {
            self.bootstrap = bootstrap.to_vec();
            self.dht.leave(&mut swarm.behaviour_mut().kademlia);
        }
        if !self.uses_dht() {
            return;
        }
        let bootstrap = bootstrap.iter().filter_map(address::split_peer);
        if bootstrap.clone().any(|(peer, _)| swarm.is_connected(&peer)) {
            self.dht.bootstrap_answered();
        }
        self.dht.bootstrap_nodes = bootstrap
            .flat_map(|(peer, addr)| self.dns.resolve(peer, &addr).into_iter().map(move |at| (peer, at)))
            .collect();
        let held = self.held().count();
        let lost = plan.find.iter().filter(|(peer, _)| quality(peer) == PathQuality::None);
        let mut queries: BTreeSet<QueryKind> =
            lost.map(|(peer, topic)| QueryKind::FindHost(*peer, *topic)).collect();
        if held > 0 {
            queries.extend(plan.publish.iter().copied().map(QueryKind::Publish));
        }
        if !plan.publish.is_empty() && held < RESERVATIONS_NEEDED {
            queries.insert(QueryKind::FindRelays);
        }
        self.dht.follow(&mut swarm.behaviour_mut().kademlia, &queries, &plan.servers);
    }

    fn uses_dht(&self) -> bool {
        !self.bootstrap.is_empty()
    }

    /// The Kademlia servers that the owner has yet to hear of.
    pub fn take_servers(&mut self) -> Option<Event> {
        let met = self.dht.take_met();
        (!met.is_empty()).then(|| Event::Servers { bootstrap: self.bootstrap.clone(), met })
    }

    fn reservations(&mut self, plan: &OnlinePlan) -> BTreeMap<PeerId, RelayPlan> {
        let mut relay_plans: BTreeMap<PeerId, RelayPlan> = BTreeMap::new();
        self.named.clear();
        for (relay, addr) in plan.reserve_at.iter().filter_map(address::split_peer) {
            if !self.named.contains(&relay) && self.named.len() < MAX_NAMED_RELAYS {
                self.named.push(relay);
            }
            if self.named.contains(&relay) {
                relay_plans
                    .entry(relay)
                    .or_insert(RelayPlan { addrs: Vec::new(), reserve: true })
                    .addrs
                    .push(addr);
            }
        }
        let contacts = &self.relays.contacts;
        let may_find = !plan.bootstrap.is_empty() && !plan.publish.is_empty();
        self.found.retain(|relay| may_find && contacts.contains_key(relay) && !self.named.contains(relay));
        let working = self.named.iter().filter(|relay| !self.relays.circuits(relay).is_empty()).count();
        for relay in contacts.keys() {
            let is_new = !self.named.contains(relay) && !self.refused_by.contains(relay);
            if may_find && is_new && working + self.found.len() < RESERVATIONS_WANTED {
                self.found.insert(*relay);
            }
        }
        relay_plans
            .extend(self.found.iter().map(|relay| (*relay, RelayPlan { addrs: Vec::new(), reserve: true })));
        relay_plans
    }

    fn held(&self) -> impl Iterator<Item = &[Multiaddr]> {
        let relays = self.named.iter().chain(&self.found);
        relays.map(|relay| self.relays.circuits(relay)).filter(|circuits| !circuits.is_empty())
    }

    /// Where others can reach this device through relays, the named ones first.
    pub fn circuits(&self) -> Vec<Multiaddr> {
        self.held().flatten().cloned().collect()
    }

    /// Whether another reservation is likely in a moment.
    pub fn expects_more(&self) -> bool {
        let hoped_for = if self.uses_dht() { RESERVATIONS_NEEDED } else { self.named.len() };
        self.held().count() < hoped_for.min(RESERVATIONS_NEEDED)
    }

    pub fn relays_reached(&self) -> BTreeSet<PeerId> {
        self.relays.reached().collect()
    }

    /// Whether `peer` is a relay that is wanted, or a way into Kademlia.
    pub fn needs(&self, peer: &PeerId) -> bool {
        self.relays.is_wanted(peer) || self.dht.bootstrap_nodes.iter().any(|(node, _)| node == peer)
    }

    /// `circuit`, if its relay is connected and may be asked.
    pub fn open_circuit(&self, circuit: &Multiaddr) -> Option<Multiaddr> {
        let (relay, _) = address::split_peer(circuit)?;
        Some(address::circuit(relay, self.relays.open_addr(&relay)?))
    }

    /// How long the relay lets this circuit last, if it says.
    pub fn circuit_limit(&self, circuit: &Multiaddr) -> Option<Duration> {
        self.circuit_limits.get(&address::split_peer(circuit)?.0).copied()
    }

    /// Makes the circuits this device's external addresses, which are what a provider record holds.
    pub fn advertise(&mut self, swarm: &mut Swarm<Behaviour>) {
        let me = *swarm.local_peer_id();
        let new: BTreeSet<Multiaddr> =
            self.circuits().into_iter().filter_map(|at| at.with_p2p(me).ok()).collect();
        let old: BTreeSet<Multiaddr> = swarm.external_addresses().cloned().collect();
        old.difference(&new).for_each(|address| swarm.remove_external_address(address));
        new.difference(&old).for_each(|address| swarm.add_external_address(address.clone()));
        self.dht.publish_again();
    }

    pub fn start_over(&mut self) {
        self.dns.forget();
        self.relays.start_over(|_| true);
        self.dht.start_over();
        self.refused_by.clear();
    }

    /// Ends every wait for these relays.
    pub fn hurry(&mut self, relays: &BTreeSet<PeerId>) {
        self.relays.start_over(|relay| relays.contains(relay));
    }

    /// An address of this device has gone. Connections from it would only time out, much later.
    pub fn reconnect(&mut self, swarm: &mut Swarm<Behaviour>) {
        for peer in self.relays.contacts.keys() {
            disconnect(swarm, *peer, "an address of this device has gone");
        }
    }

    pub async fn name_resolved(&mut self) {
        self.dns.answered().await;
    }

    /// `addr` is where we dialled the peer, directly. Returns whether it is a relay that is newly reached.
    pub fn on_identified(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        (peer, connection): (PeerId, ConnectionId),
        addr: Multiaddr,
        info: &identify::Info,
    ) -> bool {
        if self.uses_dht() && info.protocols.contains(&kad::PROTOCOL_NAME) {
            self.dht.meet(&mut swarm.behaviour_mut().kademlia, peer, addr.clone());
        }
        if !info.protocols.contains(&relay::HOP_PROTOCOL_NAME) {
            if self.relays.is_wanted(&peer) {
                debug!(%peer, %addr, "this node is named as a relay, but does not offer to be one");
            }
            return false;
        }
        offer_for_punching(swarm, &info.observed_addr);
        debug!(relay = %peer, %addr, sees_us_at = %info.observed_addr, "a relay answered");
        // A slow relay is dialled twice. Circuits take the older connection, whichever answers first.
        let connection = swarm.behaviour().keep_alive.oldest(&peer).unwrap_or(connection);
        let is_new = !self.relays.contacts.contains_key(&peer);
        self.relays.contacts.entry(peer).or_insert(Contact { connection, addr });
        is_new
    }

    pub fn on_dial_failed(&mut self, error: &DialError) {
        let DialError::Transport(failures) = error else { return };
        for (circuit, error) in failures {
            if let Some(ConnectError::ResourceLimitExceeded) = cause(error)
                && let Some((relay, _)) = address::split_peer(circuit)
            {
                self.relays.over_limit(&relay);
            }
        }
    }

    /// Whether the player should be told to check the clock, which libp2p compares with a relay's.
    pub fn doubts_clock(&mut self, refusal: &io::Error) -> bool {
        let has_expired = matches!(cause(refusal), Some(ProtocolViolation::InvalidReservationExpiration));
        // If another relay agrees with this device, the clock that is wrong is this relay's.
        has_expired && self.held().next().is_none() && !std::mem::replace(&mut self.has_doubted_clock, true)
    }

    pub fn on_connection_closed(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        peer: PeerId,
        connection: ConnectionId,
    ) {
        if self.relays.contacts.get(&peer).is_some_and(|contact| contact.connection == connection) {
            self.relays.contacts.remove(&peer);
            self.circuit_limits.remove(&peer);
            // Any other connection to it was not identified as a contact, and would block a new one.
            disconnect(swarm, peer, "the relay's first connection has closed");
        }
    }

    pub fn on_reserved(&mut self, listener: ListenerId, offered: &Multiaddr) {
        self.relays.granted(listener, offered);
    }

    /// Returns whether `listener` was a reservation.
    pub fn on_listener_closed(&mut self, listener: ListenerId, is_refusal: bool) -> bool {
        let Some(relay) = self.relays.ended(listener) else { return false };
        debug!(%relay, is_refusal, "a reservation ended");
        if is_refusal && self.found.remove(&relay) {
            self.refused_by.push_front(relay);
            self.refused_by.truncate(MAX_REFUSALS_KEPT);
        }
        true
    }

    pub fn on_relay_event(&mut self, event: relay::client::Event) {
        if let relay::client::Event::OutboundCircuitEstablished { relay_peer_id, limit } = event {
            self.relays.gave_circuit(&relay_peer_id);
            let duration = limit.and_then(|limit| limit.duration()).filter(|duration| !duration.is_zero());
            self.circuit_limits.extend(duration.map(|duration| (relay_peer_id, duration)));
        }
    }

    pub fn on_dht_event(&mut self, swarm: &mut Swarm<Behaviour>, dialler: &mut Dialler, event: kad::Event) {
        for (peer, circuit) in self.dht.on_event(&mut swarm.behaviour_mut().kademlia, event) {
            debug!(%peer, %circuit, "Kademlia knows where the host is");
            dialler.found_published(peer, circuit, Instant::now());
        }
    }
}

/// Identify gives hole punching only the transport that reached the relay. This adds the other, on
/// the guess that the router keeps ports, and IPv6, where only a firewall is in the way.
fn offer_for_punching(swarm: &mut Swarm<Behaviour>, observed: &Multiaddr) {
    let seen_at = address::ip(observed).filter(|ip| ip.is_ipv4());
    let guess = |own: &Multiaddr| match address::ip(own)? {
        _ if address::is_circuit(own) => None,
        ip if ip.is_ipv4() => own.replace(0, |_| seen_at.map(Into::into)),
        _ => address::is_global_ipv6(own).then(|| own.clone()),
    };
    let guesses: Vec<Multiaddr> = swarm.listeners().filter_map(guess).collect();
    for addr in guesses.iter().chain([observed]) {
        let candidate = FromSwarm::NewExternalAddrCandidate(NewExternalAddrCandidate { addr });
        swarm.behaviour_mut().punching.on_swarm_event(candidate);
    }
}

#[cfg(test)]
mod tests {
    use libp2p::{
        core::{ConnectedPoint, Endpoint, transport::PortUse},
        identity::Keypair,
        swarm::behaviour::ConnectionEstablished,
    };

    use super::*;

    #[tokio::test]
    async fn of_two_connections_to_a_relay_only_the_one_with_the_circuits_counts() {
        let key = Keypair::generate_ed25519();
        let mut swarm = crate::swarm::build(key.clone(), "/test", Duration::from_secs(5)).unwrap();
        let relay = PeerId::random();
        let addr = "/ip4/127.0.0.1/tcp/1".parse::<Multiaddr>().unwrap();
        let endpoint = &ConnectedPoint::Dialer {
            address: addr.clone(),
            role_override: Endpoint::Dialer,
            port_use: PortUse::Reuse,
        };
        let [older, newer] = [2, 1].map(ConnectionId::new_unchecked);
        for (other_established, connection_id) in [older, newer].into_iter().enumerate() {
            let established = ConnectionEstablished {
                peer_id: relay,
                connection_id,
                endpoint,
                failed_addresses: &[],
                other_established,
            };
            swarm.behaviour_mut().keep_alive.on_swarm_event(FromSwarm::ConnectionEstablished(established));
        }
        let info = identify::Info {
            public_key: key.public(),
            protocol_version: String::new(),
            agent_version: String::new(),
            listen_addrs: Vec::new(),
            protocols: vec![relay::HOP_PROTOCOL_NAME],
            observed_addr: addr.clone(),
            signed_peer_record: None,
        };
        let mut online = Online::default();
        let circuit = address::circuit(relay, &addr);
        online.on_identified(&mut swarm, (relay, newer), addr, &info);
        online.on_connection_closed(&mut swarm, relay, newer);
        assert_eq!(online.open_circuit(&circuit).as_ref(), Some(&circuit));
        online.on_connection_closed(&mut swarm, relay, older);
        assert_eq!(online.open_circuit(&circuit), None);
    }
}
