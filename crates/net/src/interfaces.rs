//! Tells mobile data and VPNs from local networks. They stay up beside Wi-Fi, and use private addresses too.

use std::net::{IpAddr, SocketAddr};

use libp2p::Multiaddr;
use tracing::debug;
use uttt_address as address;

/// How the names of modems start, and of IPv4 tunnelled over a network that has only IPv6.
const CELLULAR: [&str; 4] = ["rmnet", "ccmni", "ww", "v4-"];
const VPN: [&str; 6] = ["tun", "utun", "ppp", "ipsec", "wg", "tailscale"];
/// Wi-Fi, hotspots, Ethernet and tethering. A modem or a VPN can have any name, so the site is served only on these.
const LOCAL: [&str; 14] = [
    "wl", "wifi", "wi-fi", "swlan", "ap", "softap", "eth", "en", "lan", "bridge", "br0", "rndis", "ncm",
    "bt-pan",
];

/// This device's own addresses.
#[derive(Default)]
pub(crate) struct OwnAddresses {
    /// For others to dial, those likeliest to work first.
    pub all: Vec<Multiaddr>,
    /// Those that someone nearby could reach.
    pub local: Vec<Multiaddr>,
    /// Where a browser on the same Wi-Fi or hotspot would reach this device by TCP.
    pub local_listener: Option<SocketAddr>,
}

impl OwnAddresses {
    pub fn of(listening: Vec<Multiaddr>) -> Self {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_else(|error| {
            debug!(%error, "the interfaces cannot be listed, so their kinds are unknown");
            Vec::new()
        });
        Self::on(listening, interfaces.iter().map(|interface| (interface.name.as_str(), interface.ip())))
    }

    fn on<'a>(listening: Vec<Multiaddr>, interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Self {
        let interfaces: Vec<_> = interfaces.map(|(name, ip)| (name.to_lowercase(), ip)).collect();
        let is_on = |kind: &[&str], at: &Multiaddr| {
            let mut holders = interfaces.iter().filter(|(_, ip)| address::ip(at) == Some(*ip));
            holders.any(|(name, _)| kind.iter().any(|start| name.starts_with(start)))
        };
        let is_remote = |at: &Multiaddr| is_on(&CELLULAR, at) || is_on(&VPN, at);
        let mut all = address::for_others(listening);
        all.sort_by_key(is_remote);
        let local = all.iter().filter(|at| !is_remote(at) && !address::is_loopback(at)).cloned().collect();
        let may_serve = |at: &&Multiaddr| {
            address::is_loopback(at) || address::is_private(at) && is_on(&LOCAL, at) && !is_remote(at)
        };
        let local_listener = all.iter().filter(may_serve).find_map(address::tcp_socket);
        Self { all, local, local_listener }
    }

    /// A VPN with no local network under it runs over mobile data.
    pub fn are_only_cellular(&self) -> bool {
        self.local.is_empty() && !self.all.iter().all(address::is_loopback)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(interfaces: &[(&str, &str)]) -> OwnAddresses {
        let listening = interfaces.iter().map(|(_, ip)| format!("/ip4/{ip}/tcp/1").parse().unwrap());
        OwnAddresses::on(
            listening.collect(),
            interfaces.iter().map(|(name, ip)| (*name, ip.parse().unwrap())),
        )
    }

    #[test]
    fn the_site_is_served_only_on_a_private_address_of_the_local_network() {
        let served =
            |interfaces: &[(&str, &str)]| on(interfaces).local_listener.map(|at| at.ip().to_string());
        for name in
            ["tun0", "ppp0", "ipsec1", "wg0", "rmnet_data0", "wwan0", "seth_lte0", "docker0", "my-vpn"]
        {
            let other = (name, "10.9.0.2");
            for local in ["wlan0", "swlan0", "ap0", "eth0", "enp3s0"] {
                assert_eq!(served(&[other, (local, "192.168.1.5")]).unwrap(), "192.168.1.5", "{name}");
            }
            assert_eq!(served(&[("lo", "127.0.0.1"), other]), None, "{name}");
            assert_eq!(served(&[other, ("wlan0", "203.0.113.7")]), None, "{name}");
        }
        assert_eq!(served(&[("lo", "127.0.0.1")]).unwrap(), "127.0.0.1");
    }

    #[test]
    fn mobile_data_and_a_vpn_come_last_and_are_no_local_network() {
        let loopback = ("lo", "127.0.0.1");
        let wifi = ("wlan0", "192.168.1.5");
        for name in ["rmnet_data0", "ccmni1", "v4-rmnet_data0", "tun0"] {
            let both = on(&[loopback, (name, "10.9.0.2"), wifi]);
            let all: Vec<String> = both.all.iter().map(ToString::to_string).collect();
            assert_eq!(all, ["/ip4/192.168.1.5/tcp/1", "/ip4/10.9.0.2/tcp/1"]);
            assert!(both.local == both.all[..1] && !both.are_only_cellular());
            assert!(on(&[loopback, (name, "10.9.0.2")]).are_only_cellular());
        }
        assert_eq!(on(&[loopback, ("wlan0", "10.9.0.2")]).local.len(), 1);
        assert!(!on(&[loopback]).are_only_cellular());
    }
}
