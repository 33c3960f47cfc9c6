//! All that a backup holds besides the games.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use uttt_api::{BackupSummary, Code, Preferences, Problem};
use uttt_protocol::{Digest, Identity, Name, PlayerKey};

use crate::{
    device::{keys::Keys, people::People},
    games::Shared,
    learning::{Learning, Progress},
    saved::parse,
};

/// In a backup, and on a device.
pub(super) const MAX_KEYS: usize = 64;
const MAX_BYTES: usize = 4_000_000;

/// It is written as JSON, so the names of the fields never change.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Player {
    pub date: i64,
    /// The keys' seeds, that of the main key first.
    seeds: Vec<Digest>,
    pub preferences: Preferences,
    pub people: People,
    pub learning: Progress,
    /// The games that were on screen last, the latest first.
    pub shown: Vec<Digest>,
}

impl Player {
    /// Of the keys, it takes only those that new matches, `seated` or an opponent need.
    pub fn of(
        seated: &BTreeSet<PlayerKey>,
        learning: &Learning,
        shared: &mut Shared,
    ) -> Result<Self, Problem> {
        let Shared { recent, device, io, .. } = shared;
        let keys = Keys::read(io)?;
        let mut needed = seated.clone();
        needed.extend(device.people.all().iter().flat_map(|known| known.about.own_keys(&keys)));
        if let Some(main) = keys.main() {
            needed.remove(&main.key());
        }
        let identities = keys.main().into_iter().chain(needed.iter().filter_map(|key| keys.get(key)));
        Ok(Self {
            date: io.now.date,
            seeds: identities.map(|identity| Digest(identity.seed())).collect(),
            preferences: device.prefs.get().clone(),
            people: device.people.for_backup(&keys),
            learning: learning.learner.progress().clone(),
            shown: recent.shown().to_vec(),
        })
    }

    pub fn read(frame: &[u8]) -> Result<Self, Code> {
        if frame.len() > MAX_BYTES {
            return Err(Code::BackupTooLarge);
        }
        let player: Self = parse(frame).ok_or(Code::BackupDamaged)?;
        if player.seeds.len() > MAX_KEYS { Err(Code::BackupTooManyKeys) } else { Ok(player) }
    }

    pub fn identities(&self) -> Vec<Identity> {
        self.seeds.iter().map(|seed| Identity::from_seed(seed.0)).collect()
    }

    pub fn describe(&self, summary: &mut BackupSummary) {
        summary.date = self.date;
        summary.name = Name::from(self.preferences.name.as_str()).as_str().to_owned();
        summary.opponents = self.people.all().len() as u32;
    }
}
