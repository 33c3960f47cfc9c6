//! One device: its disk, and its app while that runs.

use std::time::Duration;

use uttt_address::Multiaddr;
use uttt_app::{Config, Core, Effect, LinkSupport, Now, Plan, TimeZone};
use uttt_protocol::{Identity, PlayerKey};
use uttt_store::Storage;

use super::{
    disk::{Disk, Flaw},
    front_end::FrontEnd,
};

thread_local! {
    static KEYS: Vec<PlayerKey> = (0..5).map(|seed| Identity::from_seed([seed; 32]).key()).collect();
}

pub struct Phone {
    pub key: PlayerKey,
    pub address: Multiaddr,
    pub disk: Disk,
    /// Changes when its disk is put back from a copy.
    pub installation: u32,
    /// Whether its player has agreed to play by post.
    pub has_mailboxes: bool,
    pub links: LinkSupport,
    /// As a browser does, from the next launch.
    pub always_reads_mail: bool,
    pub time_zone: TimeZone,
    /// In seconds.
    pub clock_error: i64,
    pub has_had_wrong_date: bool,
    /// How long a true second is by its uptime, in milliseconds.
    pub pace: u32,
    pub booted_at: Duration,
    pub reboots: u32,
    /// `None` while the app is closed.
    pub core: Option<Core>,
    pub front_end: FrontEnd,
    /// `None` until the app has opened its sockets.
    pub plan: Option<Plan>,
    /// What has been given to the engine, the reader of records or the network, and not answered.
    pub jobs: Vec<Effect>,
    /// Whether the player has asked for anything since the launch that may need the network.
    pub may_use_network: bool,
}

impl Phone {
    pub fn new(index: usize, flaw: Option<Flaw>) -> Self {
        let mut disk = Disk::default();
        disk.device_seed([index as u8; 32]).unwrap();
        disk.state_mut().flaw = flaw;
        Self {
            key: KEYS.with(|keys| keys[index]),
            address: format!("/ip4/192.168.0.{index}/tcp/1").parse().unwrap(),
            disk,
            installation: 1000 * index as u32,
            has_mailboxes: false,
            links: LinkSupport::Any,
            always_reads_mail: false,
            time_zone: TimeZone::UTC,
            clock_error: 0,
            has_had_wrong_date: false,
            pace: 1000,
            booted_at: Duration::ZERO,
            reboots: 0,
            core: None,
            front_end: FrontEnd::default(),
            plan: None,
            jobs: Vec::new(),
            may_use_network: false,
        }
    }

    pub fn start(&mut self, seed: [u8; 32], now: Now) {
        let config = Config {
            connects_unasked: self.disk.state().flaw != Some(Flaw::StaysOffTheNetwork),
            installation: Some(self.installation.to_string()),
            links: self.links,
            always_reads_mail: self.always_reads_mail,
            time_zone: self.time_zone,
            computer_pace: Duration::from_millis(400),
            ..Config::new("games".into())
        };
        self.core = Some(Core::new(config, Box::new(self.disk.clone()), seed, now).unwrap());
    }

    pub fn stop(&mut self) {
        self.core = None;
        self.front_end = FrontEnd::default();
        self.plan = None;
        self.jobs.clear();
        self.may_use_network = false;
        let mut disk = self.disk.state_mut();
        disk.dies_after = None;
        disk.is_dead = false;
    }

    /// Whether its plan would bring about a link to `other`, on one network.
    pub fn finds(&self, other: &Self) -> bool {
        let Some(ours) = &self.plan else { return false };
        let Some(theirs) = &other.plan else { return false };
        if self.key == other.key {
            return false;
        }
        let is_seen = ours.discover && theirs.discover;
        match ours.dial.get(&other.key) {
            Some(addresses) => is_seen || addresses.contains(&other.address),
            None => is_seen && ours.browse,
        }
    }

    pub fn holds_on_to(&self, other: &Self) -> bool {
        let Some(plan) = &self.plan else { return false };
        plan.dial.contains_key(&other.key) || plan.keep.contains(&other.key) || self.finds(other)
    }
}
