//! What belongs to this device rather than to one game. Every game can see it.

mod activity;
mod mailboxes;
mod network;
pub(crate) mod people;
pub(crate) mod preferences;
mod site;

use uttt_api::Problem;
use uttt_mail::Mode;

use self::{
    activity::Activity, mailboxes::Mailboxes, network::Network, people::People, preferences::Prefs,
    site::Site,
};
pub(crate) use self::{
    activity::LiveMatches,
    mailboxes::ChannelPlans,
    people::{KnownPerson, Met, PersonInfo},
};
use crate::driver::{Config, Io};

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
            activity: Activity::new(config.background_limit),
            config,
        })
    }
}
