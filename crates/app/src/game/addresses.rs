//! The addresses by which a match's devices reach each other.

use uttt_address::{Multiaddr, circuit_through, is_circuit, split_peer};

use super::scene::Scene;
use crate::{driver::LinkSupport, online::for_invite};

/// A guest's ways to its host. Friends often share a relay, so this device's own are tried too.
pub(super) fn host_addresses(scene: &Scene<'_>) -> Vec<Multiaddr> {
    let own = scene.around.prefs.online().relays.iter().filter_map(circuit_through);
    let addresses = scene.facts.notes.addresses.iter().cloned().chain(own);
    addresses.filter(|address| scene.is_online() || !is_circuit(address)).collect()
}

/// Those held for this match. With only its own relays, a device leaves out those of older ones.
pub(super) fn circuits(scene: &Scene<'_>) -> Vec<Multiaddr> {
    let online = scene.around.prefs.online();
    let relay = |address: &Multiaddr| split_peer(address).map(|(relay, _)| relay);
    let named: Vec<_> = online.relays.iter().chain(&scene.facts.notes.circuits).map(relay).collect();
    let is_ours = |circuit: &&Multiaddr| !online.bootstrap.is_empty() || named.contains(&relay(circuit));
    scene.around.network.circuits().iter().filter(is_ours).cloned().collect()
}

/// The circuits held, or else those that this device's own relays should give it.
pub(super) fn ways_through_relays(scene: &Scene<'_>) -> Vec<Multiaddr> {
    let held = circuits(scene);
    if !held.is_empty() {
        return held;
    }
    scene.around.prefs.online().relays.iter().filter_map(circuit_through).collect()
}

/// What a host's invite names, once that is known.
pub(super) fn own_addresses(scene: &Scene<'_>) -> Option<Vec<Multiaddr>> {
    let direct =
        if scene.around.config.links == LinkSupport::Any { scene.around.network.addresses()? } else { &[] };
    if !scene.is_online() {
        return Some(direct.to_vec());
    }
    match &circuits(scene)[..] {
        [] if !scene.reach.has_waited_for_relay() => None,
        [] if scene.postal().is_none() => Some(direct.to_vec()),
        _ => Some(for_invite(direct, &ways_through_relays(scene))),
    }
}
