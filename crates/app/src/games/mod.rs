//! The games that are loaded, and which one is open.

mod carried_on;
mod forks;
mod found;
pub(crate) mod handlers;
pub(crate) mod lobbies;
mod moved;
pub(crate) mod needs;
mod recent;
mod rematches;
mod rotation;
mod shared;
pub(crate) mod takeover;
mod unloaded;
mod waiting;

use std::time::Duration;

use tracing::{debug, warn};
use uttt_api::{Code, Problem};
use uttt_mail::ChannelId;
use uttt_protocol::{
    Digest, Fault, PlayerKey,
    wire::{MatchMessage, Message},
};
use uttt_sorted::{SortedMap, SortedSet};
use uttt_store::GameRow;

use self::waiting::WaitingMatches;
pub(crate) use self::{found::FoundGame, recent::Recent, shared::Shared};
use crate::{
    device::Device,
    driver::{Config, Io},
    game::Game,
    saved::{Facts, Metadata, Phase, StoredGame, WAITING},
};

/// More may be loaded while an input is handled, but not after it.
const MAX_LOADED: usize = 64;
/// A match that has had a message since then is not unloaded for one that a peer names.
const QUIET: Duration = Duration::from_secs(4);
/// A name is typed a letter at a time, and every match would be written for each.
const RENAME_DELAY: Duration = Duration::from_secs(1);

/// Long work is done in slices of about this [`FoundGame::cost`], so that no input waits long.
pub(crate) const SLICE: usize = 2000;

/// What has happened to the games since they were last asked.
#[derive(Default)]
pub(crate) struct Changes {
    /// Those whose cards may differ.
    pub games: Vec<Digest>,
    pub has_any_moved_on: bool,
    pub has_any_new_status: bool,
    /// The game that has been put on screen.
    pub shown: Option<Digest>,
}

struct Loaded {
    game: Game,
    /// When it last had a message or news, or was loaded to be used.
    last_heard: Option<Duration>,
}

impl Loaded {
    fn is_talking(&self, now: Duration) -> bool {
        self.last_heard.is_some_and(|heard| now < heard + QUIET)
    }
}

#[derive(Default)]
pub(crate) struct Games {
    loaded: SortedMap<Digest, Loaded>,
    open: Option<Digest>,
    pub waiting: WaitingMatches,
    /// The matches that the mail had moved on when they were unloaded.
    had_mail: SortedSet<Digest>,
    rename_at: Option<Duration>,
    /// The matches hidden since the launch, which the player can still bring back.
    hidden: SortedSet<Digest>,
    changes: Changes,
}

impl Games {
    pub fn new(config: &Config) -> Self {
        let mut games = Self::default();
        if config.connects_unasked {
            games.waiting.follow();
        }
        games
    }

    pub fn all(&self) -> impl Iterator<Item = &Game> {
        self.loaded.values().map(|loaded| &loaded.game)
    }

    pub fn each_match(&mut self, visit: impl FnMut(&mut Game)) {
        self.loaded
            .values_mut()
            .map(|loaded| &mut loaded.game)
            .filter(|game| game.is_match())
            .for_each(visit);
    }

    pub fn loaded(&self, id: Digest) -> Option<&Game> {
        Some(&self.loaded.get(&id)?.game)
    }

    pub fn open(&self) -> Option<&Game> {
        self.loaded(self.open?)
    }

    pub fn open_mut(&mut self) -> Result<&mut Game, Problem> {
        let loaded = self.open.and_then(|id| self.loaded.get_mut(&id)).ok_or(Code::NoOpenGame)?;
        Ok(&mut loaded.game)
    }

