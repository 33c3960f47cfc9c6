//! A loaded game in its surroundings: how its devices reach each other, and what it needs of the network.

use uttt_address::{Multiaddr, circuit_through, is_circuit, is_private, split_peer};
use uttt_api::Problem;
use uttt_protocol::{PlayerKey, Role, Secret, Session, wire::Listing};

use super::reach::Reach;
use crate::{
    facts::Facts,
    lifecycle::{Kind, Phase},
    online::for_invite,
    plan::Plan,
    surroundings::Surroundings,
};

pub(crate) struct Scene<'a> {
    pub facts: Facts<'a>,
    pub(super) session: &'a Session,
    pub(super) reach: &'a Reach,
    pub(super) around: &'a Surroundings,
    pub(super) stopped_by: Option<Problem>,
    pub(super) is_shown: bool,
}

impl Scene<'_> {
    /// The host, if this device is a guest.
    pub(super) fn host(&self) -> Option<PlayerKey> {
        host_of(self.session)
    }

    pub(super) fn is_host(&self) -> bool {
        matches!(self.session.role(), Role::Host { .. })
    }

    /// The other seated players.
    pub(super) fn opponents(&self) -> impl Iterator<Item = PlayerKey> {
        let seats = if self.facts.notes.watch { &[] } else { self.facts.table().seats() };
        seats.iter().copied().filter(|key| Some(*key) != self.facts.notes.me)
    }

    pub(super) fn hears(&self, host: &PlayerKey) -> bool {
        self.session.is_linked_to(host) || self.reach.is_handing_over()
    }

    pub(super) fn is_online(&self) -> bool {
        let prefs = &self.around.prefs;
        self.facts.notes.online
            && !prefs.online().is_forbidden
            && (self.is_shown || prefs.allows_relays_unasked())
    }

    /// A guest's ways to its host. Friends often share a relay, so this device's own are tried too.
    pub(super) fn host_addresses(&self) -> Vec<Multiaddr> {
        let own = self.around.prefs.online().relays.iter().filter_map(circuit_through);
        let addresses = self.facts.notes.addresses.iter().cloned().chain(own);
        addresses.filter(|address| self.is_online() || !is_circuit(address)).collect()
    }

    /// Those held for this match. With only its own relays, a device leaves out those of older ones.
    pub(super) fn circuits(&self) -> Vec<Multiaddr> {
        let online = self.around.prefs.online();
        let relay = |address: &Multiaddr| split_peer(address).map(|(relay, _)| relay);
        let named: Vec<_> = online.relays.iter().chain(&self.facts.notes.circuits).map(relay).collect();
        let is_ours = |circuit: &&Multiaddr| !online.bootstrap.is_empty() || named.contains(&relay(circuit));
        self.around.network.circuits().iter().filter(is_ours).cloned().collect()
    }

    /// What a host's invite names, once that is known.
    pub(super) fn own_addresses(&self) -> Option<Vec<Multiaddr>> {
        let direct = self.around.network.addresses()?;
        if !self.is_online() {
            return Some(direct.to_vec());
        }
        match &self.circuits()[..] {
            [] => self.reach.has_waited_for_relay().then(|| direct.to_vec()),
            circuits => Some(for_invite(direct, circuits)),
        }
    }

    /// The other players who are linked now, each with where it can be reached again.
    pub fn opponents_met(&self) -> Vec<(PlayerKey, Vec<Multiaddr>)> {
        let mut met = Vec::new();
        for key in self.opponents() {
            let (Some(route), Some(_)) = (self.around.network.links().get(&key), self.session.seat()) else {
                continue;
            };
            let is_host = self.host() == Some(key);
            met.push((
                key,
                if is_host { self.host_addresses() } else { route.address.iter().cloned().collect() },
            ));
        }
        met
    }

    /// Whether someone may be about to act in it, or has yet to hear the last word.
    pub fn is_live(&self) -> bool {
        self.facts.kind() != Kind::OnePhone
            && matches!(self.facts.phase, Phase::Lobby | Phase::Playing | Phase::Undelivered)
    }

    /// A match that this device hosts and that is not over, with its invite's secret.
    pub fn listing(&self) -> Option<(Secret, Listing)> {
        let (Role::Host { secret, .. }, table) = (self.session.role(), self.facts.table()) else {
            return None;
        };
        if table.ending().is_some() {
            return None;
        }
        let header = self.facts.log.header().clone();
        let free_seats = header.settings.players() - table.seats().len() as u8;
        Some((*secret, Listing { header, host_name: self.session.roster().names[0].clone(), free_seats }))
    }

    /// A match is shown only to those nearby, and to known opponents.
    pub fn listing_for(&self, peer: PlayerKey) -> Option<Listing> {
        let route = self.around.network.links().get(&peer)?;
        let is_near =
            !route.is_relayed && (!self.is_online() || route.address.as_ref().is_some_and(is_private));
        if !is_near && !self.around.opponents.knows(&peer) {
            return None;
        }
        self.listing().map(|(_, listing)| listing)
    }

    /// `may_search` is whether a lost host is worth a walk through Kademlia.
    pub fn add_to_plan(&self, plan: &mut Plan, may_search: bool) {
        let (notes, phase) = (self.facts.notes, self.facts.phase);
        // A finished match on screen stays linked, for a rematch.
        if self.facts.kind() == Kind::OnePhone || !(phase.is_waiting() || self.is_shown) {
            return;
        }
        plan.keep.extend(self.opponents());
        let secret = if self.is_online() { notes.secret } else { None };
        if let Some(host) = self.host() {
            if self.stopped_by.is_some() && phase != Phase::Undelivered {
                return;
            }
            plan.add_dial(host, self.host_addresses());
            plan.discover |= !self.session.is_linked_to(&host);
            if let (Some(secret), true) = (secret, may_search) {
                plan.find.entry(host).or_insert(secret);
            }
            return;
        }
        if phase == Phase::Stopped {
            return;
        }
        let is_someone_away = self.opponents().any(|guest| !self.session.is_linked_to(&guest));
        let is_listed = self.is_shown && phase.is_unfinished();
        plan.discover |= is_listed || phase == Phase::Lobby || phase.is_waiting() && is_someone_away;
        if let Some(secret) = secret {
            plan.publish.insert(secret);
            plan.add_relays(notes.circuits.iter().chain(&self.around.prefs.online().relays).cloned());
        }
        // A guest that thinks the match done no longer calls.
        if phase == Phase::Undelivered {
            for seat in self.session.seats_behind() {
                plan.add_dial(
                    self.facts.table().seats()[usize::from(seat)],
                    notes.guests.get(&seat).cloned(),
                );
            }
        }
    }
}

pub(super) fn host_of(session: &Session) -> Option<PlayerKey> {
    match session.role() {
        Role::Guest { .. } => session.log().header().host(),
        Role::Host { .. } | Role::Local => None,
    }
}
