//! The games that are loaded, and which one is open.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use tracing::{debug, warn};
use uttt_api::{Code, Problem};
use uttt_protocol::{
    Digest, Fault, PlayerKey, Secret,
    wire::{Listing, MatchMessage, Message},
};

use crate::{
    challenges::OpenChallenge,
    facts::Facts,
    game::{self, Game},
    io::Io,
    lifecycle::Phase,
    notes::Notes,
    phone::LiveMatches,
    plan::Plan,
    post::Wishes,
    stored::Stored,
    surroundings::Surroundings,
    turns::{MATCHES_PER_TURN, Turns},
};

/// Those whose turn it is, and as many that peers have named.
const MAX_LOADED: usize = 2 * MATCHES_PER_TURN;
/// A match that has had a message since then is not unloaded for one that a peer names.
const QUIET: Duration = Duration::from_secs(4);
/// A name is typed a letter at a time, and every match would be written for each.
const RENAME_DELAY: Duration = Duration::from_secs(1);
/// Each search for a lost host costs data, so besides the open match only this many get one.
const SEARCHES_UNASKED: usize = 2;
/// A match that is not on screen keeps a paused app running only if it has moved this recently.
const LIVE_FOR_SECONDS: i64 = 60 * 60;

/// A game to look at, wherever it is.
pub(crate) enum Found<'a> {
    Loaded(&'a Game, i64),
    Stored(Box<Stored>, i64),
}

impl Found<'_> {
    pub fn facts(&self) -> Facts<'_> {
        match self {
            Self::Loaded(game, date) => game.facts(*date),
            Self::Stored(game, date) => game.facts(*date),
        }
    }

    /// How many clicks and entries had to be replayed to find it.
    pub fn cost(&self) -> usize {
        match self {
            Self::Loaded(..) => 0,
            Self::Stored(game, _) => game.log.entries().len() + game.log.header().opening.len(),
        }
    }
}

/// What has happened to the games since they were last asked.
#[derive(Default)]
pub(crate) struct Changes {
    /// Those whose cards may differ.
    pub games: Vec<Digest>,
    pub has_any_moved_on: bool,
    pub has_any_new_status: bool,
    /// The game that has taken the open one's place.
    pub to_open: Option<Digest>,
}

struct Loaded {
    game: Game,
    last_heard: Duration,
}

pub(crate) struct Games {
    loaded: BTreeMap<Digest, Loaded>,
    open: Option<Digest>,
    syncs: bool,
    turns: Turns,
    rename_at: Option<Duration>,
    /// The matches hidden since the launch, which the player can still bring back.
    hidden: BTreeSet<Digest>,
    changes: Changes,
}

