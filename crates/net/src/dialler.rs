//! Whom to dial, where, and when.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use libp2p::{Multiaddr, PeerId};
use tokio::time::Instant;

use crate::Plan;

/// A lost peer is dialled on every tick for this long, and then ever more rarely.
const EAGER_FOR: Duration = Duration::from_secs(120);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const MAX_NEARBY: usize = 32;
const MAX_ADDRESSES_PER_NEARBY: usize = 8;

struct Attempts {
    since: Instant,
    next: Instant,
}

#[derive(Default)]
pub(crate) struct Dialler {
    pub plan: Plan,
    nearby: BTreeMap<PeerId, Vec<Multiaddr>>,
    attempts: BTreeMap<PeerId, Attempts>,
    incompatible: BTreeSet<PeerId>,
}

impl Dialler {
    pub fn wants(&self, peer: &PeerId) -> bool {
        self.plan.dial.contains_key(peer) || self.plan.browse && self.nearby.contains_key(peer)
    }

    pub fn found(&mut self, peer: PeerId, address: Multiaddr) {
        if self.nearby.len() >= MAX_NEARBY && !self.nearby.contains_key(&peer) && !self.wants(&peer) {
            return;
        }
        let addresses = self.nearby.entry(peer).or_default();
        addresses.retain(|known| *known != address);
        addresses.insert(0, address);
        addresses.truncate(MAX_ADDRESSES_PER_NEARBY);
        self.attempts.remove(&peer);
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

    pub fn is_incompatible(&mut self, peer: PeerId) {
        self.incompatible.insert(peer);
    }

    /// Makes every wanted peer due at once.
    pub fn start_over(&mut self) {
        self.attempts.clear();
        self.incompatible.clear();
    }

    /// Makes `peer` due at once.
    pub fn hurry(&mut self, peer: &PeerId) {
        self.attempts.remove(peer);
        self.incompatible.remove(peer);
    }

    /// The peers to dial now, of those that are wanted and not `is_linked`.
    pub fn due(
        &mut self,
        now: Instant,
        is_linked: impl Fn(&PeerId) -> bool,
    ) -> Vec<(PeerId, Vec<Multiaddr>)> {
        let known = self.plan.dial.keys().chain(self.nearby.keys());
        let mut missing: BTreeSet<PeerId> = known.filter(|peer| self.wants(peer)).copied().collect();
        self.incompatible.retain(|peer| missing.remove(peer));
        // A link that fails as soon as it opens must not be redialled in a tight loop.
        self.attempts
            .retain(|peer, attempts| missing.contains(peer) && (!is_linked(peer) || attempts.next > now));
        let mut due = Vec::new();
        for peer in missing.into_iter().filter(|peer| !is_linked(peer)) {
            let attempts = self.attempts.entry(peer).or_insert(Attempts { since: now, next: now });
            if attempts.next <= now {
                let overdue = (now - attempts.since).saturating_sub(EAGER_FOR);
                attempts.next = now + crate::node::TICK / 2 + (overdue / 2).min(LONGEST_WAIT);
                let known = [self.nearby.get(&peer), self.plan.dial.get(&peer)];
                due.push((peer, known.into_iter().flatten().flatten().cloned().collect()));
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
        let mut dials = |seconds: std::ops::Range<u64>| {
            seconds.filter(|&s| !dialler.due(start + Duration::from_secs(s), |_| false).is_empty()).count()
        };
        assert_eq!(dials(0..120), 120);
        dials(120..300);
        assert_eq!(dials(300..610), 10);
    }
}
