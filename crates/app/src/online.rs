//! The relays and Kademlia nodes that this device may use, and the addresses that matches keep.

use uttt_address::{Multiaddr, PUBLIC_BOOTSTRAP, is_circuit, split_peer};
use uttt_api::{Code, OnlinePreferences, Problem};

const MAX_NODES: usize = 16;
/// Of each kind, direct and relayed.
const MAX_KEPT: usize = 8;
/// Two relays, each by QUIC and TCP.
pub(crate) const CIRCUITS_IN_INVITE: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OnlineConfig {
    pub(crate) relays: Vec<Multiaddr>,
    pub(crate) bootstrap: Vec<Multiaddr>,
    pub(crate) is_forbidden: bool,
}

/// An address that says both where a node is and who.
pub fn node_address(text: &str) -> Result<Multiaddr, Problem> {
    let address = text.trim().parse().ok().filter(|address| split_peer(address).is_some());
    address
        .ok_or_else(|| Problem::from(Code::BadNodeAddress).with("detail", uttt_rules::record::excerpt(text)))
}

impl OnlineConfig {
    /// With `searches`, Kademlia is joined through `bootstrap`, or else the public network's nodes.
    pub fn new(relays: &[String], searches: bool, bootstrap: &[String]) -> Result<Self, Problem> {
        let parse = |texts: &[String]| -> Result<Vec<Multiaddr>, Problem> {
            texts.iter().take(MAX_NODES).map(|text| node_address(text)).collect()
        };
        let public = PUBLIC_BOOTSTRAP.map(String::from);
        let bootstrap = parse(if bootstrap.is_empty() { &public } else { bootstrap })?;
        Ok(Self {
            relays: parse(relays)?,
            bootstrap: if searches { bootstrap } else { Vec::new() },
            is_forbidden: false,
        })
    }

    pub(crate) fn of(preferences: &OnlinePreferences) -> Result<Self, Problem> {
        if preferences.withdrawn {
            return Ok(Self { is_forbidden: true, ..Self::default() });
        }
        let config = Self::new(&preferences.relays, !preferences.own_relays_only, &preferences.bootstrap)?;
        Ok(if preferences.agreed { config } else { Self::default() })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.relays.is_empty() && self.bootstrap.is_empty()
    }
}

/// The first few addresses of each kind, so that many of one never push out the other.
pub(crate) fn worth_keeping(addresses: impl IntoIterator<Item = Multiaddr>) -> Vec<Multiaddr> {
    let mut kept: Vec<Multiaddr> = Vec::new();
    for address in addresses {
        let alike = kept.iter().filter(|known| is_circuit(known) == is_circuit(&address)).count();
        if alike < MAX_KEPT && !kept.contains(&address) {
            kept.push(address);
        }
    }
    kept
}

/// What an online invite names: one place on the local network, one by IPv6, and two relays.
pub(crate) fn for_invite(direct: &[Multiaddr], circuits: &[Multiaddr]) -> Vec<Multiaddr> {
    let (six, four): (Vec<_>, Vec<_>) =
        direct.iter().partition(|address| uttt_address::is_global_ipv6(address));
    let direct = four.into_iter().take(2).chain(six.into_iter().take(2));
    direct.chain(circuits.iter().take(CIRCUITS_IN_INVITE)).cloned().collect()
}
