//! Whom to dial, where, and when.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use libp2p::{Multiaddr, PeerId};
use tokio::time::Instant;
use uttt_address as address;

use crate::{
    connection::PathQuality,
    plan::Plan,
    retry::{Backoff, Redial, Retry, TICK},
};

/// How often the direct addresses of a relayed peer are tried.
const UPGRADE_INTERVAL: Duration = Duration::from_secs(30);
/// A relay may allow a peer as few as 30 circuits and then one in two minutes, and count those that fail.
const CIRCUITS: Backoff =
    Backoff { shortest: TICK, eager_for: Duration::ZERO, growth: 0.25, longest: Duration::from_secs(30) };
const MAX_NEARBY: usize = 32;
const MAX_ADDRESSES_HEARD: usize = 12;

struct Retries {
    direct: Redial,
    circuits: Retry,
}

/// Where to dial a peer now.
pub(crate) struct Due {
    pub peer: PeerId,
    pub direct: Vec<Multiaddr>,
    pub circuits: Vec<Multiaddr>,
}

#[derive(Default)]
pub(crate) struct Dialler {
    pub plan: Plan,
    nearby: BTreeMap<PeerId, Vec<Multiaddr>>,
    /// Circuits from provider records.
    published: BTreeMap<PeerId, Vec<Multiaddr>>,
    retries: BTreeMap<PeerId, Retries>,
    upgrade_at: BTreeMap<PeerId, Instant>,
    incompatible: BTreeSet<PeerId>,
}

fn put_first(addresses: &mut Vec<Multiaddr>, address: Multiaddr) {
    addresses.retain(|known| *known != address);
    addresses.insert(0, address);
    addresses.truncate(MAX_ADDRESSES_HEARD);
}

