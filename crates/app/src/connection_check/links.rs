//! Tries the relays and the local network, by asking of the network what a lobby would.

use std::time::Duration;

use uttt_address::{Multiaddr, PeerId, ip, is_private, split_peer};
use uttt_api::{CheckResult, CheckedPart, PartKind};
use uttt_protocol::Secret;

use crate::{
    device::Device,
    driver::{Io, OnlineConfig, Plan},
};

/// Devices nearby answer within this.
const LOOKING_NEARBY: Duration = Duration::from_secs(4);
const RELAY_TIMEOUT: Duration = Duration::from_secs(15);
/// A walk through Kademlia meets many dead nodes.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(45);

enum Target {
    Relay(Multiaddr),
    /// Relays are looked for only while a match is published, so this stands for one.
    FoundRelay(Secret),
    LocalNetwork,
}

struct Trial {
    target: Target,
    ends_at: Duration,
    part: CheckedPart,
}

pub(super) struct LinkCheck {
    trials: Vec<Trial>,
}

impl LinkCheck {
    pub fn start(online: &OnlineConfig, io: &mut Io) -> Self {
        let now = io.now.uptime;
        let trial = |target, kind, name, time| Trial {
            target,
            ends_at: now + time,
            part: CheckedPart::new(kind, name),
        };
        let mut trials = Vec::new();
        for relay in &online.relays {
            let place = split_peer(relay).map(|(_, place)| place.to_string()).unwrap_or_default();
            trials.push(trial(Target::Relay(relay.clone()), PartKind::Relay, place, RELAY_TIMEOUT));
        }
        if !online.bootstrap.is_empty() {
            let target = Target::FoundRelay(Secret(io.random_bytes()));
            trials.push(trial(target, PartKind::FoundRelay, String::new(), SEARCH_TIMEOUT));
        }
        trials.push(trial(Target::LocalNetwork, PartKind::LocalNetwork, String::new(), LOOKING_NEARBY));
        Self { trials }
    }

    fn under_way(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| trial.part.found == CheckResult::Checking)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.under_way().map(|trial| trial.ends_at).min()
    }

    pub fn add_to_plan(&self, plan: &mut Plan) {
        for trial in self.under_way() {
            match &trial.target {
                Target::Relay(relay) => plan.add_relays([relay.clone()]),
                Target::FoundRelay(secret) => plan.publish.extend([*secret]),
                Target::LocalNetwork => {
                    plan.discover = true;
                    plan.browse = true;
                }
            }
        }
    }

    pub fn update(&mut self, device: &Device, now: Duration) -> Vec<CheckedPart> {
        for trial in &mut self.trials {
            if trial.part.found == CheckResult::Checking {
                trial.update(device, now);
            }
        }
        self.trials.iter().map(|trial| trial.part.clone()).collect()
    }
}

impl Trial {
    fn update(&mut self, device: &Device, now: Duration) {
        let network = &device.network;
        let is_time_up = now >= self.ends_at;
        let own: Vec<PeerId> = device.prefs.online().relays.iter().filter_map(relay_of).collect();
        let mut held = network.circuits().iter().filter_map(relay_of);
        self.part.found = match &self.target {
            Target::Relay(relay) if held.any(|id| Some(id) == relay_of(relay)) => CheckResult::Works,
            Target::FoundRelay(_) if held.any(|id| !own.contains(&id)) => CheckResult::Works,
            _ if !is_time_up => CheckResult::Checking,
            _ if !network.is_on() => CheckResult::CannotListen,
            Target::Relay(relay) if relay_of(relay).is_some_and(|id| network.has_reached(&id)) => {
                CheckResult::Refuses
            }
            Target::Relay(_) | Target::FoundRelay(_) => CheckResult::Unreachable,
            Target::LocalNetwork if network.has_network(false) => {
                let address = network.addresses().and_then(|all| ip(all.first()?));
                self.part.name = address.map(|address| address.to_string()).unwrap_or_default();
                let nearby = network
                    .links()
                    .values()
                    .filter(|route| !route.is_relayed && route.address.as_ref().is_none_or(is_private));
                self.part.others = Some(nearby.count() as u32);
                CheckResult::Works
            }
            Target::LocalNetwork if network.has_network(true) => CheckResult::OnlyMobileData,
            Target::LocalNetwork => CheckResult::NoNetwork,
        };
    }
}

fn relay_of(address: &Multiaddr) -> Option<PeerId> {
    split_peer(address).map(|(relay, _)| relay)
}
