//! Addresses with host names in them. libp2p's DNS transport reads the system's settings once, so
//! it would fail for good on a phone that starts offline or changes networks.

use std::{collections::BTreeMap, io, net::SocketAddr, time::Duration};

use futures::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};
use hickory_resolver::{TokioResolver, net::NetError, proto::rr::RData};
use libp2p::{Multiaddr, PeerId, multiaddr::Protocol};
use tokio::time::{Instant, timeout};
use tracing::debug;
use uttt_address as address;

const KEPT_FOR: Duration = Duration::from_secs(300);
const FAILURE_KEPT_FOR: Duration = Duration::from_secs(3);
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(20);
/// A `/dnsaddr` may name further ones.
const MAX_LOOKUPS: usize = 16;

/// A host chooses the names that its guests look up, so everything here has a limit.
const MAX_NAMES: usize = 512;
const MAX_IN_FLIGHT: usize = 16;
/// The longest host name, and a transport.
const MAX_NAME_BYTES: usize = 300;
const MAX_ADDRS_PER_NAME: usize = 32;

type Name = (PeerId, Multiaddr);

struct Answer {
    addrs: Vec<Multiaddr>,
    ask_at: Instant,
    /// The count of `DnsCache::uses` when it was last wanted.
    last_use: u64,
}

#[derive(Default)]
pub(super) struct DnsCache {
    answers: BTreeMap<Name, Answer>,
    uses: u64,
    lookups: FuturesUnordered<BoxFuture<'static, (Name, Vec<Multiaddr>)>>,
}

impl DnsCache {
    /// What `addr` stands for, as far as that is known now.
    pub fn resolve(&mut self, peer: PeerId, addr: &Multiaddr) -> Vec<Multiaddr> {
        if address::ip(addr).is_some() {
            return vec![addr.clone()];
        }
        if addr.len() > MAX_NAME_BYTES {
            debug!(relay = %peer, "a name is too long to look up");
            return Vec::new();
        }
        let name = (peer, addr.clone());
        let now = Instant::now();
        if self.answers.len() >= MAX_NAMES && !self.answers.contains_key(&name) {
            self.forget_least_recently_used();
        }
        let unknown = Answer { addrs: Vec::new(), ask_at: now, last_use: 0 };
        let answer = self.answers.entry(name.clone()).or_insert(unknown);
        self.uses += 1;
        answer.last_use = self.uses;
        // With no room it stays due, and is asked for at a later call.
        if answer.ask_at <= now && self.lookups.len() < MAX_IN_FLIGHT {
            answer.ask_at = now + LOOKUP_TIMEOUT;
            self.lookups.push(look_up_in_time(name).boxed());
        }
        answer.addrs.clone()
    }

    fn forget_least_recently_used(&mut self) {
        let oldest = self.answers.values().map(|answer| answer.last_use).min();
        self.answers.retain(|_, answer| Some(answer.last_use) != oldest);
    }

    pub fn forget(&mut self) {
        self.answers.clear();
    }

    /// Ends when a lookup has found something.
    pub async fn answered(&mut self) {
        while let Some((name, found)) = self.lookups.next().await {
            let Some(answer) = self.answers.get_mut(&name) else { continue };
            answer.addrs = found;
            if answer.addrs.is_empty() {
                answer.ask_at = Instant::now() + FAILURE_KEPT_FOR;
            } else {
                answer.ask_at = Instant::now() + KEPT_FOR;
                return;
            }
        }
        std::future::pending().await
    }
}

async fn look_up_in_time(name: Name) -> (Name, Vec<Multiaddr>) {
    let (peer, addr) = &name;
    let found = timeout(LOOKUP_TIMEOUT, look_up(*peer, addr.clone())).await.unwrap_or_else(|_| {
        debug!(name = %addr, "a lookup timed out");
        Vec::new()
    });
    debug!(name = %addr, ?found, "looked up");
    (name, found)
}

