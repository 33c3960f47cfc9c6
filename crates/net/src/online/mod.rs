//! Reaching peers beyond the local network. Nothing is contacted unless the plan names it.

mod directory;
mod names;
mod relays;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    time::Duration,
};

use directory::Directory;
use libp2p::{
    Multiaddr, PeerId, Swarm,
    core::transport::ListenerId,
    identify, kad, relay,
    swarm::{ConnectionId, FromSwarm, NetworkBehaviour, NewExternalAddrCandidate},
};
use names::Names;
pub(crate) use names::look_up;
use relays::{Contact, Relays, Wish};

use crate::{
    OnlinePlan, address,
    dialler::{Dialler, Grade},
    swarm::Behaviour,
};

const RESERVATIONS_WANTED: usize = 3;
/// With fewer than this, more are looked for. Any others are taken as they are met.
const RESERVATIONS_NEEDED: usize = 2;
const MAX_NAMED_RELAYS: usize = 8;
const MAX_REFUSALS_KEPT: usize = 64;

#[derive(Default)]
pub(crate) struct Online {
    names: Names,
    relays: Relays,
    directory: Directory,
    /// The relays to reserve at that the plan names, in its order.
    named: Vec<PeerId>,
    /// Those that were found through Kademlia.
    found: BTreeSet<PeerId>,
    refused_by: VecDeque<PeerId>,
    uses_directory: bool,
    /// How long each relay lets a circuit last.
    circuit_limits: BTreeMap<PeerId, Duration>,
}

impl Online {
    /// Connects, reserves, publishes and looks up whatever is wanted and due.
    pub fn follow(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        dialler: &Dialler,
        grade: impl Fn(&PeerId) -> Grade,
    ) {
        let plan = &dialler.plan.online;
        let mut wishes = self.reservations(plan);
        let is_lost = |peer: &&PeerId| grade(peer) < Grade::Relayed;
        let circuits = dialler.plan.dial.keys().filter(is_lost).flat_map(|peer| dialler.addresses(peer));
        for (relay, place) in circuits.filter(|at| address::is_circuit(at)).filter_map(address::split_peer) {
            wishes.entry(relay).or_default().places.push(place);
        }
        self.relays.follow(swarm, &mut self.names, &wishes);

        let kademlia = &mut swarm.behaviour_mut().kademlia;
        let is_needed = !plan.bootstrap.is_empty() && (!plan.publish.is_empty() || !plan.find.is_empty());
        if std::mem::replace(&mut self.uses_directory, is_needed) && !is_needed {
            self.directory.leave(kademlia);
        }
        let bootstrap = plan.bootstrap.iter().filter(|_| is_needed).filter_map(address::split_peer);
        self.directory.entrances = bootstrap
            .flat_map(|(peer, place)| self.names.resolve(peer, &place).into_iter().map(move |at| (peer, at)))
            .collect();
        if !self.directory.entrances.is_empty() {
            let held = self.held().count();
            self.directory.roam(kademlia, !plan.publish.is_empty() && held < RESERVATIONS_NEEDED);
            self.directory.publish(kademlia, plan.publish.iter().filter(|_| held > 0));
            self.directory.find(kademlia, plan.find.iter().filter(|(peer, _)| grade(peer) == Grade::None));
        }
    }

    fn reservations(&mut self, plan: &OnlinePlan) -> BTreeMap<PeerId, Wish> {
        let mut wishes: BTreeMap<PeerId, Wish> = BTreeMap::new();
        self.named.clear();
        for (relay, place) in plan.reserve_at.iter().filter_map(address::split_peer) {
            if !self.named.contains(&relay) && self.named.len() < MAX_NAMED_RELAYS {
                self.named.push(relay);
            }
            if self.named.contains(&relay) {
                wishes.entry(relay).or_insert(Wish { places: Vec::new(), reserve: true }).places.push(place);
            }
        }
        let contacts = &self.relays.contacts;
        let may_find = !plan.bootstrap.is_empty() && !plan.publish.is_empty();
        self.found.retain(|relay| may_find && contacts.contains_key(relay) && !self.named.contains(relay));
        let working = self.named.iter().filter(|relay| !self.relays.circuits(relay).is_empty()).count();
        for relay in contacts.keys().filter(|_| may_find) {
            let is_new = !self.named.contains(relay) && !self.refused_by.contains(relay);
            if is_new && working + self.found.len() < RESERVATIONS_WANTED {
                self.found.insert(*relay);
            }
        }
        wishes.extend(self.found.iter().map(|relay| (*relay, Wish { places: Vec::new(), reserve: true })));
        wishes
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
        let hoped_for = if self.uses_directory { RESERVATIONS_NEEDED } else { self.named.len() };
        self.held().count() < hoped_for.min(RESERVATIONS_NEEDED)
    }

    pub fn relays_reached(&self) -> BTreeSet<PeerId> {
        self.relays.reached().collect()
    }

    /// `circuit`, if its relay is connected.
    pub fn open_circuit(&self, circuit: &Multiaddr) -> Option<Multiaddr> {
        let (relay, _) = address::split_peer(circuit)?;
        Some(address::circuit(relay, &self.relays.contacts.get(&relay)?.place))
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
        self.directory.publish_again();
    }

    pub fn start_over(&mut self) {
        self.names.forget();
        self.relays.start_over();
        self.directory.start_over();
        self.refused_by.clear();
    }

    /// An address of this device has gone. Connections from it would only time out, much later.
    pub fn reconnect(&mut self, swarm: &mut Swarm<Behaviour>) {
        for peer in self.relays.contacts.keys() {
            swarm.disconnect_peer_id(*peer).ok();
        }
    }

    pub async fn name_resolved(&mut self) {
        self.names.answered().await;
    }

    /// `place` is where we dialled the peer, directly.
    pub fn on_identified(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        (peer, connection): (PeerId, ConnectionId),
        place: Multiaddr,
        info: &identify::Info,
    ) {
        if self.uses_directory && info.protocols.contains(&kad::PROTOCOL_NAME) {
            swarm.behaviour_mut().kademlia.add_address(&peer, place.clone());
        }
        if info.protocols.contains(&relay::HOP_PROTOCOL_NAME) {
            offer_for_punching(swarm, &info.observed_addr);
            self.relays.contacts.entry(peer).or_insert(Contact { connection, place });
        }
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
            swarm.disconnect_peer_id(peer).ok();
        }
    }

    pub fn on_reserved(&mut self, listener: ListenerId, offered: &Multiaddr) {
        self.relays.granted(listener, offered);
    }

    /// Returns whether `listener` was a reservation.
    pub fn on_listener_closed(&mut self, listener: ListenerId, is_refusal: bool) -> bool {
        let Some(relay) = self.relays.ended(listener) else { return false };
        if is_refusal && self.found.remove(&relay) {
            self.refused_by.push_front(relay);
            self.refused_by.truncate(MAX_REFUSALS_KEPT);
        }
        true
    }

    pub fn on_relay_event(&mut self, event: relay::client::Event) {
        if let relay::client::Event::OutboundCircuitEstablished { relay_peer_id, limit } = event {
            let duration = limit.and_then(|limit| limit.duration()).filter(|duration| !duration.is_zero());
            self.circuit_limits.extend(duration.map(|duration| (relay_peer_id, duration)));
        }
    }

    pub fn on_directory_event(
        &mut self,
        swarm: &mut Swarm<Behaviour>,
        dialler: &mut Dialler,
        event: kad::Event,
    ) {
        for (peer, circuit) in self.directory.on_event(&mut swarm.behaviour_mut().kademlia, event) {
            dialler.found_published(peer, circuit);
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