    pub fn open_facts(&self, io: &Io) -> Result<Facts<'_>, Problem> {
        Ok(self.open().ok_or(Code::NoOpenGame)?.facts(io.now.date))
    }

    /// A game to change, and then to give to [`Shared::save_and_show`].
    pub fn copy_of(&self, id: Digest, io: &mut Io) -> Result<StoredGame, Problem> {
        match self.loaded.get(&id) {
            Some(loaded) => Ok(loaded.game.to_stored()),
            None => StoredGame::read(&id.to_string(), io),
        }
    }

    pub fn is_loaded(&self, id: &str) -> bool {
        id.parse().is_ok_and(|id| self.loaded.contains_key(&id))
    }

    /// Any game that the player has not deleted.
    pub fn find(&self, id: &str, io: &mut Io) -> Result<FoundGame<'_>, Problem> {
        let found = match id.parse().ok().and_then(|id| self.loaded.get(&id)) {
            Some(loaded) => FoundGame::Loaded(&loaded.game, io.now.date),
            None => FoundGame::Stored(Box::new(StoredGame::read(id, io)?), io.now.date),
        };
        if found.facts().metadata.flags.deleted {
            return Err(Code::NoSuchGame.into());
        }
        Ok(found)
    }

    /// A game to change, which is read from storage unless it is loaded.
    pub fn load(&mut self, id: Digest, device: &mut Device, io: &mut Io) -> Result<&mut Game, Problem> {
        if !self.loaded.contains_key(&id) {
            self.put(StoredGame::read(&id.to_string(), io)?, device, io)?;
        }
        Ok(&mut self.loaded.get_mut(&id).ok_or(Code::NoSuchGame)?.game)
    }

    /// Changes and saves metadata that has no bearing on play, without loading the game for that.
    pub fn annotate(
        &mut self,
        id: Digest,
        change: impl FnOnce(&mut Metadata),
        device: &Device,
        io: &mut Io,
    ) -> Result<(), Problem> {
        if let Some(loaded) = self.loaded.get_mut(&id) {
            return loaded.game.change_metadata(change, None, device, io);
        }
        let mut stored = StoredGame::read(&id.to_string(), io)?;
        change(&mut stored.metadata);
        io.write(stored.write(io.now.date).as_slice())
    }

    /// Loads a game that has been saved, in place of any with its id.
    fn put(&mut self, stored: StoredGame, device: &mut Device, io: &mut Io) -> Result<(), Problem> {
        if !stored.log.table().is_local() {
            device.keys.load(io)?;
        }
        let id = stored.log.id();
        let mut game = Game::load(stored, device, io);
        // Its channel's status may have changed while it was not loaded.
        if let Some(channel) = self.waiting.unloaded.remove(id)
            && device.mailboxes.status(&channel).has_read
        {
            game.on_mail(channel, device, io);
        }
        self.loaded.insert(id, Loaded { game, last_heard: Some(io.now.uptime) });
        Ok(())
    }

    /// For a game that storage no longer has.
    pub fn unload(&mut self, id: Digest) {
        self.waiting.unloaded.remove(id);
        if self.loaded.remove(&id).is_some() {
            self.open.take_if(|open| *open == id);
            self.changes.games.push(id);
        }
    }

    /// Puts a game on screen. One that has stopped is tried again.
    pub fn show(&mut self, id: Digest, device: &mut Device, io: &mut Io) -> Result<(), Problem> {
        let game = self.load(id, device, io)?;
        if game.is_stopped() {
            let stored = game.to_stored();
            self.put(stored, device, io)?;
        }
        if self.open != Some(id) {
            self.close(device, io);
        }
        self.open = Some(id);
        let game = self.open_mut()?;
        if game.is_match()
            && device.prefs.puts_every_match_online()
            && let Err(problem) =
                game.change_metadata(|metadata| metadata.routes.online = true, None, device, io)
        {
            io.write_failed(problem);
        }
        device.prefs.on_shown(game.facts(io.now.date).metadata);
        game.show(device, io);
        self.changes.shown = Some(id);
        Ok(())
    }

    pub fn close(&mut self, device: &Device, io: &mut Io) {
        let Ok(game) = self.open_mut() else { return };
        game.hide(device, io);
        self.open = None;
    }

    pub fn rename_soon(&mut self, device: &Device, io: &mut Io) {
        self.rename_at = Some(io.now.uptime + RENAME_DELAY);
        if let Ok(open) = self.open_mut() {
            open.rename(device, io);
        }
    }

    pub fn on_message(
        &mut self,
        from: PlayerKey,
        id: Digest,
        message: MatchMessage,
        device: &mut Device,
        io: &mut Io,
    ) {
        let now = io.now.uptime;
        if !self.loaded.contains_key(&id) {
            if matches!(message, MatchMessage::Refused { reason } if reason != Fault::NotGreeted) {
                return;
            }
            if !self.has_room(io) {
                return debug!(game = %id, "no room to load a match; its peer will try again");
            }
            // The refusal below is final, so it must not rest on a disk that failed for a moment.
            if let Err(problem) = self.load_match(id, device, io)
                && !matches!(problem.code, Code::NoSuchGame | Code::GameDamaged)
            {
                return;
            }
        }
        match self.loaded.get_mut(&id).filter(|loaded| loaded.game.is_match()) {
            Some(loaded) => {
                loaded.last_heard = Some(now);
                loaded.game.on_message(from, message, device, io);
            }
            // A host's call for a hello is the one refusal that is answered, or it would never stop waiting.
            None if matches!(message, MatchMessage::Refused { reason } if reason != Fault::NotGreeted) => {}
            None => io.send(
                from,
                &Message::Match { id, body: MatchMessage::Refused { reason: Fault::UnknownMatch } },
            ),
        }
    }

    fn load_match(&mut self, id: Digest, device: &mut Device, io: &mut Io) -> Result<(), Problem> {
        match io.storage(|storage| storage.row(&id.to_string()))? {
            Some(row) if row.network => self.load(id, device, io).map(drop),
            _ => Err(Code::NoSuchGame.into()),
        }
    }

    pub fn deadline(&self, device: &Device) -> Option<Duration> {
        self.all().filter_map(Game::deadline).chain(self.waiting.deadline(device)).chain(self.rename_at).min()
    }

    pub fn tick(&mut self, device: &mut Device, io: &mut Io) {
        self.load_what_is_due(device, io);
        if self.rename_at.take_if(|due| *due <= io.now.uptime).is_some() {
            self.each_match(|game| game.rename(device, io));
        }
        for loaded in self.loaded.values_mut() {
            loaded.game.tick(device, io);
        }
    }

    fn load_what_is_due(&mut self, device: &mut Device, io: &mut Io) {
        let now = io.now.uptime;
        self.waiting.list_if_due(|id| id.parse().is_ok_and(|id| self.loaded.contains_key(&id)), device, io);
        if self.waiting.is_turn_due(device, now) {
            let pressing = self.all().filter(|game| game.is_pressing(io.now.date)).count();
            for id in self.waiting.begin_turn(pressing, now) {
                self.load_in_background(id, device, io);
            }
        }
        for id in self.waiting.due(now) {
            self.load_in_background(id, device, io);
            // One that was only looked at is the first to make room.
            if let Some(loaded) = self.loaded.get_mut(&id) {
                loaded.last_heard = None;
            }
        }
    }

    /// Loads the game of `row`, if it is a match that has something to do on the network.
    pub fn load_if_waiting(&mut self, row: &GameRow, device: &mut Device, io: &mut Io) {
        if row.network
            && WAITING.contains(&row.status)
            && let Ok(id) = row.id.parse()
        {
            self.load_in_background(id, device, io);
        }
    }

    fn load_in_background(&mut self, id: Digest, device: &mut Device, io: &mut Io) {
        if !self.waiting.is_following() {
            return;
        }
        let Err(problem) = self.load(id, device, io) else { return };
        warn!(game = %id, code = ?problem.code, "a match could not be loaded");
        self.waiting.on_load_failed(id, &problem, io.now.uptime);
    }

    /// Whether a match that a peer names may be loaded, without unloading one that is in use.
    fn has_room(&self, io: &Io) -> bool {
        self.loaded.len() < MAX_LOADED
            || self.least_needed(io).is_some_and(|id| !self.loaded[&id].is_talking(io.now.uptime))
    }

    fn least_needed(&self, io: &Io) -> Option<Digest> {
        let (now, date) = (io.now.uptime, io.now.date);
        let spare =
            self.loaded.iter().filter(|(id, _)| self.open != Some(**id) && !self.waiting.has_turn(id, now));
        let need = |loaded: &Loaded| {
            let is_waiting = loaded.game.facts(date).phase.is_waiting();
            (loaded.game.is_pressing(date), loaded.is_talking(now), is_waiting, loaded.last_heard)
        };
        spare.min_by_key(|(_, loaded)| need(loaded)).map(|(id, _)| *id)
    }

    /// Their changes must have been taken.
    fn unload_surplus(&mut self, device: &Device, io: &mut Io) {
        while self.loaded.len() > MAX_LOADED
            && let Some(id) = self.least_needed(io)
            && let Some(Loaded { game, .. }) = self.loaded.remove(&id)
        {
            if game.has_had_mail() {
                self.had_mail.insert(id);
            }
            self.changes.games.push(id);
            if self.waiting.is_following() {
                self.waiting.unloaded.insert(id, game.into_standby(device, io), device);
            }
        }
    }

    /// A match's channel has new letters, or its status has changed.
    pub fn on_mail(&mut self, channel: ChannelId, device: &mut Device, io: &mut Io) {
        let Some(change) = self.waiting.unloaded.on_mail(channel, device) else {
            return self.each_match(|game| game.on_mail(channel, device, io));
        };
        self.changes.games.push(change.game);
        if change.has_news {
            self.load_in_background(change.game, device, io);
        }
    }

    /// Whether the mail has moved the match on since the launch.
    pub fn has_had_mail(&self, id: Digest) -> bool {
        self.had_mail.contains(&id) || self.loaded(id).is_some_and(|game| game.has_had_mail())
    }

    /// A backup has changed the keys and the preferences, added matches, and put other copies in place of `replaced`.
    pub fn on_restored(&mut self, replaced: &[Digest], device: &mut Device, io: &mut Io) {
        let open = self.open;
        // One that has stopped may have its seat again.
        let stale: Vec<Digest> = self
            .all()
            .filter(|game| game.is_stopped() || replaced.contains(&game.id()))
            .map(Game::id)
            .collect();
        for id in stale {
            self.unload(id);
            if open != Some(id) {
                self.load_in_background(id, device, io);
            } else if let Err(problem) = self.show(id, device, io) {
                io.problem(problem);
            }
        }
        self.waiting.on_online_changed();
        self.each_match(|game| game.rename(device, io));
    }

    /// Does what follows from each game's changes for other games, and gives all that has changed.
    pub fn take_changes(&mut self, device: &mut Device, io: &mut Io) -> Changes {
        while let Some((id, changes)) =
            self.loaded.iter_mut().find_map(|(id, loaded)| Some((*id, loaded.game.take_changes()?)))
        {
            self.changes.games.push(id);
            self.changes.has_any_moved_on |= changes.has_moved_on;
            self.changes.has_any_new_status |= changes.has_new_status;
            if let Some((key, other)) = changes.taken_over {
                takeover::stand_down(key, other, self, device, io);
            }
            if let Some(rematch) = changes.rematch {
                self.load_in_background(rematch, device, io);
                self.show_instead_of(id, rematch, device, io);
            }
            if let Err(problem) = moved::settle(id, self, device, io)
                .and_then(|()| rematches::settle(id, self, device, io))
                .and_then(|()| carried_on::settle(id, self, device, io))
                .and_then(|()| forks::settle(id, self, device, io))
                .and_then(|()| self.purge(id, io))
            {
                io.write_failed(problem);
            }
        }
        // A game on one phone has nothing to do once it is closed.
        self.loaded.retain(|id, loaded| loaded.game.is_match() || self.open == Some(*id));
        self.unload_surplus(device, io);
        std::mem::take(&mut self.changes)
    }

    fn show_instead_of(&mut self, old: Digest, new: Digest, device: &mut Device, io: &mut Io) {
        if self.open == Some(old)
            && let Err(problem) = self.show(new, device, io)
        {
            io.problem(problem);
        }
    }

    /// Deletes a match as far as the player can see, and goes on delivering its ending.
    pub fn hide(&mut self, id: Digest, device: &mut Device, io: &mut Io) -> Result<(), Problem> {
        self.hidden.insert(id);
        self.load(id, device, io)?.change_metadata(|metadata| metadata.flags.deleted = true, None, device, io)
    }

    /// A match hidden in an earlier run goes for good once it has nothing left to deliver.
    fn purge(&mut self, id: Digest, io: &mut Io) -> Result<(), Problem> {
        let facts = self.loaded(id).map(|game| game.facts(io.now.date));
        if facts.is_some_and(|facts| facts.metadata.flags.deleted && facts.phase == Phase::Done)
            && !self.hidden.contains(&id)
        {
            io.storage(|storage| storage.delete(&id.to_string()))?;
            self.unload(id);
        }
        Ok(())
    }

    pub fn has_seat_in(&self, id: Digest) -> bool {
        self.loaded(id).is_some_and(Game::is_seated)
    }

    pub fn needs_network(&self, io: &Io) -> bool {
        self.all().any(|game| game.is_match() && game.facts(io.now.date).phase.is_waiting())
    }
}
