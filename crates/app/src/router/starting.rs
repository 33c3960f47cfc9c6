//! Every way in which a game begins. Each is a new header.

use uttt_api::{Code, GameId, Level, Problem, TOP_LEVEL};
use uttt_protocol::{Digest, Header, Name, Secret};
use uttt_rules::{Settings, TileId};
use uttt_store::{GameWrite, Status};

use super::Router;
use crate::{
    OnlineConfig,
    game::Command,
    random_bytes,
    saved::{Game, Notes},
};

fn nonce() -> Digest {
    Digest(random_bytes())
}

fn local_header(settings: Settings, opening: Vec<TileId>) -> Header {
    Header { opening, ..Header::new(settings, nonce(), None) }
}

fn checked(mut computers: Vec<Option<Level>>, settings: Settings) -> Result<Vec<Option<Level>>, Problem> {
    computers.truncate(settings.players().into());
    if computers.iter().flatten().all(|level| (1..=TOP_LEVEL).contains(level)) {
        return Ok(computers);
    }
    Err(Problem::from(Code::BadRequest).with("detail", format_args!("a level is from 1 to {TOP_LEVEL}")))
}

impl Router {
    async fn opening(&self, settings: Settings, fair_start: bool) -> Vec<TileId> {
        if !fair_start {
            return Vec::new();
        }
        self.thinker.think(move |engine, _| engine.fair_start(settings)).await.flatten().unwrap_or_default()
    }

    pub(super) async fn new_local(
        &mut self,
        settings: Settings,
        names: &[String],
        computers: Vec<Option<Level>>,
        fair_start: bool,
    ) -> Result<(), Problem> {
        self.preferences.settings = settings;
        let names = names.iter().take(settings.players().into()).map(|name| name.as_str().into()).collect();
        let notes = Notes { names, computers: checked(computers, settings)?, fair_start, ..Notes::default() };
        self.create(local_header(settings, self.opening(settings, fair_start).await), notes).await
    }

    pub(super) async fn host(
        &mut self,
        settings: Settings,
        online: bool,
        fair_start: bool,
    ) -> Result<(), Problem> {
        self.preferences.settings = settings;
        let opening = self.opening(settings, fair_start).await;
        self.host_from(settings, opening, online).await
    }

    async fn host_from(
        &mut self,
        settings: Settings,
        opening: Vec<TileId>,
        online: bool,
    ) -> Result<(), Problem> {
        if online {
            self.check_way_online()?;
        }
        let (me, secret) = (self.start_network().await?.identity.key(), Secret(random_bytes()));
        let names: Vec<Name> = vec![self.preferences.name.as_str().into()];
        let notes = Notes { me: Some(me), names, secret: Some(secret), online, ..Notes::default() };
        self.create(Header::hosted(settings, opening, me, &secret), notes).await
    }

    pub(super) async fn go_online(&self) -> Result<(), Problem> {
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

    pub(super) async fn restart(&mut self) -> Result<(), Problem> {
        let old = self.open_local_game().await?;
        let notes = Notes { abandoned: false, ..old.notes.clone() };
        self.create(Header { nonce: nonce(), ..old.log.header().clone() }, notes).await?;
        self.give_up(old.log.id()).await
    }

    pub(super) async fn play_again(&mut self) -> Result<(), Problem> {
        let Game { log, notes, .. } = self.open_local_game().await?;
        log.table().ending().ok_or(Code::NotOver)?;
        let next = log.next_header();
        let opening = self.opening(next.settings, notes.fair_start).await;
        self.create(
            Header { nonce: nonce(), opening, ..next },
            Notes { copied_from: None, abandoned: false, ..notes },
        )
        .await
    }

    pub(super) async fn copy_to_local(&mut self) -> Result<(), Problem> {
        let Game { log, notes, .. } = self.open_game().await?;
        let copied_from = if log.table().is_local() { notes.copied_from } else { Some(log.id()) };
        let notes = Notes { names: notes.names, copied_from, ..Notes::default() };
        self.create(local_header(log.header().settings, log.table().clicks().collect()), notes).await
    }

    pub(super) async fn play_from(
        &mut self,
        id: GameId,
        moves: u32,
        computers: Vec<Option<Level>>,
    ) -> Result<(), Problem> {
        let game = self.db.game(id).await?;
        self.check_may_help(&game).await?;
        let (settings, opening) =
            (game.log.header().settings, game.log.table().clicks().take(moves as usize));
        let notes = Notes {
            names: game.notes.names.clone(),
            computers: checked(computers, settings)?,
            ..Notes::default()
        };
        let game = Game::new(local_header(settings, opening.collect()), notes)?;
        if game.status != Status::Unfinished {
            return Err(Code::GameOver.into());
        }
        self.save_and_show(game).await
    }

    pub(super) async fn move_to_network(&mut self, online: bool) -> Result<(), Problem> {
        let Game { log, .. } = self.open_local_game().await?;
        if log.table().ending().is_some() {
            return Err(Code::GameOver.into());
        }
        self.host_from(log.header().settings, log.table().clicks().collect(), online).await?;
        self.give_up(log.id()).await
    }

    /// Keeps a local game that has just been closed, but no longer as one to continue.
    async fn give_up(&self, id: Digest) -> Result<(), Problem> {
        let mut game = self.db.game(id.to_string()).await?;
        if game.status != Status::Unfinished {
            return Ok(());
        }
        (game.status, game.notes.abandoned) = (Status::Abandoned, true);
        let write = GameWrite { played: false, ..game.write() };
        self.db.call(|store| store.write(&[write])).await
    }

    async fn open_local_game(&self) -> Result<Game, Problem> {
        Some(self.open_game().await?)
            .filter(|game| game.log.table().is_local())
            .ok_or(Code::WrongKindOfGame.into())
    }
}
