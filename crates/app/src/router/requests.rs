//! What each request does.

use uttt_api::{Code, Event, Preferences, Problem, Request};
use uttt_protocol::{Digest, Name};
use uttt_store::Status;

use super::Router;
use crate::{
    OnlineConfig,
    game::Command,
    saved::{ANY_STATUS, Game},
};

/// How many damaged games Continue looks past.
const MAX_SKIPPED: u32 = 8;
const MAX_PAGE_BYTES: usize = 256;

fn parse_id(id: &str) -> Result<Digest, Code> {
    id.parse().map_err(|_| Code::NoSuchGame)
}

impl Router {
    pub(super) async fn on_request(&mut self, request: Result<Request, Problem>) -> Result<(), Problem> {
        match request? {
            Request::Home => self.home().await.and(self.await_joins().await),
            Request::Remember { preferences } => self.remember(preferences).await,
            Request::NewLocal { settings, names, computers, fair_start } => {
                self.new_local(settings, &names, computers, fair_start).await
            }
            Request::Host { settings, online, fair_start } => self.host(settings, online, fair_start).await,
            Request::GoOnline => self.go_online().await,
            Request::Continue { or_latest } => self.resume_game(or_latest).await,
            Request::Open { game } => self.show(parse_id(&game)?).await,
            Request::Close => {
                self.close().await;
                Ok(())
            }
            Request::Dispatch { game, action } => {
                if game.is_some() && game != self.open.map(|id| id.to_string()) {
                    return Err(Code::NoOpenGame.into());
                }
                self.open_handle()?.command(Command::Act(action)).await
            }
            Request::Restart => self.restart().await,
            Request::PlayAgain => self.play_again().await,
            Request::Abandon => {
                self.open_handle()?.command(Command::Abandon).await?;
                self.close().await;
                self.home().await
            }
            Request::CopyToLocal => self.copy_to_local().await,
            Request::MoveToNetwork { online } => self.move_to_network(online).await,
            Request::Hint => self.hint().await,
            Request::Games { finished, after } => self.list_games(finished, after).await,
            Request::Results => self.list_results().await,
            Request::Replay { game } => self.replay(game).await,
            Request::Review { game } => self.review(game).await,
            Request::PlayFrom { game, moves, computers } => self.play_from(game, moves, computers).await,
            Request::Import { text, bytes } => {
                self.import(if bytes.is_empty() { text.into_bytes() } else { bytes }).await
            }
            Request::Delete { game } => self.delete(parse_id(&game)?).await,
            Request::Undelete => self.undelete().await,
            Request::Browse { on } => self.browse(on).await,
            Request::Inspect { text, lan_only } => self.inspect(&text, lan_only).await,
            Request::Join { game, watch } => self.join(parse_id(&game)?, watch).await,
            Request::Admit { peer, accept } => {
                let key =
                    peer.parse().map_err(|detail| Problem::from(Code::BadRequest).with("detail", detail))?;
                self.open_handle()?.command(Command::Admit(key, accept)).await
            }
            Request::React { reaction } => self.open_handle()?.command(Command::React(reaction)).await,
            Request::Export { game } => self.export(game).await,
            Request::Ping => {
                self.events.emit(Event::Pong);
                Ok(())
            }
            Request::Pause => self.pause().await,
            Request::Resume => {
                self.resume();
                Ok(())
            }
            _ => Err(Problem::from(Code::BadRequest).with("detail", "this version has no such request")),
        }
    }

    /// A friend's join may be waiting for an invite that was left open, so its host listens again.
    async fn await_joins(&mut self) -> Result<(), Problem> {
        let lobby = self.db.latest(&[Status::Lobby], true, 1).await?.pop().filter(|_| self.network.is_none());
        if let Some(id) = lobby
            && self.db.game(id).await.is_ok_and(|game| game.is_recent())
        {
            self.start_network().await?;
        }
        Ok(())
    }

    pub(super) async fn home(&mut self) -> Result<(), Problem> {
        let unfinished = self.unfinished().await.unwrap_or_else(|problem| {
            self.events.problem(problem);
            None
        });
        self.events.emit(Event::Home {
            unfinished: unfinished.map(|game| Box::new(game.summary())),
            preferences: self.preferences.clone(),
            open: self.open.map(|id| id.to_string()),
        });
        Ok(())
    }

    async fn remember(&mut self, mut preferences: Preferences) -> Result<(), Problem> {
        preferences.names.truncate(uttt_rules::PLAYER_NAMES.len());
        preferences.computers.truncate(uttt_rules::PLAYER_NAMES.len());
        for name in preferences.names.iter_mut().chain([&mut preferences.name]) {
            *name = Name::from(name.as_str()).as_str().to_owned();
        }
        if preferences.page.len() > MAX_PAGE_BYTES {
            preferences.page.clear();
        }
        // Only a change is checked, or one bad address would refuse everything from then on.
        let is_new = std::mem::replace(&mut self.preferences, preferences).online != self.preferences.online;
        if is_new && self.config.online.is_none() {
            let online = OnlineConfig::of(&self.preferences.online);
            self.surroundings.send_modify(|around| around.online = online.clone().unwrap_or_default());
            online?;
        }
        Ok(())
    }

    /// The unfinished game played last that still replays.
    async fn unfinished(&self) -> Result<Option<Game>, Problem> {
        for id in self.db.latest(&[Status::Unfinished], false, MAX_SKIPPED).await? {
            match self.db.game(id).await {
                Err(problem) if problem.code == Code::GameDamaged => self.events.problem(problem),
                Err(problem) if problem.code == Code::NoSuchGame => {}
                outcome => return outcome.map(Some),
            }
        }
        Ok(None)
    }

    async fn resume_game(&mut self, or_latest: bool) -> Result<(), Problem> {
        let id = match self.unfinished().await? {
            Some(game) => game.log.id(),
            None => {
                let latest = self.db.latest(ANY_STATUS, false, 1).await?.pop();
                parse_id(&latest.filter(|_| or_latest).ok_or(Code::NothingToContinue)?)?
            }
        };
        self.show(id).await
    }
}
