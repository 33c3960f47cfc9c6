//! Which games are loaded, and which one is open.

use uttt_api::{Code, Problem};
use uttt_protocol::{Digest, Header};

use super::Router;
use crate::{
    game::{Command, Context, Handle, Input, Report},
    saved::{Game, Notes},
};

/// Past this, matches that nobody is waiting for are unloaded.
const MAX_LOADED: usize = 48;

impl Router {
    pub(super) fn open_handle(&self) -> Result<&Handle, Problem> {
        self.open.and_then(|id| self.games.get(&id)).ok_or(Code::NoOpenGame.into())
    }

    /// The open game as it is saved.
    pub(super) async fn open_game(&self) -> Result<Game, Problem> {
        self.db.game(self.open.ok_or(Code::NoOpenGame)?.to_string()).await
    }

    pub(super) async fn create(&mut self, header: Header, notes: Notes) -> Result<(), Problem> {
        self.save_and_show(Game::new(header, notes)?).await
    }

    pub(super) async fn save_and_show(&mut self, game: Game) -> Result<(), Problem> {
        let write = game.write();
        self.db.call(|store| store.write(&[write])).await?;
        self.show(game.log.id()).await
    }

    pub(super) async fn show(&mut self, id: Digest) -> Result<(), Problem> {
        // Opening a stopped match tries it again.
        if self.games.get(&id).is_some_and(|game| game.standing.is_stopped) {
            self.unload(id).await;
        }
        if !self.games.contains_key(&id) {
            let game = self.db.game(id.to_string()).await?;
            if !game.log.table().is_local() {
                self.start_network().await?;
            }
            self.load(game).await;
        }
        if self.open != Some(id) {
            self.close().await;
        }
        if let Some(network) = &mut self.network {
            network.lobby.stop_looking();
        }
        // After a crash the way back is Continue, not the page that led here.
        self.preferences.page.clear();
        self.flush().await.unwrap_or_else(|problem| self.events.problem(problem));
        self.open = Some(id);
        self.games.entry(id).and_modify(|game| game.is_recent = true);
        let game = self.open_handle()?;
        if game.is_network && self.config.online.as_ref().is_some_and(|online| !online.is_empty()) {
            game.command(Command::GoOnline).await?;
        }
        game.command(Command::Show).await
    }

    pub(super) async fn close(&mut self) {
        let Some(id) = self.open.take() else { return };
        match self.games.get(&id) {
            Some(game) if game.is_network => drop(game.command(Command::Hide).await),
            _ => self.unload(id).await,
        }
    }

    /// Starts a game's task, unless it has one.
    pub(super) async fn load(&mut self, game: Game) {
        let id = game.log.id();
        if self.games.contains_key(&id) {
            return;
        }
        let idle = self.games.iter().find(|(id, game)| game.standing.is_idle && self.open != Some(**id));
        if let Some((&idle, _)) = idle.filter(|_| self.games.len() >= MAX_LOADED) {
            self.unload(idle).await;
        }
        let network = self.network.as_ref().filter(|_| !game.log.table().is_local());
        let context = Context {
            db: self.db.clone(),
            events: self.events.clone(),
            reports: self.reporter.clone(),
            surroundings: self.surroundings.subscribe(),
            network: network.map(|network| (network.identity.clone(), network.net.sender().clone())),
            name: self.preferences.name.as_str().into(),
            silence: self.config.silence,
            thinker: self.thinker.clone(),
            computer_pace: self.config.computer_pace,
        };
        let handle = Handle::spawn(game, context);
        for (peer, route) in network.iter().flat_map(|network| &network.linked) {
            handle.tell(Input::Linked(*peer, route.clone()));
        }
        self.games.insert(id, handle);
    }

    pub(super) async fn unload(&mut self, id: Digest) {
        if let Some(game) = self.games.remove(&id) {
            game.stop().await;
        }
    }

    pub(super) async fn on_report(&mut self, id: Digest, report: Report) -> Result<(), Problem> {
        match report {
            Report::Standing(standing) => {
                let Some(game) = self.games.get_mut(&id) else { return Ok(()) };
                let has_moved = std::mem::replace(&mut game.standing, *standing).seq != game.standing.seq;
                self.remember_opponents().await;
                if has_moved {
                    self.emit_matches().await?;
                }
                // What Continue would open may have changed.
                if has_moved && self.open.is_none() {
                    self.home().await?;
                }
            }
            Report::Rematch(next) if self.open == Some(id) => self.show(next).await?,
            Report::Rematch(next) => self.load(self.db.game(next.to_string()).await?).await,
        }
        Ok(())
    }
}
