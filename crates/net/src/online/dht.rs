//! The Kademlia DHT, as a client only: meeting nodes that may relay, and publishing and finding hosts.

use std::{collections::BTreeSet, time::Duration};

use libp2p::{
    Multiaddr, PeerId,
    core::Endpoint,
    kad::{self, GetProvidersOk, QueryId, QueryInfo, QueryResult, RecordKey},
    swarm::{ConnectionId, NetworkBehaviour},
};
use tokio::time::Instant;
use tracing::debug;
use uttt_address as address;

use super::query_schedule::{QueryKind, QuerySchedule};
use crate::{plan::Topic, swarm::Kademlia};

/// The bootstrap nodes get this long before the servers that answered earlier are tried.
const BOOTSTRAP_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_SERVERS_REPORTED: usize = 8;
/// A record is a SHA-256 multihash, like those of any other content.
const MULTIHASH_PREFIX: [u8; 2] = [0x12, 0x20];

fn key(topic: &Topic) -> RecordKey {
    RecordKey::new(&[MULTIHASH_PREFIX.as_slice(), topic].concat())
}

/// How the bootstrap nodes have done.
#[derive(Clone, Copy, Default, PartialEq)]
enum Bootstrap {
    #[default]
    Untried,
    TriedSince(Instant),
    Alive,
    Dead,
}

#[derive(Default)]
pub(super) struct Dht {
    /// Where the bootstrap nodes are, as far as their names have been looked up.
    pub bootstrap_nodes: Vec<(PeerId, Multiaddr)>,
    bootstrap: Bootstrap,
    schedule: QuerySchedule,
    query: Option<QueryId>,
    /// The servers that have answered since the last report, with their ids.
    met: Vec<Multiaddr>,
}

impl Dht {
    /// Forgets every node, so that nothing more is asked of any.
    pub fn leave(&mut self, kademlia: &mut Kademlia) {
        self.follow(kademlia, &BTreeSet::new(), &[]);
        *self = Self::default();
        kademlia.iter_queries_mut().for_each(|mut query| query.finish());
        let peers: Vec<PeerId> = kademlia
            .kbuckets()
            .flat_map(|bucket| bucket.iter().map(|entry| *entry.node.key.preimage()).collect::<Vec<_>>())
            .collect();
        peers.iter().for_each(|peer| drop(kademlia.remove_peer(peer)));
    }

    /// Starts the query that is due. `servers` are the way in if the bootstrap nodes are dead.
    pub fn follow(&mut self, kademlia: &mut Kademlia, queries: &BTreeSet<QueryKind>, servers: &[Multiaddr]) {
        let now = Instant::now();
        for kind in self.schedule.wanted().filter(|kind| !queries.contains(kind)) {
            if let QueryKind::Publish(topic) = kind {
                kademlia.stop_providing(&key(&topic));
            }
        }
        self.schedule.want(queries, now);
        match self.bootstrap {
            Bootstrap::Untried if self.schedule.is_any_due(now) => {
                self.bootstrap = Bootstrap::TriedSince(now)
            }
            Bootstrap::TriedSince(since) if now >= since + BOOTSTRAP_TIMEOUT && !servers.is_empty() => {
                debug!(servers = servers.len(), "no bootstrap node answers, so earlier servers are tried");
                self.bootstrap = Bootstrap::Dead;
                self.schedule.hurry(now);
            }
            _ => {}
        }
        if self.schedule.running().is_none()
            && let Some(unwanted) = self.query.take()
        {
            finish(kademlia, unwanted);
        }
        let servers = if self.bootstrap == Bootstrap::Dead { servers } else { &[] };
        if (!self.bootstrap_nodes.is_empty() || !servers.is_empty())
            && let Some(kind) = self.schedule.start_next(now)
        {
            let servers = servers.iter().filter_map(address::split_peer);
            for (peer, addr) in self.bootstrap_nodes.iter().cloned().chain(servers) {
                kademlia.add_address(&peer, addr);
            }
            self.query = start(kademlia, kind);
            if self.query.is_none() {
                self.schedule.ended(0, now);
            }
        }
        for mut query in kademlia.iter_queries_mut() {
            if matches!(query.info(), QueryInfo::Bootstrap { .. }) {
                query.finish();
            }
        }
    }

