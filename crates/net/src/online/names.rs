//! Addresses with host names in them. libp2p's DNS transport reads the system's settings once, so
//! it would fail for good on a phone that starts offline or changes networks.

use std::{collections::BTreeMap, time::Duration};

use futures::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};
use hickory_resolver::{TokioResolver, proto::rr::RData};
use libp2p::{Multiaddr, PeerId, multiaddr::Protocol};
use tokio::time::{Instant, timeout};

use crate::address;

const KEPT_FOR: Duration = Duration::from_secs(300);
const FAILURE_KEPT_FOR: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(20);
/// A `/dnsaddr` may name further ones.
const MAX_LOOKUPS: usize = 16;

type Name = (PeerId, Multiaddr);

#[derive(Default)]
pub(super) struct Names {
    /// The last answer for each, and when to ask again.
    answers: BTreeMap<Name, (Vec<Multiaddr>, Instant)>,
    lookups: FuturesUnordered<BoxFuture<'static, (Name, Vec<Multiaddr>)>>,
}

impl Names {
    /// What `place` stands for, as far as that is known now.
    pub fn resolve(&mut self, peer: PeerId, place: &Multiaddr) -> Vec<Multiaddr> {
        if address::ip(place).is_some() {
            return vec![place.clone()];
        }
        let (name, now) = ((peer, place.clone()), Instant::now());
        let (found, ask_at) = self.answers.entry(name.clone()).or_insert((Vec::new(), now));
        if *ask_at <= now {
            *ask_at = now + PATIENCE;
            let lookup = timeout(PATIENCE, look_up(peer, place.clone()));
            self.lookups.push(lookup.map(|found| (name, found.unwrap_or_default())).boxed());
        }
        found.clone()
    }

    pub fn forget(&mut self) {
        self.answers.clear();
    }

    /// Ends when a lookup has found something.
    pub async fn answered(&mut self) {
        while let Some((name, found)) = self.lookups.next().await {
            let is_found = !found.is_empty();
            self.answers
                .insert(name, (found, Instant::now() + if is_found { KEPT_FOR } else { FAILURE_KEPT_FOR }));
            if is_found {
                return;
            }
        }
        std::future::pending().await
    }
}

pub(crate) async fn look_up(peer: PeerId, place: Multiaddr) -> Vec<Multiaddr> {
    let (mut open, mut found) = (vec![place], Vec::new());
    for _ in 0..MAX_LOOKUPS {
        let Some(place) = open.pop() else { break };
        let places = match place.iter().next() {
            Some(Protocol::Dnsaddr(host)) => records(peer, &host).await.unwrap_or_default(),
            Some(
                ref kind @ (Protocol::Dns(ref host) | Protocol::Dns4(ref host) | Protocol::Dns6(ref host)),
            ) if address::is_dialable(&place) => {
                let sockets = tokio::net::lookup_host((&**host, 0)).await.into_iter().flatten();
                let sockets = sockets.filter(|socket| {
                    !matches!(
                        (kind, socket.is_ipv4()),
                        (Protocol::Dns4(_), false) | (Protocol::Dns6(_), true)
                    )
                });
                sockets.filter_map(|socket| place.replace(0, |_| Some(socket.ip().into()))).collect()
            }
            Some(Protocol::Ip4(_) | Protocol::Ip6(_)) => vec![place.clone()],
            _ => Vec::new(),
        };
        for place in places {
            if address::ip(&place).is_some() { &mut found } else { &mut open }.push(place);
        }
    }
    found.retain(address::is_dialable);
    found
}

/// The places of `peer` in a host's `_dnsaddr` records.
async fn records(peer: PeerId, host: &str) -> Option<Vec<Multiaddr>> {
    let resolver = TokioResolver::builder_tokio().ok()?.build().ok()?;
    let lookup = resolver.txt_lookup(format!("_dnsaddr.{host}.")).await.ok()?;
    let places = lookup.answers().iter().filter_map(|record| {
        let RData::TXT(text) = &record.data else { return None };
        let (named, place) = address::split_peer(&text.to_string().strip_prefix("dnsaddr=")?.parse().ok()?)?;
        (named == peer).then_some(place)
    });
    Some(places.collect())
}
