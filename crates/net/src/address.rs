use std::net::IpAddr;

use libp2p::{Multiaddr, multiaddr::Protocol};

pub(crate) fn ip(address: &Multiaddr) -> Option<IpAddr> {
    match address.iter().next()? {
        Protocol::Ip4(ip) => Some(ip.into()),
        Protocol::Ip6(ip) => Some(ip.into()),
        _ => None,
    }
}

pub fn is_loopback(address: &Multiaddr) -> bool {
    ip(address).is_some_and(|ip| ip.is_loopback())
}

pub(crate) fn is_quic(address: &Multiaddr) -> bool {
    address.iter().any(|part| part == Protocol::QuicV1)
}

pub(crate) fn port(address: &Multiaddr) -> Option<u16> {
    address.iter().find_map(|part| match part {
        Protocol::Tcp(port) | Protocol::Udp(port) => Some(port),
        _ => None,
    })
}

pub(crate) fn with_port(address: &Multiaddr, port: u16) -> Multiaddr {
    let replace = |part| match part {
        Protocol::Tcp(_) => Protocol::Tcp(port),
        Protocol::Udp(_) => Protocol::Udp(port),
        other => other,
    };
    address.iter().map(replace).collect()
}

/// `address` without the peer id at its end.
pub(crate) fn without_peer(mut address: Multiaddr) -> Multiaddr {
    if matches!(address.iter().last(), Some(Protocol::P2p(_))) {
        address.pop();
    }
    address
}

/// The addresses worth giving to another device, those likeliest to work first.
pub(crate) fn for_others(mut addresses: Vec<Multiaddr>) -> Vec<Multiaddr> {
    // A link-local IPv6 address means nothing without its interface, which a multiaddr lacks.
    addresses.retain(|address| !matches!(ip(address), Some(IpAddr::V6(ip)) if ip.is_unicast_link_local()));
    if !addresses.iter().all(is_loopback) {
        addresses.retain(|address| !is_loopback(address));
    }
    addresses.sort_by_key(|address| {
        let is_lan = matches!(ip(address), Some(IpAddr::V4(ip)) if ip.is_private());
        (!is_lan, ip(address), !is_quic(address))
    });
    addresses.dedup();
    addresses
}
