//! Which matches are loaded besides the open game: those with news or something to post, and those whose turn it is.

use std::time::Duration;

use tracing::warn;
use uttt_api::{Code, Problem};
use uttt_mail::ChannelId;
use uttt_protocol::Digest;
use uttt_store::GameRow;

use super::{Games, Loaded};
use crate::{
    device::{Device, StandingPlans},
    driver::Io,
    game::{Game, standby::Standby},
    saved::{WAITING, queries},
};

/// More may be loaded while an input is handled, but not after it.
const MAX_LOADED: usize = 64;
/// Of the matches in one turn of the rotation.
const MOST_IN_TURN: usize = 32;
/// How many are loaded in one tick to see what they have to post, so that no input waits long.
const DUE_AT_ONCE: usize = 8;
/// A match that has had a message since then is not unloaded for one that a peer names.
const QUIET: Duration = Duration::from_secs(4);
/// After storage has failed to give a match.
const RETRY: Duration = Duration::from_secs(10);

/// How far the waiting matches have been looked up in storage.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Listing {
    #[default]
    NotAsked,
    DueAt(Duration),
    Done,
}

impl Loaded {
    fn is_talking(&self, now: Duration) -> bool {
        self.last_heard.is_some_and(|heard| now < heard + QUIET)
    }
}

impl Games {
    /// From the next tick on, every match that has something to do on the network is followed, loaded or not.
    /// Call it again if the unloaded ones may have changed, or what they may do online has.
    pub fn follow_waiting(&mut self) {
        self.listing = Listing::DueAt(Duration::ZERO);
    }

    /// The unloaded matches' plans were made by the preferences as they were.
    pub fn on_online_changed(&mut self) {
        if self.listing == Listing::Done {
            self.follow_waiting();
        }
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
        self.on_online_changed();
        self.each_match(|game| game.rename(device, io));
    }

    pub(super) fn loading_deadline(&self, device: &Device) -> Option<Duration> {
        let listing = if let Listing::DueAt(due) = self.listing { Some(due) } else { None };
        let turn = self.is_rotating(device).then(|| self.rotation.next_turn_at());
        [listing, turn, self.unloaded.deadline()].into_iter().flatten().min()
    }

    fn is_rotating(&self, device: &Device) -> bool {
        device.config.connects_unasked && self.unloaded.any_wants_turn()
    }

    pub(super) fn load_what_is_due(&mut self, device: &mut Device, io: &mut Io) {
        let now = io.now.uptime;
        if matches!(self.listing, Listing::DueAt(due) if due <= now) {
            self.listing = match self.list_waiting(device, io) {
                Ok(()) => Listing::Done,
                Err(_) => Listing::DueAt(now + RETRY),
            };
        }
        if now >= self.rotation.next_turn_at() && self.is_rotating(device) {
            let pressing = self.all().filter(|game| game.is_pressing(io.now.date)).count();
            let room = MAX_LOADED.saturating_sub(pressing + DUE_AT_ONCE).clamp(DUE_AT_ONCE, MOST_IN_TURN);
            let turn = self.unloaded.next_in_turn(room);
            for &id in &turn {
                self.load_in_background(id, device, io);
            }
            self.rotation.begin_turn(turn, now);
        }
        for id in self.unloaded.due(DUE_AT_ONCE, now) {
            self.load_in_background(id, device, io);
            // One that was only looked at is the first to make room.
            if let Some(loaded) = self.loaded.get_mut(&id) {
                loaded.last_heard = None;
            }
        }
    }

