//! What each request does.

use uttt_api::{Code, Event, Preferences, Problem, Request};
use uttt_protocol::{Digest, Header, Name, Secret};
use uttt_rules::Settings;
use uttt_store::Status;

use super::Router;
use crate::{
    OnlineConfig,
    game::Command,
    random_bytes, record,
    saved::{ANY_STATUS, Game, Notes},
};

/// How many damaged games Continue looks past.
const MAX_SKIPPED: u32 = 8;
const MAX_PAGE_BYTES: usize = 256;

fn parse_id(id: &str) -> Result<Digest, Code> {
    id.parse().map_err(|_| Code::NoSuchGame)
}

fn nonce() -> Digest {
    Digest(random_bytes())
}

impl Router {
    pub(super) async fn on_request(&mut self, request: Result<Request, Problem>) -> Result<(), Problem> {
        match request? {
            Request::Home => self.home().await,
            Request::Remember { preferences } => self.remember(preferences).await,
            Request::NewLocal { settings, names } => self.new_local(settings, &names).await,
            Request::Host { settings, online } => self.host(settings, online).await,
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

    async fn home(&mut self) -> Result<(), Problem> {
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

    async fn new_local(&mut self, settings: Settings, names: &[String]) -> Result<(), Problem> {
        self.preferences.settings = settings;
        let names = names.iter().take(settings.players().into()).map(|name| name.as_str().into()).collect();
        self.create_local(Header::new(settings, nonce(), None), names).await
    }

    async fn host(&mut self, settings: Settings, online: bool) -> Result<(), Problem> {
        if online {
            self.check_way_online()?;
        }
        self.preferences.settings = settings;
        let (me, secret) = (self.start_network().await?.identity.key(), Secret(random_bytes()));
        let names = vec![self.preferences.name.as_str().into()];
        let notes = Notes { me: Some(me), names, secret: Some(secret), online, ..Notes::default() };
        self.create(Header::hosted(settings, Vec::new(), me, &secret), notes).await
    }

    async fn go_online(&self) -> Result<(), Problem> {
        self.check_way_online()?;
        let game = Some(self.open_handle()?).filter(|game| game.is_network).ok_or(Code::WrongKindOfGame)?;
        game.command(Command::GoOnline).await
    }

    fn check_way_online(&self) -> Result<(), Problem> {
        if !self.surroundings.borrow().online.is_empty() {
            return Ok(());
        }
        Err(OnlineConfig::of(&self.preferences.online).err().unwrap_or(Code::NoWayOnline.into()))
    }

    async fn restart(&mut self) -> Result<(), Problem> {
        let mut old = self.open_local_game().await?;
        let header = Header { nonce: nonce(), ..old.log.header().clone() };
        self.create_local(header, old.notes.names.clone()).await?;
        if old.status == Status::Unfinished {
            (old.status, old.notes.abandoned) = (Status::Abandoned, true);
            let write = uttt_store::GameWrite { played: false, ..old.write() };
            self.db.call(|store| store.write(&[write])).await?;
        }
        Ok(())
    }

    async fn play_again(&mut self) -> Result<(), Problem> {
        let Game { log, notes, .. } = self.open_local_game().await?;
        log.table().ending().ok_or(Code::NotOver)?;
        self.create_local(Header { nonce: nonce(), ..log.next_header() }, notes.names).await
    }

    async fn copy_to_local(&mut self) -> Result<(), Problem> {
        let Game { log, notes, .. } = self.open_game().await?;
        let opening = log.table().clicks().collect();
        self.create_local(
            Header { opening, ..Header::new(log.header().settings, nonce(), None) },
            notes.names,
        )
        .await
    }

    async fn create_local(&mut self, header: Header, names: Vec<Name>) -> Result<(), Problem> {
        self.create(header, Notes { names, ..Notes::default() }).await
    }

    async fn open_local_game(&self) -> Result<Game, Problem> {
        Some(self.open_game().await?)
            .filter(|game| game.log.table().is_local())
            .ok_or(Code::WrongKindOfGame.into())
    }

    async fn export(&self, game: Option<String>) -> Result<(), Problem> {
        let latest = self.db.latest(ANY_STATUS, false, 1).await?.pop();
        let game = game.or(self.open.map(|id| id.to_string())).or(latest).ok_or(Code::NoSuchGame)?;
        let text = record::record(&self.db.game(game.clone()).await?).to_string();
        self.events.emit(Event::Record { game, text });
        Ok(())
    }
}
