//! Routes requests and peers' messages to the games' tasks.

mod games;
mod history;
mod lifecycle;
mod lobby;
mod network;
mod opponents;
mod plan;
mod requests;
mod review;
mod starting;

use std::{collections::BTreeMap, time::Duration};

use tokio::{
    sync::{mpsc, watch},
    task::JoinSet,
    time::{Instant, MissedTickBehavior, interval, sleep_until},
};
use uttt_api::{DeviceNeeds, Event, Preferences, Problem, Request};
use uttt_protocol::Digest;
use uttt_store::SavedGame;

use crate::{
    Config, Emitter, OnlineConfig, Order,
    db::Db,
    game::{Handle, Report, Surroundings},
    thinker::Thinker,
};
use network::Network;

const PREFERENCES: &str = "preferences";
/// How often hosts are asked for their games, while the Join page is open.
const LOBBY_POLL: Duration = Duration::from_secs(1);

struct Router {
    config: Config,
    db: Db,
    events: Emitter,
    preferences: Preferences,
    written_preferences: Preferences,
    games: BTreeMap<Digest, Handle>,
    open: Option<Digest>,
    /// `None` until multiplayer is first used.
    network: Option<Network>,
    thinker: Thinker,
    /// Holds at most one task.
    review: JoinSet<()>,
    deleted: Option<SavedGame>,
    paused_at: Option<Instant>,
    /// As the shell last heard them.
    needs: Option<DeviceNeeds>,
    surroundings: watch::Sender<Surroundings>,
    reporter: mpsc::UnboundedSender<(Digest, Report)>,
    reports: mpsc::UnboundedReceiver<(Digest, Report)>,
}

pub(crate) async fn run(config: Config, mut orders: mpsc::UnboundedReceiver<Order>, events: Emitter) {
    while let Some(Order::Request(request)) = orders.recv().await {
        match Router::open(config.clone(), events.clone()).await {
            Ok(router) => return router.run(request, orders).await,
            Err(problem) => events.emit(Event::Unavailable { problem }),
        }
    }
}

impl Router {
    async fn open(config: Config, events: Emitter) -> Result<Self, Problem> {
        let db = Db::open(config.data_dir.clone(), events.clone()).await?;
        let preferences: Preferences = db.preference(PREFERENCES).await?;
        let (reporter, reports) = mpsc::unbounded_channel();
        let online = config.online.clone().or(OnlineConfig::of(&preferences.online).ok()).unwrap_or_default();
        Ok(Self {
            config,
            db,
            events,
            written_preferences: preferences.clone(),
            preferences,
            games: BTreeMap::new(),
            open: None,
            network: None,
            thinker: Thinker::default(),
            review: JoinSet::new(),
            deleted: None,
            paused_at: None,
            needs: Some(DeviceNeeds::default()),
            surroundings: watch::Sender::new(Surroundings { online, ..Surroundings::default() }),
            reporter,
            reports,
        })
    }

    async fn run(mut self, first: Result<Request, Problem>, mut orders: mpsc::UnboundedReceiver<Order>) {
        let mut lobby_poll = interval(LOBBY_POLL);
        lobby_poll.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut outcome = self.on_request(first).await;
        loop {
            if let Err(problem) = outcome {
                self.events.problem(problem);
            }
            // A plan made before a game's report is in would drop links that the game is about to want.
            if self.reports.is_empty() {
                self.update_plan();
                self.update_needs();
            }
            let background_ends = self.background_ends();
            let is_looking = self.network.as_ref().is_some_and(|network| network.lobby.is_looking());
            outcome = tokio::select! {
                biased;
                Some((id, report)) = self.reports.recv() => self.on_report(id, report).await,
                order = orders.recv() => match order {
                    Some(Order::Request(request)) => self.on_request(request).await,
                    Some(Order::Stop) | None => break,
                },
                Some(()) = async { sleep_until(background_ends?).await; Some(()) } => Ok(()),
                _ = lobby_poll.tick(), if is_looking => self.poll_lobbies(),
                Some(event) = async { self.network.as_mut()?.net.next_event().await } => self.on_net_event(event).await,
            };
        }
        self.stop().await;
    }

    async fn stop(mut self) {
        for game in std::mem::take(&mut self.games).into_values() {
            game.stop().await;
        }
        if let Err(problem) = self.flush().await {
            self.events.problem(problem);
        }
        if let Some(network) = self.network {
            network.net.stop().await;
        }
        self.db.close().await;
    }

    /// Writes what is not written as it happens.
    async fn flush(&mut self) -> Result<(), Problem> {
        if self.preferences != self.written_preferences {
            self.db.set_preference(PREFERENCES, &self.preferences).await?;
            self.written_preferences = self.preferences.clone();
        }
        Ok(())
    }
}
