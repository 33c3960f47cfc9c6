//! Tells mobile data from local networks. It stays up beside Wi-Fi, and carriers use private addresses too.

use std::net::IpAddr;

use libp2p::Multiaddr;
use tracing::debug;
use uttt_address as address;

/// Qualcomm's and MediaTek's modems, and IPv4 tunnelled over a network that has only IPv6.
const CELLULAR: [&str; 3] = ["rmnet", "ccmni", "v4-"];

/// This device's own addresses.
#[derive(Default)]
pub(crate) struct OwnAddresses {
    /// For others to dial, those likeliest to work first.
    pub all: Vec<Multiaddr>,
    /// Those that someone nearby could reach.
    pub local: Vec<Multiaddr>,
}

impl OwnAddresses {
    pub fn of(listening: Vec<Multiaddr>) -> Self {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_else(|error| {
            debug!(%error, "the interfaces cannot be listed, so none counts as mobile data");
            Vec::new()
        });
        Self::on(listening, interfaces.iter().map(|interface| (interface.name.as_str(), interface.ip())))
    }

    fn on<'a>(listening: Vec<Multiaddr>, interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Self {
        let cellular = interfaces.filter(|(name, _)| CELLULAR.iter().any(|start| name.starts_with(start)));
        let cellular: Vec<IpAddr> = cellular.map(|(_, ip)| ip).collect();
        let is_cellular = |at: &Multiaddr| address::ip(at).is_some_and(|ip| cellular.contains(&ip));
        let mut all = address::for_others(listening);
        all.sort_by_key(is_cellular);
        let local = all.iter().filter(|at| !is_cellular(at) && !address::is_loopback(at)).cloned().collect();
        Self { all, local }
    }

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
    fn mobile_data_comes_last_and_is_no_local_network() {
        let loopback = ("lo", "127.0.0.1");
        let wifi = ("wlan0", "192.168.1.5");
        for name in ["rmnet_data0", "ccmni1", "v4-rmnet_data0"] {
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
