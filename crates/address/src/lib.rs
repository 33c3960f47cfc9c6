//! What can be told from a network address. It opens no socket, and builds for wasm.
//!
//! This crate is internal: its items may change in any release.

use std::net::{IpAddr, SocketAddr};

pub use libp2p_identity::PeerId;
pub use multiaddr::Multiaddr;
use multiaddr::Protocol;

/// The nodes that the IPFS project runs for joining its network.
pub const PUBLIC_BOOTSTRAP: [&str; 7] = [
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
    "/dnsaddr/va1.bootstrap.libp2p.io/p2p/12D3KooWKnDdG3iXw9eTFijk3EWSunZcFi54Zka4wmtqtt6rPxc8",
    "/ip4/104.131.131.82/tcp/4001/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ",
    "/ip4/104.131.131.82/udp/4001/quic-v1/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ",
];

/// The way that a link takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// Where the peer can be dialled again, if that is known.
    pub address: Option<Multiaddr>,
    pub is_relayed: bool,
}

pub fn ip(address: &Multiaddr) -> Option<IpAddr> {
    match address.iter().next()? {
        Protocol::Ip4(ip) => Some(ip.into()),
        Protocol::Ip6(ip) => Some(ip.into()),
        _ => None,
    }
}

pub fn is_loopback(address: &Multiaddr) -> bool {
    ip(address).is_some_and(|ip| ip.is_loopback())
}

pub fn is_quic(address: &Multiaddr) -> bool {
    address.iter().any(|part| part == Protocol::QuicV1)
}

pub fn is_circuit(address: &Multiaddr) -> bool {
    address.iter().any(|part| part == Protocol::P2pCircuit)
}

/// The first peer that `address` names, and where that is: for a circuit, its relay.
pub fn split_peer(address: &Multiaddr) -> Option<(PeerId, Multiaddr)> {
    let peer =
        address.iter().find_map(|part| if let Protocol::P2p(peer) = part { Some(peer) } else { None })?;
    let place: Multiaddr =
        address.iter().take_while(|part| !matches!(part, Protocol::P2p(_) | Protocol::P2pCircuit)).collect();
    (!place.is_empty()).then_some((peer, place))
}

/// The way through the relay that `address` starts with.
pub fn circuit_through(address: &Multiaddr) -> Option<Multiaddr> {
    split_peer(address).map(|(relay, place)| circuit(relay, &place))
}

pub fn circuit(relay: PeerId, place: &Multiaddr) -> Multiaddr {
    place.clone().with(Protocol::P2p(relay)).with(Protocol::P2pCircuit)
}

/// Whether `address` is plain TCP or QUIC, which are the transports that we have.
pub fn is_dialable(address: &Multiaddr) -> bool {
    let transport: Vec<Protocol<'_>> = address.iter().skip(1).collect();
    matches!(transport[..], [Protocol::Tcp(_)] | [Protocol::Udp(_), Protocol::QuicV1])
}

/// Whether it is an address of a local network.
pub fn is_private(address: &Multiaddr) -> bool {
    ip(address).is_some_and(is_private_ip)
}

pub fn is_private_ip(ip: IpAddr) -> bool {
    ip.is_loopback() || matches!(ip, IpAddr::V4(ip) if ip.is_private() || ip.is_link_local())
}

/// The socket of a plain TCP address.
pub fn tcp_socket(address: &Multiaddr) -> Option<SocketAddr> {
    let transport: Vec<Protocol<'_>> = address.iter().skip(1).collect();
    let [Protocol::Tcp(port)] = transport[..] else { return None };
    Some(SocketAddr::new(ip(address)?, port))
}

pub fn is_global_ipv6(address: &Multiaddr) -> bool {
    matches!(ip(address), Some(IpAddr::V6(ip)) if ip.segments()[0] & 0xe000 == 0x2000)
}

pub fn port(address: &Multiaddr) -> Option<u16> {
    address.iter().find_map(|part| match part {
        Protocol::Tcp(port) | Protocol::Udp(port) => Some(port),
        _ => None,
    })
}

pub fn with_port(address: &Multiaddr, port: u16) -> Multiaddr {
    let replace = |part| match part {
        Protocol::Tcp(_) => Protocol::Tcp(port),
        Protocol::Udp(_) => Protocol::Udp(port),
        other => other,
    };
    address.iter().map(replace).collect()
}

/// `address` without the peer id at its end.
pub fn without_peer(mut address: Multiaddr) -> Multiaddr {
    if matches!(address.iter().last(), Some(Protocol::P2p(_))) {
        address.pop();
    }
    address
}

/// The addresses worth giving to another device, those likeliest to work first.
pub fn for_others(mut addresses: Vec<Multiaddr>) -> Vec<Multiaddr> {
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
