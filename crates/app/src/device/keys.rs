//! The keys that this device plays with: its own, and those that came with backups.
//!
//! Each match stays with the key that it began with, and each opponent with the key that they know.

use uttt_api::Problem;
use uttt_protocol::{Identity, PlayerKey};

use crate::driver::Io;

/// The preference that names the main key, once a backup has been restored.
pub(crate) const MAIN: &str = "main-key";

#[derive(Clone, Default)]
pub(crate) struct Keys {
    own: Option<Identity>,
    restored: Vec<Identity>,
    /// The key of new matches. `None` until multiplayer is first used.
    main: Option<PlayerKey>,
}

impl Keys {
    /// Those that are saved, which may be none.
    pub fn read(io: &mut Io) -> Result<Self, Problem> {
        let seeds = io.storage(|storage| storage.seeds())?;
        let mut keys = Self {
            own: seeds.own.map(Identity::from_seed),
            restored: seeds.restored.into_iter().map(Identity::from_seed).collect(),
            main: None,
        };
        keys.main = keys.held(io.load_value(MAIN)?).or(keys.own());
        Ok(keys)
    }

    /// Reads the keys, or makes the first, and gives the main one. That opens no socket.
    pub fn load(&mut self, io: &mut Io) -> Result<PlayerKey, Problem> {
        if self.main.is_none() {
            *self = Self::read(io)?;
        }
        if let Some(main) = self.main {
            return Ok(main);
        }
        let fresh = io.random_bytes();
        let own = self.own.insert(Identity::from_seed(io.storage(|storage| storage.device_seed(fresh))?));
        Ok(*self.main.insert(own.key()))
    }

    pub fn all(&self) -> impl Iterator<Item = &Identity> {
        self.own.iter().chain(&self.restored)
    }

    pub fn get(&self, key: &PlayerKey) -> Option<&Identity> {
        self.all().find(|identity| identity.key() == *key)
    }

    /// `key`, if this device holds it.
    pub fn held(&self, key: Option<PlayerKey>) -> Option<PlayerKey> {
        key.filter(|key| self.get(key).is_some())
    }

    pub fn main(&self) -> Option<&Identity> {
        self.get(&self.main?)
    }

    fn own(&self) -> Option<PlayerKey> {
        self.own.as_ref().map(Identity::key)
    }

    /// The key to use with an opponent who is saved as knowing `saved`. Those of earlier releases name none.
    pub fn known_as(&self, saved: Option<PlayerKey>) -> Option<PlayerKey> {
        self.held(saved).or(self.own()).or(self.main)
    }

    /// Adds the keys of a backup. Its first becomes the main one.
    pub fn adopt(&mut self, identities: &[Identity]) {
        for identity in identities {
            if self.get(&identity.key()).is_none() {
                self.restored.push(identity.clone());
            }
        }
        self.main = identities.first().map(Identity::key).or(self.main);
    }

    pub fn restored_seeds(&self) -> Vec<[u8; 32]> {
        self.restored.iter().map(Identity::seed).collect()
    }
}
