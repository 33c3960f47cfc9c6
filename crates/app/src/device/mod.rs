//! What belongs to this device rather than to one game. Every game can see it.

mod activity;
pub(crate) mod keys;
mod mailboxes;
mod network;
pub(crate) mod people;
pub(crate) mod preferences;
mod site;
mod takeovers;

use uttt_address::Multiaddr;
use uttt_api::Code;
use uttt_api::Problem;
use uttt_mail::Mode;
use uttt_protocol::Identity;
use uttt_protocol::PlayerKey;

use self::{
    activity::Activity, keys::Keys, mailboxes::Mailboxes, network::Network, preferences::Prefs, site::Site,
    takeovers::Takeovers,
};
pub(crate) use self::{
    activity::LiveMatches,
    mailboxes::{ChannelPlans, MailPlan, StandingPlans},
    people::{KnownPerson, Met, Pairing, People, PersonInfo},
};
use crate::driver::{Config, Io, LinkSupport, NotDone};

pub(crate) struct Device {
    pub config: Config,
    pub prefs: Prefs,
    pub keys: Keys,
    pub network: Network,
    pub site: Site,
    pub mailboxes: Mailboxes,
    pub people: People,
    pub activity: Activity,
    pub takeovers: Takeovers,
}

impl Device {
    pub fn load(config: Config, io: &mut Io) -> Result<Self, Problem> {
        let mode = if config.is_background_check { Mode::BackgroundCheck } else { Mode::Full };
        Ok(Self {
            prefs: Prefs::load(config.online.clone(), io)?,
            keys: Keys::default(),
            network: Network::default(),
            site: Site::default(),
            mailboxes: Mailboxes::new(mode),
            people: People::load(io)?,
            activity: Activity::new(&config),
            takeovers: Takeovers::load(&config, io)?,
            config,
        })
    }

    /// For a request that cannot do without the network. Gives the main key once the sockets are open.
    pub fn require_network(&mut self, io: &mut Io) -> Result<PlayerKey, NotDone> {
        self.network.require(&mut self.keys, io)
    }

    /// The key for a new match, once the sockets are open: the one that the opponent knows this device by, if they
    /// are known, or else the main one. It is never one that another device has taken over.
    pub fn key_for_match_with(
        &mut self,
        opponent: Option<PlayerKey>,
        io: &mut Io,
    ) -> Result<PlayerKey, NotDone> {
        let main = self.require_network(io)?;
        let known = opponent.and_then(|key| self.people.get(&key));
        let known_as = known.and_then(|person| self.keys.known_as(person.known_as));
        let mut keys = known_as.into_iter().chain([main]).chain(self.keys.all().map(Identity::key));
        Ok(keys.find(|key| !self.takeovers.has_stood_down(Some(*key))).ok_or(Code::SeatsMoved)?)
    }

    /// Spectators are served only over a link. `host` is `None` where that is this device.
    pub fn allows_watching(&self, host: Option<PlayerKey>, host_addresses: &[Multiaddr]) -> bool {
        let Some(host) = host else { return self.config.links == LinkSupport::Any };
        // A browser that hosts has no address.
        self.network.links().contains_key(&host)
            || self.config.links != LinkSupport::None && !host_addresses.is_empty()
    }
}
