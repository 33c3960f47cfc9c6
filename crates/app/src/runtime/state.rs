//! All the state of the core. Each feature keeps its own fields to itself.

use std::time::Duration;

use uttt_api::Problem;

use crate::{
    backup::Backups,
    connection_check::ConnectionChecker,
    device::Device,
    driver::{Config, Io},
    games::{Games, Recent, Shared},
    joining::lobby::Lobby,
    learning::Learning,
    library::Library,
    people::{challenges::Challenges, list::PeopleList},
    starting::fair_start::FairStart,
    sync::round::SyncRound,
};

pub(super) struct State {
    pub shared: Shared,
    pub fair_start: FairStart,
    pub lobby: Lobby,
    pub challenges: Challenges,
    pub people_list: PeopleList,
    pub library: Library,
    pub learning: Learning,
    pub backups: Backups,
    pub checker: ConnectionChecker,
    /// While several keys take turns at making links.
    pub link_turn_ends: Option<Duration>,
    /// While a `Sync` request is being carried out.
    pub sync_round: Option<SyncRound>,
}

impl State {
    pub fn load(config: Config, mut io: Io) -> Result<Self, Problem> {
        Ok(Self {
            fair_start: FairStart::Idle,
            lobby: Lobby::default(),
            challenges: Challenges::default(),
            people_list: PeopleList::default(),
            library: Library::default(),
            learning: Learning::load(&mut io)?,
            backups: Backups::default(),
            checker: ConnectionChecker::default(),
            link_turn_ends: None,
            sync_round: None,
            shared: Shared {
                games: Games::new(&config),
                recent: Recent::load(&mut io)?,
                device: Device::load(config, &mut io)?,
                io,
            },
        })
    }

    pub fn deadline(&self) -> Option<Duration> {
        let Shared { games, device, io, .. } = &self.shared;
        let deadlines = [
            games.deadline(device),
            self.lobby.deadline(),
            self.library.deadline(),
            self.learning.deadline(device),
            self.backups.deadline(),
            self.checker.deadline(),
            self.link_turn_ends,
            self.sync_round.as_ref().and_then(SyncRound::deadline),
            device.network.deadline(),
            device.site.deadline(),
            device.mailboxes.deadline(),
            device.activity.deadline(),
            device
                .activity
                .stops_reading_at()
                .filter(|due| device.mailboxes.is_in_use() && *due > io.now.uptime),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Drops what the features kept while that request waited.
    pub fn on_request_done(&mut self) {
        self.fair_start = FairStart::Idle;
        self.sync_round = None;
        self.library.import.on_request_done();
        self.backups.on_request_done();
    }
}
