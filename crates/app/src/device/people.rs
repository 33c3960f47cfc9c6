//! The people that this device has played: how to reach them with no invite, and what they have asked of it.

use serde::{Deserialize, Serialize};
use uttt_address::Multiaddr;
use uttt_api::{Code, Problem};
use uttt_protocol::{Author, Digest, Mailbox, Name, PlayerKey, is_default, mail::Challenge};

use super::keys::Keys;
use crate::driver::{Io, json};

pub(crate) const KEY: &str = "people";
/// Where a database of version 1 has them, as keys with addresses.
const OLDER_KEY: &str = "opponents";
const MAX_PEOPLE: usize = 256;
const MAX_BLOCKED: usize = 256;
const MAX_FORMER_KEYS: usize = 16;

/// The names of the fields are stored, so they never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KnownPerson {
    pub key: PlayerKey,
    #[serde(flatten)]
    pub about: PersonInfo,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PersonInfo {
    pub name: Name,
    /// Where they were last reached.
    pub addresses: Vec<Multiaddr>,
    /// Those of the last match that had any.
    pub mailboxes: Vec<Mailbox>,
    /// The keys that they have lost, the latest first. Results against those count as theirs.
    #[serde(skip_serializing_if = "is_default")]
    pub former_keys: Vec<PlayerKey>,
    pub met_in: Option<Digest>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_blocked: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub is_muted: bool,

    /// Theirs, until it is answered or withdrawn.
    #[serde(skip_serializing_if = "is_default")]
    pub challenge: Option<Challenge>,
    /// Whether that came by post, so that its receipt must go by post too.
    #[serde(skip_serializing_if = "is_default")]
    pub is_challenge_posted: bool,
    /// The last of their challenges to be answered.
    #[serde(skip_serializing_if = "is_default")]
    pub answered: Option<Digest>,
    /// A challenge that they are being told is declined, until they withdraw it.
    #[serde(skip_serializing_if = "is_default")]
    pub declined: Option<Digest>,
    /// The match that they were challenged to, while they may still think it open.
    #[serde(skip_serializing_if = "is_default")]
    pub challenged_to: Option<Digest>,
    /// The last challenge that they have sent a receipt for.
    #[serde(skip_serializing_if = "is_default")]
    pub received: Option<Digest>,

    /// The key and the counter of the last letter read from them.
    pub author: Option<Author>,
    pub counter: u64,

    /// The key that they know this player by, which all of the above is about. See [`Keys::known_as`].
    #[serde(skip_serializing_if = "is_default")]
    pub known_as: Option<PlayerKey>,
    /// Someone who has played both this device and a backup's player may challenge either.
    #[serde(skip_serializing_if = "is_default")]
    pub also_known_as: Vec<Pairing>,
}

/// One of this device's keys, and the last letter that an opponent wrote to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pairing {
    pub own: PlayerKey,
    pub author: Option<Author>,
    pub counter: u64,
}

impl PersonInfo {
    /// The one in use comes first.
    pub fn pairings(&self, keys: &Keys) -> Vec<Pairing> {
        let in_use = keys.known_as(self.known_as).map(|own| Pairing {
            own,
            author: self.author,
            counter: self.counter,
        });
        let others = self.also_known_as.iter().filter(|pairing| keys.get(&pairing.own).is_some());
        in_use.into_iter().chain(others.copied()).collect()
    }

    pub fn own_keys(&self, keys: &Keys) -> impl Iterator<Item = PlayerKey> + use<> {
        self.pairings(keys).into_iter().map(|pairing| pairing.own)
    }

    fn add_pairing(&mut self, pairing: Pairing, keys: &Keys) {
        if self.own_keys(keys).all(|own| own != pairing.own) {
            self.also_known_as.push(pairing);
        }
    }

    /// From now on, notes go between them and `own`.
    pub fn use_key(&mut self, own: PlayerKey, keys: &Keys) {
        self.also_known_as = self.pairings(keys);
        let known = self.also_known_as.extract_if(.., |pairing| pairing.own == own).next();
        self.known_as = Some(own);
        self.author = known.and_then(|pairing| pairing.author);
        self.counter = known.map_or(0, |pairing| pairing.counter);
    }

    pub fn on_letter_read(&mut self, read: Pairing) {
        match self.also_known_as.iter_mut().find(|pairing| pairing.own == read.own) {
            Some(pairing) => *pairing = read,
            None => {
                self.author = read.author;
                self.counter = read.counter;
            }
        }
    }
}

/// Someone as the open match knows them.
pub(crate) struct Met {
    pub key: PlayerKey,
    pub known_as: Option<PlayerKey>,
    pub game: Digest,
    pub name: Name,
    pub addresses: Vec<Multiaddr>,
    pub mailboxes: Vec<Mailbox>,
}

/// The one met last comes first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct People(Vec<KnownPerson>);

impl People {
    pub fn load(io: &mut Io) -> Result<Self, Problem> {
        if let Some(people) = io.load_value(KEY)? {
            return Ok(Self(people));
        }
        let older: Vec<(PlayerKey, Vec<Multiaddr>)> = io.load_value(OLDER_KEY)?;
        let known =
            |(key, addresses)| KnownPerson { key, about: PersonInfo { addresses, ..PersonInfo::default() } };
        Ok(Self(older.into_iter().map(known).collect()))
    }

    pub fn all(&self) -> &[KnownPerson] {
        &self.0
    }

    /// All but the blocked.
    pub fn unblocked(&self) -> impl Iterator<Item = &KnownPerson> {
        self.0.iter().filter(|known| !known.about.is_blocked)
    }

    pub fn get(&self, key: &PlayerKey) -> Option<&PersonInfo> {
        self.0.iter().find(|known| known.key == *key).map(|known| &known.about)
    }

