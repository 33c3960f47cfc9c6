//! Whether this device may sign with its keys. Of the devices that hold one, only the last to take over may.

use serde::{Deserialize, Serialize};
use tracing::info;
use uttt_api::Problem;
use uttt_protocol::{PlayerKey, Takeover};
use uttt_sorted::SortedMap;

use crate::driver::{Config, Io, json};

const TAKEOVERS: &str = "installation";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Takeovers {
    /// The [`Config::installation`] that last used this storage.
    installation: Option<String>,
    /// From when the storage was last found in another installation. It holds for every key.
    of_all: Takeover,
    own: SortedMap<PlayerKey, Takeover>,
    /// The latest that other devices are known to have made.
    others: SortedMap<PlayerKey, Takeover>,
}

impl Takeovers {
    /// Storage that has been copied or restored from elsewhere takes over, as any restore does.
    pub fn load(config: &Config, io: &mut Io) -> Result<Self, Problem> {
        let mut takeovers: Self = io.load_value(TAKEOVERS)?;
        if config.installation.is_some() && takeovers.installation != config.installation {
            if takeovers.installation.is_some() {
                info!("the saved games are a copy, and take over");
                takeovers.of_all = takeovers.next(io);
            }
            takeovers.installation.clone_from(&config.installation);
            io.save_value(TAKEOVERS, &takeovers);
        }
        Ok(takeovers)
    }

    /// This device's latest, for that key.
    pub fn of(&self, key: Option<PlayerKey>) -> Takeover {
        let own = key.and_then(|key| self.own.get(&key));
        own.copied().unwrap_or_default().max(self.of_all)
    }

    pub fn has_stood_down(&self, key: Option<PlayerKey>) -> bool {
        key.and_then(|key| self.others.get(&key)).is_some_and(|other| *other > self.of(key))
    }

    /// Another device has taken `key` over. If that cannot be saved, it is learnt again after the next launch.
    pub fn stand_down(&mut self, key: PlayerKey, other: Takeover, io: &mut Io) {
        let known = self.others.get_or_default(key);
        *known = other.max(*known);
        io.save_value(TAKEOVERS, self);
    }

    /// Takes over every key that this device has stood down for.
    pub fn take_back(&mut self, io: &mut Io) -> Result<(), Problem> {
        let keys = self.others.keys().copied().filter(|key| self.has_stood_down(Some(*key)));
        let taken = self.after_taking(keys, io);
        let (name, value) = taken.to_preference();
        io.storage(|storage| storage.set_preference(name, &value))?;
        *self = taken;
        Ok(())
    }

    /// What this would be once `keys` are taken over.
    pub fn after_taking(&self, keys: impl Iterator<Item = PlayerKey>, io: &mut Io) -> Self {
        let takeover = self.next(io);
        let mut taken = self.clone();
        taken.own.extend(keys.map(|key| (key, takeover)));
        taken
    }

    /// The same for a restore that brings no game. Its matches are as they were, so they need no new check.
    pub fn after_renewing(&self, keys: impl Iterator<Item = PlayerKey>, io: &mut Io) -> Self {
        let mut taken = self.after_taking(keys, io);
        for (key, takeover) in &mut taken.own {
            if !self.has_stood_down(Some(*key)) {
                takeover.id = self.of(Some(*key)).id;
            }
        }
        taken
    }

    pub fn to_preference(&self) -> (&'static str, Vec<u8>) {
        (TAKEOVERS, json(self))
    }

    /// Later than all that it knows of, even if this device's date is behind.
    fn next(&self, io: &mut Io) -> Takeover {
        let latest =
            self.own.values().chain(self.others.values()).fold(self.of_all, |latest, one| latest.max(*one));
        let date = latest.date.saturating_add(1).max(io.now.date.try_into().unwrap_or_default());
        Takeover { date, id: u32::from_le_bytes(io.random_bytes()) }
    }
}
