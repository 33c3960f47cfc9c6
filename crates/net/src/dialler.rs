//! Whom to dial, where, and when.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use libp2p::{Multiaddr, PeerId};
use tokio::time::Instant;
use uttt_address as address;

use crate::{
    connections::Grade,
    plan::Plan,
    retry::{Retry, TICK},
};

/// How often the direct addresses of a relayed peer are tried.
const UPGRADE_INTERVAL: Duration = Duration::from_secs(30);
const MAX_NEARBY: usize = 32;
const MAX_ADDRESSES_HEARD: usize = 12;

#[derive(Default)]
pub(crate) struct Dialler {
    pub plan: Plan,
    nearby: BTreeMap<PeerId, Vec<Multiaddr>>,
    /// Circuits from provider records.
    published: BTreeMap<PeerId, Vec<Multiaddr>>,
    retries: BTreeMap<PeerId, Retry>,
    upgrade_at: BTreeMap<PeerId, Instant>,
    incompatible: BTreeSet<PeerId>,
}

fn put_first(addresses: &mut Vec<Multiaddr>, address: Multiaddr) {
    addresses.retain(|known| *known != address);
    addresses.insert(0, address);
    addresses.truncate(MAX_ADDRESSES_HEARD);
}

impl Dialler {
    /// Returns the plan before.
    pub fn follow(&mut self, plan: Plan) -> Plan {
        let old = std::mem::take(&mut self.plan);
        for (peer, _) in plan.dial.iter().filter(|(peer, addresses)| old.dial.get(peer) != Some(addresses)) {
            self.retries.remove(peer);
            self.incompatible.remove(peer);
        }
        self.published.retain(|peer, _| plan.online.find.contains_key(peer));
        self.plan = plan;
        old
    }

    pub fn wants(&self, peer: &PeerId) -> bool {
        self.plan.dial.contains_key(peer) || self.plan.browse && self.nearby.contains_key(peer)
    }

    pub fn addresses(&self, peer: &PeerId) -> impl Iterator<Item = &Multiaddr> {
        [self.nearby.get(peer), self.published.get(peer), self.plan.dial.get(peer)]
            .into_iter()
            .flatten()
            .flatten()
    }

    pub fn found_nearby(&mut self, peer: PeerId, address: Multiaddr) {
        let has_room = self.nearby.len() < MAX_NEARBY || self.nearby.contains_key(&peer) || self.wants(&peer);
        // Anyone on the local network can announce anything, and must not send us to a relay.
        if has_room && !address::is_circuit(&address) {
            put_first(self.nearby.entry(peer).or_default(), address);
            self.retries.remove(&peer);
            self.upgrade_at.remove(&peer);
        }
    }

    pub fn found_published(&mut self, peer: PeerId, circuit: Multiaddr) {
        put_first(self.published.entry(peer).or_default(), circuit);
    }

    pub fn lost(&mut self, peer: PeerId, address: &Multiaddr) {
        if let Some(addresses) = self.nearby.get_mut(&peer) {
            addresses.retain(|known| known != address);
        }
        self.nearby.retain(|_, addresses| !addresses.is_empty());
    }

    pub fn forget_nearby(&mut self) {
        self.nearby.clear();
    }

    pub fn mark_incompatible(&mut self, peer: PeerId) {
        self.incompatible.insert(peer);
    }

    /// Makes every wanted peer due at once.
    pub fn start_over(&mut self) {
        self.retries.clear();
        self.upgrade_at.clear();
        self.incompatible.clear();
    }

    /// Makes the peers behind `relay` due at once.
    pub fn relay_reached(&mut self, relay: PeerId, now: Instant) {
        let is_behind = |peer: &&PeerId| {
            self.addresses(peer).filter_map(address::split_peer).any(|(through, _)| through == relay)
        };
        for peer in self.retries.keys().filter(is_behind).copied().collect::<Vec<_>>() {
            self.retries.entry(peer).and_modify(|retry| retry.skip_wait(now));
        }
    }

    /// The peers to dial now, each with the `grade` of the link that it has.
    pub fn due(&mut self, now: Instant, grade: impl Fn(&PeerId) -> Grade) -> Vec<(PeerId, Grade)> {
        let known = self.plan.dial.keys().chain(self.nearby.keys());
        let mut wanted: BTreeSet<PeerId> = known.filter(|peer| self.wants(peer)).copied().collect();
        self.incompatible.retain(|peer| wanted.remove(peer));
        self.upgrade_at.retain(|peer, at| wanted.contains(peer) && *at > now);
        // A link that fails as soon as it opens must not be redialled in a tight loop.
        self.retries.retain(|peer, retry| {
            wanted.contains(peer) && (grade(peer) < Grade::Relayed || retry.is_waiting(now))
        });

        let mut due = Vec::new();
        for (peer, grade) in wanted.into_iter().map(|peer| (peer, grade(&peer))) {
            let is_due = match grade {
                Grade::None | Grade::Expiring => {
                    self.retries.entry(peer).or_insert(Retry::at(now)).take(now, TICK)
                }
                Grade::Relayed => !self.upgrade_at.contains_key(&peer),
                Grade::Direct => false,
            };
            if is_due {
                self.upgrade_at.insert(peer, now + UPGRADE_INTERVAL);
                due.push((peer, grade));
            }
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_peer_is_dialled_each_second_for_two_minutes_and_then_rarely() {
        let mut dialler = Dialler::default();
        dialler
            .plan
            .dial
            .insert(libp2p::identity::Keypair::generate_ed25519().public().to_peer_id(), Vec::new());
        let start = Instant::now();
        let mut dials = |seconds: std::ops::Range<u64>, grade| {
            seconds.filter(|&s| !dialler.due(start + Duration::from_secs(s), |_| grade).is_empty()).count()
        };
        assert_eq!(dials(0..120, Grade::None), 120);
        dials(120..300, Grade::None);
        assert_eq!(dials(300..600, Grade::None), 30);
        assert_eq!(dials(600..700, Grade::Direct), 0);
        assert_eq!(dials(700..820, Grade::Relayed), 4);
    }
}