impl Games {
    /// With `syncs`, every match that has something to do on the network is loaded, from the first tick.
    pub fn new(syncs: bool) -> Self {
        Self {
            syncs,
            loaded: BTreeMap::new(),
            open: None,
            turns: Turns::starting_now(),
            rename_at: None,
            hidden: BTreeSet::new(),
            changes: Changes::default(),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Game> {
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

    /// A game to change and [`Self::put`] back.
    pub fn copy_of(&self, id: Digest, io: &mut Io) -> Result<Stored, Problem> {
        match self.loaded.get(&id) {
            Some(loaded) => Ok(loaded.game.to_stored()),
            None => Stored::read(&id.to_string(), io),
        }
    }

    pub fn is_loaded(&self, id: &str) -> bool {
        id.parse().is_ok_and(|id| self.loaded.contains_key(&id))
    }

    /// Any game that the player has not deleted.
    pub fn find(&self, id: &str, io: &mut Io) -> Result<Found<'_>, Problem> {
        let found = match id.parse().ok().and_then(|id| self.loaded.get(&id)) {
            Some(loaded) => Found::Loaded(&loaded.game, io.now.date),
            None => Found::Stored(Box::new(Stored::read(id, io)?), io.now.date),
        };
        if found.facts().notes.deleted {
            return Err(Code::NoSuchGame.into());
        }
        Ok(found)
    }

    /// A game to change, which is read from storage unless it is loaded.
    pub fn load(&mut self, id: Digest, around: &mut Surroundings, io: &mut Io) -> Result<&mut Game, Problem> {
        if !self.loaded.contains_key(&id) {
            self.put(Stored::read(&id.to_string(), io)?, around, io)?;
        }
        Ok(&mut self.loaded.get_mut(&id).ok_or(Code::NoSuchGame)?.game)
    }

    /// Changes and saves notes that have no bearing on play, without loading the game for that.
    pub fn annotate(
        &mut self,
        id: Digest,
        change: impl FnOnce(&mut Notes),
        around: &Surroundings,
        io: &mut Io,
    ) -> Result<(), Problem> {
        if let Some(loaded) = self.loaded.get_mut(&id) {
            return loaded.game.change_notes(change, None, around, io);
        }
        let mut stored = Stored::read(&id.to_string(), io)?;
        change(&mut stored.notes);
        io.write(stored.write(io.now.date).as_slice())
    }

    /// Loads a game that has been saved, in place of any with its id.
    pub fn put(&mut self, stored: Stored, around: &mut Surroundings, io: &mut Io) -> Result<(), Problem> {
        if !stored.log.table().is_local() {
            around.network.load_identity(io)?;
        }
        let id = stored.log.id();
        self.loaded.remove(&id);
        if self.loaded.len() >= MAX_LOADED
            && let Some((least_needed, _)) = self.least_needed(io)
        {
            self.unload(least_needed);
            self.turns.go_on(io.now.uptime);
        }
        self.loaded.insert(id, Loaded { game: Game::load(stored, around, io), last_heard: io.now.uptime });
        Ok(())
    }

    /// The game to unload for another, and when it last had a message.
    fn least_needed(&self, io: &Io) -> Option<(Digest, Duration)> {
        let spare = self.loaded.iter().filter(|(id, _)| self.open != Some(**id) && !self.turns.includes(id));
        let need = |loaded: &Loaded| {
            let is_talking = io.now.uptime < loaded.last_heard + QUIET;
            (is_talking, loaded.game.facts(io.now.date).phase.is_waiting(), loaded.last_heard)
        };
        spare.min_by_key(|(_, loaded)| need(loaded)).map(|(id, loaded)| (*id, loaded.last_heard))
    }

    pub fn unload(&mut self, id: Digest) {
        if self.loaded.remove(&id).is_some() {
            self.open.take_if(|open| *open == id);
            self.changes.games.push(id);
        }
    }

    /// Puts a loaded game on screen. One that has stopped is tried again.
    pub fn show(&mut self, id: Digest, around: &mut Surroundings, io: &mut Io) -> Result<(), Problem> {
        let game = self.load(id, around, io)?;
        if game.is_stopped() {
            let stored = game.to_stored();
            self.put(stored, around, io)?;
        }
        if self.open != Some(id) {
            self.close(around, io);
        }
        self.open = Some(id);
        let game = self.open_mut()?;
        if game.is_match()
            && around.prefs.puts_every_match_online()
            && let Err(problem) = game.change_notes(|notes| notes.online = true, None, around, io)
        {
            io.write_failed(problem);
        }
        game.show(around, io);
        Ok(())
    }

    pub fn close(&mut self, around: &Surroundings, io: &mut Io) {
        let Ok(game) = self.open_mut() else { return };
        game.hide(around, io);
        self.open = None;
    }

    pub fn rename_soon(&mut self, around: &Surroundings, io: &mut Io) {
        self.rename_at = Some(io.now.uptime + RENAME_DELAY);
        if let Ok(open) = self.open_mut() {
            open.rename(around, io);
        }
    }

    pub fn on_message(
        &mut self,
        from: PlayerKey,
        id: Digest,
        message: MatchMessage,
        around: &mut Surroundings,
        io: &mut Io,
    ) {
        let now = io.now.uptime;
        if !self.loaded.contains_key(&id) {
            if matches!(message, MatchMessage::Refused { reason } if reason != Fault::NotGreeted) {
                return;
            }
            let is_full = self.loaded.len() >= MAX_LOADED;
            if is_full && self.least_needed(io).is_none_or(|(_, last_heard)| now < last_heard + QUIET) {
                return debug!(game = %id, "no room to load a match; its peer will try again");
            }
            // The refusal below is final, so it must not rest on a disk that failed for a moment.
            if let Err(problem) = self.load_match(id, around, io)
                && !matches!(problem.code, Code::NoSuchGame | Code::GameDamaged)
            {
                return;
            }
        }
        match self.loaded.get_mut(&id).filter(|loaded| loaded.game.is_match()) {
            Some(loaded) => {
                loaded.last_heard = now;
                loaded.game.on_message(from, message, around, io);
            }
            // A host's call for a hello is the one refusal that is answered, or it would never stop waiting.
            None if matches!(message, MatchMessage::Refused { reason } if reason != Fault::NotGreeted) => {}
            None => io.send(
                from,
                &Message::Match { id, body: MatchMessage::Refused { reason: Fault::UnknownMatch } },
            ),
        }
    }

    fn load_match(&mut self, id: Digest, around: &mut Surroundings, io: &mut Io) -> Result<(), Problem> {
        match io.storage(|storage| storage.row(&id.to_string()))? {
            Some(row) if row.network => self.load(id, around, io).map(drop),
            _ => Err(Code::NoSuchGame.into()),
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.all().filter_map(Game::deadline).chain(self.turns.deadline()).chain(self.rename_at).min()
    }

    pub fn tick(&mut self, around: &mut Surroundings, io: &mut Io) {
        for id in self.turns.due(io).unwrap_or_default() {
            self.sync(id, around, io);
        }
        if self.rename_at.take_if(|due| *due <= io.now.uptime).is_some() {
            self.each_match(|game| game.rename(around, io));
        }
        for loaded in self.loaded.values_mut() {
            loaded.game.tick(around, io);
        }
    }

    pub fn sync(&mut self, id: Digest, around: &mut Surroundings, io: &mut Io) {
        if self.syncs
            && let Err(problem) = self.load(id, around, io)
        {
            warn!(game = %id, code = ?problem.code, "a match could not be loaded");
            if problem.code != Code::GameDamaged {
                self.turns.go_on(io.now.uptime);
            }
        }
    }

    /// Does what follows from the games' news, for other games.
    pub fn take_changes(&mut self, around: &mut Surroundings, io: &mut Io) -> Changes {
        while let Some((id, news)) =
            self.loaded.iter_mut().find_map(|(id, loaded)| Some((*id, loaded.game.take_news()?)))
        {
            self.changes.games.push(id);
            self.changes.has_any_moved_on |= news.has_moved_on;
            self.changes.has_any_new_status |= news.has_new_status;
            if let Some(rematch) = news.rematch {
                self.sync(rematch, around, io);
                self.succeed(id, rematch);
            }
            if let Err(problem) = self.put_aside_original(id, around, io).and_then(|()| self.purge(id, io)) {
                io.write_failed(problem);
            }
        }
        // A game on one phone has nothing to do once it is closed.
        self.loaded.retain(|id, loaded| loaded.game.is_match() || self.open == Some(*id));
        std::mem::take(&mut self.changes)
    }

    fn succeed(&mut self, old: Digest, new: Digest) {
        if self.open == Some(old) {
            self.changes.to_open = Some(new);
        }
    }

    /// A game that was moved to the network is put aside once its match begins, unless it has gone on here.
    fn put_aside_original(
        &mut self,
        id: Digest,
        around: &mut Surroundings,
        io: &mut Io,
    ) -> Result<(), Problem> {
        let Some(moved) = self.loaded.get(&id).map(|loaded| loaded.game.facts(io.now.date)) else {
            return Ok(());
        };
        let (Some(original), true) = (moved.notes.moved_from, moved.table().has_started()) else {
            return Ok(());
        };
        let opening = moved.log.header().opening.clone();
        let is_as_it_was = self.find(&original.to_string(), io).is_ok_and(|found| {
            let facts = found.facts();
            facts.phase.is_unfinished() && facts.table().clicks().eq(opening)
        });
        if is_as_it_was {
            let put_aside = |notes: &mut Notes| {
                notes.abandoned = true;
                notes.next = Some(id);
            };
            self.load(original, around, io)?.change_notes(put_aside, None, around, io)?;
            self.succeed(original, id);
        }
        self.load(id, around, io)?.change_notes(|notes| notes.moved_from = None, None, around, io)
    }

    /// Deletes a match as far as the player can see, and goes on delivering its ending.
    pub fn hide(&mut self, id: Digest, around: &mut Surroundings, io: &mut Io) -> Result<(), Problem> {
        self.hidden.insert(id);
        self.load(id, around, io)?.change_notes(|notes| notes.deleted = true, None, around, io)
    }

    /// A match hidden in an earlier run goes for good once it has nothing left to deliver.
    fn purge(&mut self, id: Digest, io: &mut Io) -> Result<(), Problem> {
        let facts = self.loaded.get(&id).map(|loaded| loaded.game.facts(io.now.date));
        if facts.is_some_and(|facts| facts.notes.deleted && facts.phase == Phase::Done)
            && !self.hidden.contains(&id)
        {
            io.storage(|storage| storage.delete(&id.to_string()))?;
            self.unload(id);
        }
        Ok(())
    }

    pub fn has_all_waiting(&self) -> bool {
        self.turns.deadline().is_none()
    }

    pub fn has_loaded_all(&self) -> bool {
        self.syncs && self.has_all_waiting()
    }

    /// For each opponent, the latest lobby that is meant for them.
    pub fn challenges(&self, around: &Surroundings, io: &Io) -> BTreeMap<PlayerKey, OpenChallenge> {
        let mut scenes: Vec<_> = self.all().map(|game| game.scene(around, io)).collect();
        scenes.sort_by_key(|scene| scene.facts.dates.created);
        scenes.iter().filter_map(|scene| scene.challenge()).collect()
    }

    /// Closes the lobby `id`, if it is meant for `opponent` and they have no seat in it.
    pub fn close_declined(
        &mut self,
        id: Digest,
        opponent: PlayerKey,
        around: &mut Surroundings,
        io: &mut Io,
    ) -> Result<(), Problem> {
        if self.find(&id.to_string(), io).ok().and_then(|found| found.facts().challenged()) != Some(opponent)
        {
            return Ok(());
        }
        let close =
            |notes: &mut Notes| (notes.abandoned, notes.was_declined, notes.unseen) = (true, true, true);
        self.load(id, around, io)?.change_notes(close, None, around, io)
    }

    pub fn add_wishes(&self, wishes: &mut Wishes, around: &Surroundings, io: &Io) {
        wishes.extend(self.all().filter_map(|game| game.wish(around, io)));
    }

    /// Whether a match by post waits for someone else.
    pub fn awaits_mail(&self, around: &Surroundings, io: &Io) -> bool {
        !self.has_all_waiting() || self.all().any(|game| game.scene(around, io).awaits_mail())
    }

    pub fn has_table_for_browsers(&self, around: &Surroundings, io: &Io) -> bool {
        self.all().any(|game| game.scene(around, io).serves_site())
    }

    pub fn has_seat_in(&self, id: Digest) -> bool {
        self.loaded.get(&id).is_some_and(|loaded| loaded.game.is_seated())
    }

    pub fn listing_with(&self, secret: &Secret, around: &Surroundings, io: &Io) -> Option<Listing> {
        let mut hosted = self.all().filter_map(|game| game.scene(around, io).listing());
        hosted.find(|(ours, _)| ours.matches(secret)).map(|(_, listing)| listing)
    }

    pub fn needs_network(&self, io: &Io) -> bool {
        self.all().any(|game| game.is_match() && game.facts(io.now.date).phase.is_waiting())
    }

    pub fn live_matches(&self, around: &Surroundings, io: &Io) -> LiveMatches {
        let mut scenes = self.all().map(|game| game.scene(around, io));
        LiveMatches {
            on_screen: self.open().is_some_and(|game| game.scene(around, io).is_live()),
            is_played_here: around.config.has_screen
                && self.open().is_some_and(|game| game.scene(around, io).is_played_here()),
            elsewhere: scenes.any(|scene| {
                scene.is_live() && io.now.date.saturating_sub(scene.facts.dates.last_act) < LIVE_FOR_SECONDS
            }),
        }
    }

    pub fn add_to_plan(&self, plan: &mut Plan, around: &Surroundings, io: &Io) {
        if let Some(open) = self.open() {
            game::add_to_plan(&open.scene(around, io), plan, true);
        }
        let most_searches = plan.find.len() + SEARCHES_UNASKED;
        let others = self.all().filter(|game| Some(game.id()) != self.open);
        let mut scenes: Vec<_> = others.map(|game| game.scene(around, io)).collect();
        scenes.sort_by_key(|scene| std::cmp::Reverse(scene.facts.dates.last_act));
        for scene in scenes {
            let may_search = plan.browse || plan.find.len() < most_searches;
            game::add_to_plan(&scene, plan, may_search);
        }
    }
}
