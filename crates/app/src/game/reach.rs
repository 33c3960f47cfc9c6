//! How one match's devices reach each other: their addresses, relays and paths.

use std::collections::{BTreeMap, BTreeSet};

use tokio::time::Instant;
use uttt_api::Path;
use uttt_net::{Multiaddr, Route, circuit_through, is_circuit, split_peer};
use uttt_protocol::{PlayerKey, Role, wire::MatchMessage};

use super::Task;
use crate::online::{CIRCUITS_IN_INVITE, for_invite, worth_keeping};

/// An online invite waits this many silences for a relay, and then goes without.
const RELAY_PATIENCE: u32 = 4;

#[derive(Default)]
pub(super) struct Reach {
    relayed: BTreeSet<PlayerKey>,
    /// The addresses that each guest has been told on its present link.
    told: BTreeMap<PlayerKey, Vec<Multiaddr>>,
    /// A guest whose link has been replaced counts as connected until then, while it says hello again.
    handover_ends: Option<Instant>,
    invite_due: Option<Instant>,
}

impl Reach {
    pub fn forget(&mut self, peer: &PlayerKey) {
        self.relayed.remove(peer);
        self.told.remove(peer);
    }

    /// When the view next changes by itself.
    pub fn deadline(&self) -> Option<Instant> {
        [self.handover_ends, self.invite_due].into_iter().flatten().filter(|at| *at > Instant::now()).min()
    }
}

impl Task {
    /// A match that is not open uses relays only if this device is set to.
    pub(super) fn is_online(&self) -> bool {
        let online = &self.context.surroundings.borrow().online;
        self.notes.online && !online.is_forbidden && (self.shown.is_some() || !online.is_empty())
    }

    pub(super) fn on_linked(&mut self, peer: PlayerKey, Route { address, is_relayed }: Route) {
        self.reach.forget(&peer);
        self.reach.relayed.extend(is_relayed.then_some(peer));
        if self.host_to_reach() == Some(peer) {
            if self.session.is_linked_to(&peer) {
                self.reach.handover_ends = Some(Instant::now() + self.context.silence / 2);
            }
            self.notes.addresses = worth_keeping(address.into_iter().chain(self.notes.addresses.clone()));
        }
    }

    pub(super) fn hears(&self, host: &PlayerKey) -> bool {
        self.session.is_linked_to(host) || self.reach.handover_ends.is_some_and(|end| Instant::now() < end)
    }

    pub(super) fn on_host_moved(&mut self, addresses: Vec<Multiaddr>) {
        // Otherwise the player is asked, once the host can no longer be reached nearby.
        self.notes.online |=
            addresses.iter().any(is_circuit) && !self.context.surroundings.borrow().online.is_empty();
        self.notes.addresses = worth_keeping(addresses.into_iter().chain(self.notes.addresses.clone()));
    }

    /// A guest's ways to its host. Friends often share a relay, so this device's own are tried too.
    pub(super) fn host_addresses(&self) -> Vec<Multiaddr> {
        let own =
            self.context.surroundings.borrow().online.relays.iter().filter_map(circuit_through).collect();
        let addresses = [self.notes.addresses.clone(), own].concat().into_iter();
        addresses.filter(|address| self.is_online() || !is_circuit(address)).collect()
    }

    /// Those held for this match. With only its own relays, a device leaves out those of older ones.
    fn circuits(&self) -> Vec<Multiaddr> {
        let surroundings = self.context.surroundings.borrow();
        let relay = |address: &Multiaddr| split_peer(address).map(|(relay, _)| relay);
        let named: Vec<_> =
            surroundings.online.relays.iter().chain(&self.notes.circuits).map(relay).collect();
        let is_ours = |circuit: &&Multiaddr| {
            !surroundings.online.bootstrap.is_empty() || named.contains(&relay(circuit))
        };
        surroundings.circuits.iter().filter(is_ours).cloned().collect()
    }

    /// What a host's invite names, once that is known.
    pub(super) fn own_addresses(&self) -> Option<Vec<Multiaddr>> {
        let direct = self.context.surroundings.borrow().addresses.clone()?;
        match &self.circuits()[..] {
            _ if !self.is_online() => Some(direct),
            [] => self.reach.invite_due.filter(|due| *due <= Instant::now()).map(|_| direct),
            circuits => Some(for_invite(&direct, circuits)),
        }
    }

    /// A host notes its circuits, and tells its guests where it is.
    pub(super) fn share_addresses(&mut self) {
        if !matches!(self.session.role(), Role::Host { .. }) || !self.is_online() {
            return;
        }
        self.reach.invite_due.get_or_insert(Instant::now() + RELAY_PATIENCE * self.context.silence);
        let circuits = self.circuits();
        let (invited, later) =
            self.notes.circuits.split_at(self.notes.circuits.len().min(CIRCUITS_IN_INVITE));
        self.notes.circuits = worth_keeping([invited, &circuits, later].concat());

        let Some(addresses) = self.own_addresses() else { return };
        for guest in self.session.log().table().seats().to_vec() {
            if self.session.is_linked_to(&guest) && self.reach.told.get(&guest) != Some(&addresses) {
                self.reach.told.insert(guest, addresses.clone());
                self.send(guest, MatchMessage::Addresses { addresses: addresses.clone() });
            }
        }
    }

    pub(super) fn path(&self) -> Option<Path> {
        let host = self.host_to_reach().filter(|host| self.hears(host));
        let guests = self.session.log().table().seats().iter().filter(|key| self.session.is_linked_to(key));
        let is_relayed = host.iter().chain(guests).map(|peer| self.reach.relayed.contains(peer)).max()?;
        Some(if is_relayed { Path::Relayed } else { Path::Direct })
    }

    pub(super) fn reach_view(&self) -> uttt_api::Reach {
        if !self.is_online() {
            return uttt_api::Reach::default();
        }
        let addresses = self.host_to_reach().map_or_else(|| self.circuits(), |_| self.host_addresses());
        let surroundings = self.context.surroundings.borrow();
        let relays = addresses.iter().filter_map(split_peer);
        let relays: BTreeSet<_> = relays
            .map(|(relay, _)| relay)
            .filter(|relay| surroundings.relays_reached.contains(relay))
            .collect();
        uttt_api::Reach {
            online: true,
            relays: relays.len() as u8,
            searches: !surroundings.online.bootstrap.is_empty(),
        }
    }
}