    pub fn name(&self, key: &PlayerKey) -> &str {
        self.get(key).map_or("", |about| about.name.as_str())
    }

    pub fn knows(&self, key: &PlayerKey) -> bool {
        self.get(key).is_some_and(|about| !about.is_blocked)
    }

    pub fn blocks(&self, key: &PlayerKey) -> bool {
        self.get(key).is_some_and(|about| about.is_blocked)
    }

    pub fn mutes(&self, key: &PlayerKey) -> bool {
        self.get(key).is_some_and(|about| about.is_muted)
    }

    pub fn meet(&mut self, met: Met, keys: &Keys, io: &mut Io) {
        let mut about = self
            .get(&met.key)
            .cloned()
            .unwrap_or(PersonInfo { known_as: met.known_as, ..PersonInfo::default() });
        if let Some(own) = keys.held(met.known_as) {
            about.add_pairing(Pairing { own, author: None, counter: 0 }, keys);
        }
        about.met_in = Some(met.game);
        about.challenged_to.take_if(|game| *game == met.game);
        if !met.name.as_str().is_empty() {
            about.name = met.name;
        }
        if !met.addresses.is_empty() {
            about.addresses = met.addresses;
        }
        if !met.mailboxes.is_empty() {
            about.mailboxes = met.mailboxes;
        }
        if self.get(&met.key) == Some(&about) {
            return;
        }
        self.0.retain(|known| known.key != met.key);
        self.0.insert(0, KnownPerson { key: met.key, about });
        self.drop_oldest(false, MAX_PEOPLE);
        self.drop_oldest(true, MAX_BLOCKED);
        io.save_value(KEY, &self.0);
    }

    /// With the key that each knows spelt out, so that they mean the same on another device.
    pub fn for_backup(&self, keys: &Keys) -> Self {
        let mut people = self.clone();
        for known in &mut people.0 {
            known.about.known_as = keys.known_as(known.about.known_as);
        }
        people
    }

    /// Adds those of a backup, behind those who are here. `keys` must have the backup's.
    pub fn merged(&self, backup: &Self, keys: &Keys) -> Self {
        let mut people = self.clone();
        for KnownPerson { key, about } in backup.0.iter().take(MAX_PEOPLE + MAX_BLOCKED) {
            match people.0.iter_mut().find(|known| known.key == *key) {
                Some(known) => {
                    about
                        .pairings(keys)
                        .into_iter()
                        .for_each(|pairing| known.about.add_pairing(pairing, keys));
                    if known.about.mailboxes.is_empty() {
                        known.about.mailboxes.clone_from(&about.mailboxes);
                    }
                }
                // The backup's player may have played this device.
                None if keys.get(key).is_some() => {}
                None => people.0.push(KnownPerson { key: *key, about: about.clone() }),
            }
        }
        people.drop_oldest(false, MAX_PEOPLE);
        people.drop_oldest(true, MAX_BLOCKED);
        people
    }

    /// Gives the row of `old` to `new`, unless that is already someone's key.
    pub fn change_key(&mut self, old: PlayerKey, new: PlayerKey, io: &mut Io) {
        if old == new || self.get(&new).is_some() {
            return;
        }
        let before = self.get(&old).cloned().unwrap_or_default();
        let former_keys = [old].into_iter().chain(before.former_keys).take(MAX_FORMER_KEYS).collect();
        let about = PersonInfo {
            name: before.name,
            is_blocked: before.is_blocked,
            known_as: before.known_as,
            former_keys,
            ..PersonInfo::default()
        };
        self.0.retain(|known| known.key != old);
        self.0.insert(0, KnownPerson { key: new, about });
        io.save_value(KEY, &self.0);
    }

    /// The key that the owner of `key` has now. One that is in use again is its own.
    pub fn present_key(&self, key: PlayerKey) -> PlayerKey {
        if self.get(&key).is_some() {
            return key;
        }
        self.0.iter().find(|known| known.about.former_keys.contains(&key)).map_or(key, |known| known.key)
    }

    fn drop_oldest(&mut self, is_blocked: bool, most: usize) {
        let mut count = 0;
        self.0.retain(|known| {
            count += usize::from(known.about.is_blocked == is_blocked);
            known.about.is_blocked != is_blocked || count <= most
        });
    }

    /// Records something that can be learnt again, so it holds even if it cannot be written.
    pub fn note(&mut self, key: &PlayerKey, change: impl FnOnce(&mut PersonInfo), io: &mut Io) {
        let Some(known) = self.0.iter_mut().find(|known| known.key == *key) else { return };
        let before = known.about.clone();
        change(&mut known.about);
        if known.about != before {
            io.save_value(KEY, &self.0);
        }
    }

    /// Makes a change that the player asked for and saves it, or leaves all as it was.
    pub fn change(
        &mut self,
        key: &PlayerKey,
        change: impl FnOnce(&mut PersonInfo),
        io: &mut Io,
    ) -> Result<(), Problem> {
        let mut people = self.0.clone();
        change(&mut people.iter_mut().find(|known| known.key == *key).ok_or(Code::NoSuchPerson)?.about);
        self.replace(people, io)
    }

    pub fn forget(&mut self, key: &PlayerKey, io: &mut Io) -> Result<(), Problem> {
        self.get(key).ok_or(Code::NoSuchPerson)?;
        self.replace(self.0.iter().filter(|known| known.key != *key).cloned().collect(), io)
    }

    fn replace(&mut self, people: Vec<KnownPerson>, io: &mut Io) -> Result<(), Problem> {
        io.storage(|storage| storage.set_preference(KEY, &json(&people)))?;
        self.0 = people;
        Ok(())
    }
}
