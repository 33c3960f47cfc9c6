//! What belongs to this device rather than to one game. Every game can see it.

mod activity;
mod mailboxes;
mod network;
pub(crate) mod people;
pub(crate) mod preferences;
mod site;

use uttt_address::Multiaddr;
use uttt_api::Problem;
use uttt_mail::Mode;
use uttt_protocol::PlayerKey;

use self::{activity::Activity, mailboxes::Mailboxes, network::Network, preferences::Prefs, site::Site};
pub(crate) use self::{
    activity::LiveMatches,
    mailboxes::{ChannelPlans, MailPlan, StandingPlans},
    people::{KnownPerson, Met, People, PersonInfo},
};
use crate::driver::{Config, Io, LinkSupport};

pub(crate) struct Device {
    pub config: Config,
    pub prefs: Prefs,
    pub network: Network,
    pub site: Site,
    pub mailboxes: Mailboxes,
    pub people: People,
    pub activity: Activity,
}

impl Device {
    pub fn load(config: Config, io: &mut Io) -> Result<Self, Problem> {
        let mode = if config.is_background_check { Mode::BackgroundCheck } else { Mode::Full };
        Ok(Self {
            prefs: Prefs::load(config.online.clone(), io)?,
            network: Network::default(),
            site: Site::default(),
            mailboxes: Mailboxes::new(mode),
            people: People::load(io)?,
            activity: Activity::new(&config),
            config,
        })
    }

    /// Spectators are served only over a link. `host` is `None` where that is this device.
    pub fn allows_watching(&self, host: Option<PlayerKey>, host_addresses: &[Multiaddr]) -> bool {
        let Some(host) = host else { return self.config.links == LinkSupport::Any };
        // A browser that hosts has no address.
        self.network.links().contains_key(&host)
            || self.config.links != LinkSupport::None && !host_addresses.is_empty()
    }
}