    /// libp2p sends a record only to those nodes of its query that are still connected at the end.
    pub fn is_publishing(&self) -> bool {
        matches!(self.schedule.running(), Some(QueryKind::Publish(_)))
    }

    pub fn publish_again(&mut self) {
        self.schedule.publish_again(Instant::now());
    }

    pub fn start_over(&mut self) {
        self.bootstrap = Bootstrap::Untried;
        self.schedule.start_over(Instant::now());
    }

    pub fn bootstrap_answered(&mut self) {
        self.bootstrap = Bootstrap::Alive;
    }

    /// A node that was dialled at `addr` has said that it is a server.
    pub fn meet(&mut self, kademlia: &mut Kademlia, peer: PeerId, addr: Multiaddr) {
        kademlia.add_address(&peer, addr.clone());
        let is_bootstrap_node = self.bootstrap_nodes.iter().any(|(node, _)| *node == peer);
        if let Ok(server) = addr.with_p2p(peer)
            && !is_bootstrap_node
            && self.met.len() < MAX_SERVERS_REPORTED
            && !self.met.contains(&server)
        {
            self.met.push(server);
        }
    }

    /// The servers met since the last call. A query's are given together, once it has ended.
    pub fn take_met(&mut self) -> Vec<Multiaddr> {
        if self.query.is_some() { Vec::new() } else { std::mem::take(&mut self.met) }
    }

    /// Returns the circuits that a lost peer has published.
    pub fn on_event(&mut self, kademlia: &mut Kademlia, event: kad::Event) -> Vec<(PeerId, Multiaddr)> {
        match event {
            // After each new node libp2p would run a query to fill every bucket, which would cost a phone hundreds
            // of connections. Only starting that query calls it off, and finished at once it asks nobody.
            kad::Event::RoutingUpdated { is_new_peer: true, .. } => {
                kademlia.bootstrap().into_iter().for_each(|query| finish(kademlia, query));
            }
            kad::Event::OutboundQueryProgressed { id, result: QueryResult::Bootstrap(_), .. } => {
                finish(kademlia, id);
            }
            kad::Event::OutboundQueryProgressed { id, result, stats, step } if self.query == Some(id) => {
                if let QueryResult::GetProviders(Ok(GetProvidersOk::FoundProviders { providers, .. })) =
                    &result
                    && let Some(QueryKind::FindHost(host, _)) = self.schedule.running()
                    && providers.contains(&host)
                {
                    return circuits_in_query(kademlia, host);
                }
                if step.last {
                    // The result itself is not logged: it holds the topic, which only the players may know.
                    debug!(asked = stats.num_requests(), answered = stats.num_successes(), "a query ended");
                    let has_failed = matches!(result, QueryResult::StartProviding(Err(_)));
                    self.schedule.ended(if has_failed { 0 } else { stats.num_successes() }, Instant::now());
                    self.query = None;
                }
            }
            _ => {}
        }
        Vec::new()
    }
}

fn start(kademlia: &mut Kademlia, kind: QueryKind) -> Option<QueryId> {
    match kind {
        QueryKind::FindRelays => {
            debug!("searching Kademlia for relays");
            Some(kademlia.get_closest_peers(PeerId::random()))
        }
        QueryKind::Publish(topic) => {
            debug!("publishing a match in Kademlia");
            kademlia.start_providing(key(&topic)).inspect_err(|error| debug!(%error, "cannot publish")).ok()
        }
        QueryKind::FindHost(peer, topic) => {
            debug!(%peer, "asking Kademlia for a lost host");
            Some(kademlia.get_providers(key(&topic)))
        }
    }
}

fn finish(kademlia: &mut Kademlia, query: QueryId) {
    if let Some(mut query) = kademlia.query_mut(&query) {
        query.finish();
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
