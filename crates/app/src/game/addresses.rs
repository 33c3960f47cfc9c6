//! The addresses by which a match's devices reach each other.

use uttt_address::{Multiaddr, circuit_through, is_circuit, split_peer};

use super::context::GameContext;
use crate::driver::{LinkSupport, for_invite};

/// Where a guest tries its host. Friends often share a relay, so this device's own are tried too.
pub(super) fn host_addresses(context: &GameContext<'_>) -> Vec<Multiaddr> {
    let own = context.device.prefs.online().relays.iter().filter_map(circuit_through);
    let addresses = context.facts.metadata.routes.addresses.iter().cloned().chain(own);
    addresses.filter(|address| context.is_online() || !is_circuit(address)).collect()
}

/// Those held for this match. With only its own relays, a device leaves out those of older ones.
pub(super) fn circuits(context: &GameContext<'_>) -> Vec<Multiaddr> {
    let online = context.device.prefs.online();
    let relay = |address: &Multiaddr| split_peer(address).map(|(relay, _)| relay);
    let named: Vec<_> =
        online.relays.iter().chain(&context.facts.metadata.routes.circuits).map(relay).collect();
    let is_ours = |circuit: &&Multiaddr| !online.bootstrap.is_empty() || named.contains(&relay(circuit));
    context.device.network.circuits().iter().filter(is_ours).cloned().collect()
}

/// The circuits held, or else those that this device's own relays should give it.
pub(super) fn through_relays(context: &GameContext<'_>) -> Vec<Multiaddr> {
    let held = circuits(context);
    if !held.is_empty() {
        return held;
    }
    context.device.prefs.online().relays.iter().filter_map(circuit_through).collect()
}

/// What a host's invite names, once that is known.
pub(super) fn own_addresses(context: &GameContext<'_>) -> Option<Vec<Multiaddr>> {
    let direct = if context.device.config.links == LinkSupport::Any {
        context.device.network.addresses()?
    } else {
        &[]
    };
    if !context.is_online() {
        return Some(direct.to_vec());
    }
    match &circuits(context)[..] {
        [] if !context.links.has_waited_for_relay() => None,
        [] if context.channel().is_none() => Some(direct.to_vec()),
        _ => Some(for_invite(direct, &through_relays(context))),
    }
}