    /// The finished ones queue last for a turn, since most have nothing left to say on a link.
    fn list_waiting(&mut self, device: &mut Device, io: &mut Io) -> Result<(), Problem> {
        let mut rows = Vec::new();
        for id in io.storage(|storage| queries::ids(storage, &queries::waiting()))? {
            if !self.is_loaded(&id) {
                rows.extend(io.storage(|storage| storage.row(&id))?);
            }
        }
        if !rows.is_empty() {
            device.keys.load(io)?;
        }
        rows.sort_by_key(|row| row.result.is_some());
        let before = self.unloaded.ids();
        for id in &before {
            self.unloaded.remove(*id);
        }
        for row in rows {
            let (Ok(id), Some(mut standby)) = (row.id.parse(), Standby::of_row(&row, device)) else {
                continue;
            };
            // Its mail may have been read already, and then nothing else would have it loaded.
            if before.contains(&id) {
                standby.wakes_at = Some(Duration::ZERO);
            }
            self.unloaded.insert(id, standby, device);
        }
        Ok(())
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

    pub(super) fn load_in_background(&mut self, id: Digest, device: &mut Device, io: &mut Io) {
        if self.listing == Listing::NotAsked {
            return;
        }
        let Err(problem) = self.load(id, device, io) else { return };
        warn!(game = %id, code = ?problem.code, "a match could not be loaded");
        if matches!(problem.code, Code::GameDamaged | Code::NoSuchGame) {
            self.unloaded.remove(id);
        } else if self.unloaded.contains(id) {
            self.unloaded.put_off(id, io.now.uptime + RETRY);
        } else if self.listing == Listing::Done {
            self.listing = Listing::DueAt(io.now.uptime + RETRY);
        }
    }

    /// Whether a match that a peer names may be loaded, without unloading one that is in use.
    pub(super) fn has_room(&self, io: &Io) -> bool {
        self.loaded.len() < MAX_LOADED
            || self.least_needed(io).is_some_and(|id| !self.loaded[&id].is_talking(io.now.uptime))
    }

    fn least_needed(&self, io: &Io) -> Option<Digest> {
        let (now, date) = (io.now.uptime, io.now.date);
        let spare =
            self.loaded.iter().filter(|(id, _)| self.open != Some(**id) && !self.rotation.includes(id, now));
        let need = |loaded: &Loaded| {
            let is_waiting = loaded.game.facts(date).phase.is_waiting();
            (loaded.game.is_pressing(date), loaded.is_talking(now), is_waiting, loaded.last_heard)
        };
        spare.min_by_key(|(_, loaded)| need(loaded)).map(|(id, _)| *id)
    }

    /// Their changes must have been taken.
    pub(super) fn unload_surplus(&mut self, device: &Device, io: &mut Io) {
        while self.loaded.len() > MAX_LOADED
            && let Some(id) = self.least_needed(io)
            && let Some(Loaded { game, .. }) = self.loaded.remove(&id)
        {
            if game.has_had_mail() {
                self.had_mail.insert(id);
            }
            self.changes.games.push(id);
            if self.listing != Listing::NotAsked {
                self.unloaded.insert(id, game.into_standby(device, io), device);
            }
        }
    }

    /// A match's channel has new letters, or its status has changed.
    pub fn on_mail(&mut self, channel: ChannelId, device: &mut Device, io: &mut Io) {
        let Some(change) = self.unloaded.on_mail(channel, device) else {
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

    pub fn unloaded_plans(&mut self) -> &mut StandingPlans {
        &mut self.unloaded.plans
    }

    /// Whether a match is about to be loaded, and may then have something to post.
    pub fn is_loading(&self, now: Duration) -> bool {
        matches!(self.listing, Listing::DueAt(due) if due <= now)
            || self.unloaded.deadline().is_some_and(|due| due <= now)
    }

    /// Whether every match that a peer might ask for is loaded, as far as any will be.
    pub fn has_all_waiting(&self) -> bool {
        !matches!(self.listing, Listing::DueAt(_)) && !self.unloaded.any_wants_turn()
    }

    /// Whether every lobby that is meant for one opponent is loaded.
    pub fn has_loaded_all(&self, device: &Device) -> bool {
        device.config.connects_unasked && self.listing == Listing::Done && !self.unloaded.any_is_challenge()
    }

    pub(super) fn any_unloaded_awaits_mail(&self) -> bool {
        matches!(self.listing, Listing::DueAt(_)) || self.unloaded.any_awaits_mail()
    }
}
