//! The matches that have something to do on the network: finding them in storage, and saying which to load when.

use std::time::Duration;

use uttt_api::{Code, Problem};
use uttt_protocol::Digest;

use super::{MAX_LOADED, rotation::Rotation, unloaded::UnloadedMatches};
use crate::{
    device::{Device, StandingPlans},
    driver::Io,
    game::standby::Standby,
    saved::queries,
};

/// Of the matches in one turn of the rotation.
const MOST_IN_TURN: usize = 32;
/// How many are loaded in one tick to see what they have to post, so that no input waits long.
const DUE_AT_ONCE: usize = 8;
/// After storage has failed to give a match.
const RETRY: Duration = Duration::from_secs(10);

/// How far the waiting matches have been looked up in storage.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Listing {
    #[default]
    NotAsked,
    DueAt(Duration),
    Done,
}

#[derive(Default)]
pub(crate) struct WaitingMatches {
    listing: Listing,
    pub(super) unloaded: UnloadedMatches,
    rotation: Rotation,
}

impl WaitingMatches {
    /// From the next tick on, every waiting match is followed, loaded or not.
    /// Call it again if the unloaded ones may have changed, or what they may do online has.
    pub fn follow(&mut self) {
        self.listing = Listing::DueAt(Duration::ZERO);
    }

    pub(super) fn is_following(&self) -> bool {
        self.listing != Listing::NotAsked
    }

    /// The unloaded matches' plans were made by the preferences as they were.
    pub fn on_online_changed(&mut self) {
        if self.listing == Listing::Done {
            self.follow();
        }
    }

    pub(super) fn deadline(&self, device: &Device) -> Option<Duration> {
        let listing = if let Listing::DueAt(due) = self.listing { Some(due) } else { None };
        let turn = self.is_rotating(device).then(|| self.rotation.next_turn_at());
        [listing, turn, self.unloaded.deadline()].into_iter().flatten().min()
    }

    fn is_rotating(&self, device: &Device) -> bool {
        device.config.connects_unasked && self.unloaded.any_wants_turn()
    }

    pub(super) fn list_if_due(&mut self, is_loaded: impl Fn(&str) -> bool, device: &mut Device, io: &mut Io) {
        let now = io.now.uptime;
        if matches!(self.listing, Listing::DueAt(due) if due <= now) {
            self.listing = match self.list(is_loaded, device, io) {
                Ok(()) => Listing::Done,
                Err(_) => Listing::DueAt(now + RETRY),
            };
        }
    }

    /// The finished ones queue last for a turn, since most have nothing left to say on a link.
    fn list(
        &mut self,
        is_loaded: impl Fn(&str) -> bool,
        device: &mut Device,
        io: &mut Io,
    ) -> Result<(), Problem> {
        let mut rows = Vec::new();
        for id in io.storage(|storage| queries::ids(storage, &queries::waiting()))? {
            if !is_loaded(&id) {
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

    pub(super) fn is_turn_due(&self, device: &Device, now: Duration) -> bool {
        now >= self.rotation.next_turn_at() && self.is_rotating(device)
    }

    /// Gives the matches to load. `pressing` is how many of those that are loaded should stay so.
    pub(super) fn begin_turn(&mut self, pressing: usize, now: Duration) -> Vec<Digest> {
        let room = MAX_LOADED.saturating_sub(pressing + DUE_AT_ONCE).clamp(DUE_AT_ONCE, MOST_IN_TURN);
        let turn = self.unloaded.next_in_turn(room);
        self.rotation.begin_turn(turn.clone(), now);
        turn
    }

    pub(super) fn has_turn(&self, id: &Digest, now: Duration) -> bool {
        self.rotation.includes(id, now)
    }

    /// The next few that need loading for a moment.
    pub(super) fn due(&self, now: Duration) -> Vec<Digest> {
        self.unloaded.due(DUE_AT_ONCE, now)
    }

    pub(super) fn on_load_failed(&mut self, id: Digest, problem: &Problem, now: Duration) {
        if matches!(problem.code, Code::GameDamaged | Code::NoSuchGame) {
            self.unloaded.remove(id);
        } else if self.unloaded.contains(id) {
            self.unloaded.put_off(id, now + RETRY);
        } else if self.listing == Listing::Done {
            self.listing = Listing::DueAt(now + RETRY);
        }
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
    pub fn are_all_loaded(&self) -> bool {
        !matches!(self.listing, Listing::DueAt(_)) && !self.unloaded.any_wants_turn()
    }

    /// Whether every lobby that is meant for one opponent is loaded.
    pub fn are_challenges_loaded(&self, device: &Device) -> bool {
        device.config.connects_unasked && self.listing == Listing::Done && !self.unloaded.any_is_challenge()
    }

    pub(super) fn any_unloaded_awaits_mail(&self) -> bool {
        matches!(self.listing, Listing::DueAt(_)) || self.unloaded.any_awaits_mail()
    }
}