pub(crate) async fn look_up(peer: PeerId, addr: Multiaddr) -> Vec<Multiaddr> {
    let mut open = vec![addr];
    let mut found = Vec::new();
    for _ in 0..MAX_LOOKUPS {
        let Some(addr) = open.pop() else { break };
        let addrs = look_up_once(peer, &addr).await.unwrap_or_else(|error| {
            debug!(name = %addr, %error, "a lookup failed");
            Vec::new()
        });
        for addr in addrs {
            if address::ip(&addr).is_some() { &mut found } else { &mut open }.push(addr);
        }
    }
    found.retain(address::is_dialable);
    found.truncate(MAX_ADDRS_PER_NAME);
    found
}

/// The answer may hold further names.
async fn look_up_once(peer: PeerId, addr: &Multiaddr) -> io::Result<Vec<Multiaddr>> {
    let (host, suits): (_, fn(&SocketAddr) -> bool) = match addr.iter().next() {
        Some(Protocol::Ip4(_) | Protocol::Ip6(_)) => return Ok(vec![addr.clone()]),
        Some(Protocol::Dnsaddr(host)) => return records(peer, &host).await.map_err(io::Error::other),
        Some(Protocol::Dns(host)) if address::is_dialable(addr) => (host, |_| true),
        Some(Protocol::Dns4(host)) if address::is_dialable(addr) => (host, SocketAddr::is_ipv4),
        Some(Protocol::Dns6(host)) if address::is_dialable(addr) => (host, SocketAddr::is_ipv6),
        _ => return Err(io::Error::other("this kind of address cannot be dialled")),
    };
    let sockets = tokio::net::lookup_host((&*host, 0)).await?.filter(suits);
    Ok(sockets.filter_map(|socket| addr.replace(0, |_| Some(socket.ip().into()))).collect())
}

/// The addresses of `peer` in a host's `_dnsaddr` records.
async fn records(peer: PeerId, host: &str) -> Result<Vec<Multiaddr>, NetError> {
    let resolver = TokioResolver::builder_tokio()?.build()?;
    let lookup = resolver.txt_lookup(format!("_dnsaddr.{host}.")).await?;
    let addrs = lookup.answers().iter().filter_map(|record| {
        let RData::TXT(text) = &record.data else { return None };
        let (named, addr) = address::split_peer(&text.to_string().strip_prefix("dnsaddr=")?.parse().ok()?)?;
        (named == peer).then_some(addr)
    });
    Ok(addrs.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plain UDP cannot be dialled, so the lookup ends without asking any server.
    fn name(number: usize) -> Multiaddr {
        format!("/dns4/{number}.invalid/udp/1").parse().unwrap()
    }

    #[tokio::test]
    async fn a_flood_of_names_is_bounded_and_keeps_the_one_in_use() {
        let mut dns = DnsCache::default();
        let relay = PeerId::random();
        let in_use = name(0);
        let found = vec!["/ip4/127.0.0.1/tcp/1".parse().unwrap()];
        let answer = Answer { addrs: found.clone(), ask_at: Instant::now() + KEPT_FOR, last_use: 0 };
        dns.answers.insert((relay, in_use.clone()), answer);
        for number in 1..=2 * MAX_NAMES {
            dns.resolve(relay, &name(number));
            assert_eq!(dns.resolve(relay, &in_use), found);
        }
        assert_eq!((dns.answers.len(), dns.lookups.len()), (MAX_NAMES, MAX_IN_FLIGHT));

        // Late answers for forgotten names take no room, and a name that had to wait gets its turn.
        while !dns.lookups.is_empty() {
            assert_eq!(dns.answered().now_or_never(), None);
        }
        dns.resolve(relay, &name(2 * MAX_NAMES));
        assert_eq!((dns.answers.len(), dns.lookups.len()), (MAX_NAMES, 1));
    }

    #[tokio::test]
    async fn a_name_longer_than_dns_allows_is_not_kept() {
        let mut dns = DnsCache::default();
        dns.resolve(PeerId::random(), &format!("/dns4/{}/udp/1", "a".repeat(400)).parse().unwrap());
        assert!(dns.answers.is_empty() && dns.lookups.is_empty());
    }
}