impl Dialler {
    /// Returns the relays of the peers whose addresses have changed. Those peers are due at once.
    pub fn follow(&mut self, plan: Plan) -> BTreeSet<PeerId> {
        let mut relays = BTreeSet::new();
        for (peer, addresses) in plan.dial.iter().filter(|(peer, new)| self.plan.dial.get(peer) != Some(new))
        {
            self.retries.remove(peer);
            self.upgrade_at.remove(peer);
            self.incompatible.remove(peer);
            let circuits = addresses.iter().filter(|at| address::is_circuit(at));
            relays.extend(circuits.filter_map(address::split_peer).map(|(relay, _)| relay));
        }
        self.published.retain(|peer, _| plan.online.find.contains_key(peer));
        self.plan = plan;
        relays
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

    pub fn found_published(&mut self, peer: PeerId, circuit: Multiaddr, now: Instant) {
        // Many nodes of one query give the same record.
        if self.published.get(&peer).is_none_or(|known| !known.contains(&circuit)) {
            self.hurry_circuits(peer, now);
        }
        put_first(self.published.entry(peer).or_default(), circuit);
    }

    fn hurry_circuits(&mut self, peer: PeerId, now: Instant) {
        self.retries.entry(peer).and_modify(|retries| retries.circuits.skip_wait(now));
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

    pub fn start_over_with(&mut self, peer: &PeerId) {
        self.retries.remove(peer);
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
            self.hurry_circuits(peer, now);
        }
    }

    /// `quality` is of the link that a peer has.
    pub fn due(&mut self, now: Instant, quality: impl Fn(&PeerId) -> PathQuality) -> Vec<Due> {
        let known = self.plan.dial.keys().chain(self.nearby.keys());
        let mut wanted: BTreeSet<PeerId> = known.filter(|peer| self.wants(peer)).copied().collect();
        self.incompatible.retain(|peer| wanted.remove(peer));
        self.upgrade_at.retain(|peer, at| wanted.contains(peer) && *at > now);
        self.retries.retain(|peer, _| wanted.contains(peer));
        wanted.into_iter().filter_map(|peer| self.due_for(peer, quality(&peer), now)).collect()
    }

    fn due_for(&mut self, peer: PeerId, quality: PathQuality, now: Instant) -> Option<Due> {
        let addresses: BTreeSet<&Multiaddr> = self.addresses(&peer).collect();
        let (mut circuits, mut direct): (Vec<_>, Vec<_>) =
            addresses.into_iter().cloned().partition(address::is_circuit);
        let fresh = Retries { direct: Redial::at(now), circuits: Retry::at(now, CIRCUITS) };
        let retries = self.retries.entry(peer).or_insert(fresh);
        if quality < PathQuality::Relayed {
            direct = retries.direct.take(now, direct);
            if !retries.circuits.take(now) {
                circuits.clear();
            }
        } else {
            retries.direct.succeed();
            retries.circuits.succeed();
            circuits.clear();
            if quality == PathQuality::Direct || self.upgrade_at.contains_key(&peer) {
                return None;
            }
        }
        if !direct.is_empty() {
            self.upgrade_at.insert(peer, now + UPGRADE_INTERVAL);
        }
        (!direct.is_empty() || !circuits.is_empty()).then_some(Due { peer, direct, circuits })
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    const TCP: &str = "/ip4/127.0.0.1/tcp/1";
    const QUIC: &str = "/ip4/127.0.0.1/udp/1/quic-v1";

    struct Clocked {
        dialler: Dialler,
        peer: PeerId,
        start: Instant,
    }

    impl Clocked {
        fn dialling(addresses: &[&str]) -> Self {
            let mut this =
                Self { dialler: Dialler::default(), peer: PeerId::random(), start: Instant::now() };
            this.follow(addresses);
            this
        }

        fn follow(&mut self, addresses: &[&str]) -> BTreeSet<PeerId> {
            let addresses = addresses.iter().map(|text| text.parse().unwrap()).collect();
            self.dialler.follow(Plan { dial: [(self.peer, addresses)].into(), ..Plan::default() })
        }

        /// How many dials there are by TCP, by QUIC and through relays.
        fn dials(&mut self, seconds: Range<u64>, quality: PathQuality) -> [usize; 3] {
            let mut counts = [0; 3];
            for second in seconds {
                for due in self.dialler.due(self.start + Duration::from_secs(second), |_| quality) {
                    due.direct.iter().for_each(|at| counts[usize::from(address::is_quic(at))] += 1);
                    counts[2] += due.circuits.len();
                }
            }
            counts
        }
    }

    fn circuit(relay: PeerId) -> String {
        format!("{TCP}/p2p/{relay}/p2p-circuit")
    }

    #[test]
    fn a_lost_peer_is_dialled_each_second_for_two_minutes_and_then_rarely() {
        let mut lost = Clocked::dialling(&[TCP, QUIC, &circuit(PeerId::random())]);
        assert_eq!(lost.dials(0..120, PathQuality::None), [120, 7, 17]);
        lost.dials(120..1800, PathQuality::None);
        assert_eq!(lost.dials(1800..3600, PathQuality::None), [60, 3, 60]);
        assert_eq!(lost.dials(3600..3700, PathQuality::Direct), [0; 3]);
        assert_eq!(lost.dials(3700..3820, PathQuality::Relayed), [4, 4, 0]);
        assert_eq!(lost.dials(3820..3822, PathQuality::None), [2; 3], "a link starts the backing off over");
    }

    #[test]
    fn a_peer_with_only_quic_is_dialled_as_eagerly() {
        assert_eq!(Clocked::dialling(&[QUIC]).dials(0..120, PathQuality::None), [0, 120, 0]);
    }

    #[test]
    fn a_link_that_fails_at_once_is_not_redialled_in_a_tight_loop() {
        let mut flapping = Clocked::dialling(&[TCP]);
        let dials = [PathQuality::None, PathQuality::Direct, PathQuality::None]
            .map(|quality| flapping.dials(0..1, quality)[0]);
        assert_eq!(dials, [1, 0, 0]);
    }

    #[test]
    fn new_addresses_are_dialled_at_once_whatever_the_wait() {
        let (old, new) = (PeerId::random(), PeerId::random());
        let mut lost = Clocked::dialling(&[TCP, QUIC, &circuit(old)]);
        lost.dials(0..1000, PathQuality::None);
        assert_eq!(lost.follow(&[TCP, QUIC, &circuit(old)]), [].into());
        assert_eq!(lost.dials(999..1000, PathQuality::None), [0; 3]);
        assert_eq!(lost.follow(&[TCP, QUIC, &circuit(new)]), [new].into());
        assert_eq!(lost.dials(999..1000, PathQuality::None), [1; 3]);
        lost.follow(&[TCP]);
        assert_eq!(lost.dials(999..1000, PathQuality::Relayed), [1, 0, 0]);
    }
}
