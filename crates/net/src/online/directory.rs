//! Kademlia, as a client only: meeting nodes that may relay, and publishing and finding hosts.

use std::{collections::BTreeMap, time::Duration};

use libp2p::{
    Multiaddr, PeerId,
    core::Endpoint,
    kad::{self, GetProvidersOk, QueryId, QueryResult, RecordKey},
    swarm::{ConnectionId, NetworkBehaviour},
};
use tokio::time::Instant;
use tracing::debug;
use uttt_address as address;

use crate::{plan::Topic, retry::Retry, swarm::Kademlia};

const PACE: Duration = Duration::from_secs(4);
/// The relays that are known for a peer get this long before it is looked up.
const HEAD_START: Duration = Duration::from_secs(2);
/// A record is a SHA-256 multihash, like those of any other content.
const MULTIHASH_PREFIX: [u8; 2] = [0x12, 0x20];

fn key(topic: &Topic) -> RecordKey {
    RecordKey::new(&[MULTIHASH_PREFIX.as_slice(), topic].concat())
}

/// A query that is repeated until it is no longer needed.
struct Task {
    retry: Retry,
    running: Option<QueryId>,
}

impl Task {
    fn at(first: Instant) -> Self {
        Self { retry: Retry::at(first), running: None }
    }

    fn is_due(&mut self, kademlia: &Kademlia) -> bool {
        self.running.take_if(|id| kademlia.query(id).is_none());
        self.running.is_none() && self.retry.take(Instant::now(), PACE)
    }
}

#[derive(Default)]
pub(super) struct Directory {
    /// Where the bootstrap nodes are. Empty while Kademlia is not in use.
    pub entrances: Vec<(PeerId, Multiaddr)>,
    roaming: Option<Task>,
    /// `None` once it is published.
    publishing: BTreeMap<Topic, Option<Task>>,
    finding: BTreeMap<PeerId, Task>,
}

impl Directory {
    /// Forgets every node, so that nothing more is asked of any.
    pub fn leave(&mut self, kademlia: &mut Kademlia) {
        self.publish(kademlia, std::iter::empty());
        *self = Self::default();
        kademlia.iter_queries_mut().for_each(|mut query| query.finish());
        let peers: Vec<PeerId> = kademlia
            .kbuckets()
            .flat_map(|bucket| bucket.iter().map(|entry| *entry.node.key.preimage()).collect::<Vec<_>>())
            .collect();
        peers.iter().for_each(|peer| drop(kademlia.remove_peer(peer)));
    }

    /// While `is_wanted`, walks the network, which connects to nodes that may be relays.
    pub fn roam(&mut self, kademlia: &mut Kademlia, is_wanted: bool) {
        let task = self.roaming.take().filter(|_| is_wanted);
        self.roaming = is_wanted.then(|| task.unwrap_or(Task::at(Instant::now())));
        if let Some(task) = &mut self.roaming
            && task.is_due(kademlia)
        {
            enter(kademlia, &self.entrances);
            debug!("searching Kademlia for relays");
            task.running = Some(kademlia.get_closest_peers(PeerId::random()));
        }
    }

    pub fn publish<'a>(&mut self, kademlia: &mut Kademlia, topics: impl Iterator<Item = &'a Topic>) {
        let mut old = std::mem::take(&mut self.publishing);
        for topic in topics {
            let mut task = old.remove(topic).unwrap_or(Some(Task::at(Instant::now())));
            if let Some(task) = &mut task
                && task.is_due(kademlia)
            {
                enter(kademlia, &self.entrances);
                match kademlia.start_providing(key(topic)) {
                    Ok(query) => task.running = Some(query),
                    Err(error) => debug!(%error, "cannot publish a match"),
                }
            }
            self.publishing.insert(*topic, task);
        }
        old.keys().for_each(|topic| kademlia.stop_providing(&key(topic)));
    }

    pub fn publish_again(&mut self) {
        self.publishing.values_mut().for_each(|task| *task = Some(Task::at(Instant::now())));
    }

    pub fn find<'a>(&mut self, kademlia: &mut Kademlia, lost: impl Iterator<Item = (&'a PeerId, &'a Topic)>) {
        let mut old = std::mem::take(&mut self.finding);
        for (peer, topic) in lost {
            let mut task = old.remove(peer).unwrap_or(Task::at(Instant::now() + HEAD_START));
            if task.is_due(kademlia) {
                enter(kademlia, &self.entrances);
                debug!(%peer, "asking Kademlia for a lost host");
                task.running = Some(kademlia.get_providers(key(topic)));
            }
            self.finding.insert(*peer, task);
        }
    }

    pub fn start_over(&mut self) {
        self.roaming = None;
        self.finding.clear();
    }

    /// Returns the circuits that a lost peer has published.
    pub fn on_event(&mut self, kademlia: &mut Kademlia, event: kad::Event) -> Vec<(PeerId, Multiaddr)> {
        let kad::Event::OutboundQueryProgressed { id, result, stats, step } = event else {
            return Vec::new();
        };
        if step.last {
            // The result itself is not logged: it holds the topic, which only the players may know.
            let kind = match result {
                QueryResult::StartProviding(_) => "publishing",
                QueryResult::GetProviders(_) => "finding a host",
                _ => "meeting nodes",
            };
            debug!(
                kind,
                asked = stats.num_requests(),
                answered = stats.num_successes(),
                "a Kademlia query ended"
            );
        }
        match result {
            // libp2p goes on to fill every bucket, which would cost a phone hundreds of connections.
            QueryResult::Bootstrap(_) => {
                kademlia.query_mut(&id).into_iter().for_each(|mut query| query.finish())
            }
            QueryResult::StartProviding(Ok(_)) if stats.num_successes() > 0 => {
                for task in self.publishing.values_mut() {
                    task.take_if(|task| task.running == Some(id));
                }
            }
            QueryResult::GetProviders(Ok(GetProvidersOk::FoundProviders { providers, .. })) => {
                let found = providers.into_iter().filter(|peer| self.finding.contains_key(peer));
                return found.flat_map(|peer| circuits_in_query(kademlia, peer)).collect();
            }
            _ => {}
        }
        Vec::new()
    }
}

fn enter(kademlia: &mut Kademlia, entrances: &[(PeerId, Multiaddr)]) {
    for (peer, place) in entrances {
        kademlia.add_address(peer, place.clone());
    }
}

/// A provider's addresses are only to be had as a dial would get them, while the query runs.
fn circuits_in_query(kademlia: &mut Kademlia, peer: PeerId) -> Vec<(PeerId, Multiaddr)> {
    let addresses = kademlia
        .handle_pending_outbound_connection(ConnectionId::new_unchecked(0), Some(peer), &[], Endpoint::Dialer)
        .unwrap_or_default();
    let circuits = addresses.iter().filter(|address| address::is_circuit(address));
    circuits.filter_map(|circuit| Some((peer, address::circuit_through(circuit)?))).collect()
}
