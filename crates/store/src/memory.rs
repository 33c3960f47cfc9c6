//! Storage that lasts as long as the value does, unless a driver commits its [`Journal`] somewhere.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::{
    Commit, GameRow, GameWrite, Journal, Listed, Query, Rescue, SavedGame, Seeds, Status, Storage,
    StoreError, Tally,
    journal::Row,
    staging::{self, FLOOR, NO_FLOOR},
};

#[derive(Clone, Debug, Default)]
pub struct MemoryStore {
    by_order: BTreeMap<i64, SavedGame>,
    orders: BTreeMap<String, i64>,
    preferences: BTreeMap<String, Vec<u8>>,
    seeds: Seeds,
    journal: Option<Journal>,
}

impl MemoryStore {
    /// A store that holds `rows`, which came from earlier journals, and the journal of what it changes.
    pub fn load(rows: impl IntoIterator<Item = (String, Vec<u8>)>) -> (Self, Journal) {
        let mut store = Self::default();
        let journal = Journal::default();
        for (name, bytes) in rows {
            match Row::read(&name, bytes) {
                Row::Game(game) => store.insert(game),
                Row::Preference(key, value) => drop(store.preferences.insert(key, value)),
                Row::Seed(seed) => store.seeds.own = Some(seed),
                Row::RestoredSeeds(seeds) => store.seeds.restored = seeds,
                Row::Damaged => journal.count_damaged_row(),
                Row::Other => {}
            }
        }
        store.journal = Some(journal.clone());
        (store, journal)
    }

    fn check_writable(&self) -> Result<(), StoreError> {
        self.journal.as_ref().map_or(Ok(()), Journal::check_writable)
    }

    fn floor(&self) -> i64 {
        staging::read_floor(self.preferences.get(FLOOR).map(Vec::as_slice))
    }

    fn get(&self, id: &str) -> Option<&SavedGame> {
        self.by_order.get(self.orders.get(id).filter(|order| **order >= self.floor())?)
    }

    fn remove(&mut self, id: &str) -> Option<SavedGame> {
        if let Some(journal) = &self.journal {
            journal.delete_game(id);
        }
        self.by_order.remove(&self.orders.remove(id)?)
    }

    fn insert(&mut self, game: SavedGame) {
        if let Some(journal) = &self.journal {
            journal.put_game(&game);
        }
        self.orders.insert(game.row.id.clone(), game.order);
        self.by_order.insert(game.order, game);
    }

    fn put(&mut self, write: &GameWrite) {
        let next = self.by_order.last_key_value().map_or(1, |(order, _)| order.max(&0) + 1);
        let floor = self.floor();
        let (mut entries, order) = match self.remove(&write.row.id).filter(|old| old.order >= floor) {
            Some(old) => (old.entries, if write.played { next } else { old.order }),
            None => (Vec::new(), next),
        };
        if write.replaces_entries {
            entries.clear();
        }
        entries.extend(write.entries.iter().map(|(_, body)| body.clone()));
        self.insert(SavedGame { row: write.row.clone(), entries, order });
    }

    /// The latest first.
    fn rows_in_sight(&self) -> impl Iterator<Item = &GameRow> {
        self.by_order
            .range(self.floor()..)
            .rev()
            .map(|(_, game)| &game.row)
            .filter(|row| row.status != Status::Deleted)
    }
}

impl Storage for MemoryStore {
    fn write(&mut self, writes: &[GameWrite]) -> Result<(), StoreError> {
        self.check_writable()?;
        // All are checked before any is made.
        let mut lengths = BTreeMap::new();
        for write in writes {
            let stored = self.get(&write.row.id).map_or(0, |game| game.entries.len() as u32);
            let length = lengths.entry(&write.row.id).or_insert(stored);
            *length = write.check(*length)?;
        }
        writes.iter().for_each(|write| self.put(write));
        Ok(())
    }

    fn game(&mut self, id: &str) -> Result<Option<SavedGame>, StoreError> {
        Ok(self.get(id).cloned())
    }

    fn row(&mut self, id: &str) -> Result<Option<GameRow>, StoreError> {
        Ok(self.get(id).map(|game| game.row.clone()))
    }

    fn delete(&mut self, id: &str) -> Result<(), StoreError> {
        self.remove(id);
        Ok(())
    }

    fn restore(&mut self, game: &SavedGame) -> Result<(), StoreError> {
        self.check_writable()?;
        game.to_write().check(0)?;
        self.remove(&game.row.id);
        if self.by_order.contains_key(&game.order) {
            for later in self.by_order.split_off(&game.order).into_values() {
                self.insert(SavedGame { order: later.order + 1, ..later });
            }
        }
        self.insert(game.clone());
        Ok(())
    }

    fn stage(&mut self, games: &[GameWrite]) -> Result<(), StoreError> {
        self.check_writable()?;
        games.iter().try_for_each(|game| game.check(0).map(drop))?;
        if self.floor() == NO_FLOOR {
            let floor = staging::floor_below(self.by_order.keys().next().copied());
            self.set_preference(FLOOR, &floor.to_le_bytes())?;
        }
        let floor = self.floor();
        let last_staged = self.by_order.range(..floor).next_back().map(|(order, _)| *order);
        for (game, order) in games.iter().zip(staging::next_order(last_staged, floor)..) {
            if !self.orders.contains_key(&game.row.id) {
                let entries = game.entries.iter().map(|(_, body)| body.clone()).collect();
                self.insert(SavedGame { row: game.row.clone(), entries, order });
            }
        }
        Ok(())
    }

    fn commit_staged(&mut self, commit: &Commit) -> Result<(), StoreError> {
        self.write(&commit.writes)?;
        commit.preferences.iter().try_for_each(|(key, value)| self.set_preference(key, value))?;
        self.set_preference(FLOOR, &NO_FLOOR.to_le_bytes())
    }

    fn discard_staged(&mut self, limit: u32) -> Result<bool, StoreError> {
        let staged = self.by_order.range(..self.floor()).take(limit as usize);
        let ids: Vec<String> = staged.map(|(_, game)| game.row.id.clone()).collect();
        for id in &ids {
            self.remove(id);
        }
        Ok(!ids.is_empty())
    }

    fn list(&mut self, query: &Query) -> Result<Vec<Listed>, StoreError> {
        let floor = self.floor();
        let earlier = self.by_order.range(floor..query.before.unwrap_or(i64::MAX).max(floor)).rev();
        let found = earlier.map(|(_, game)| game).filter(|game| matches(query, &game.row));
        let listed = |game: &SavedGame| Listed { order: game.order, id: game.row.id.clone() };
        if query.by_date {
            let mut by_date: BinaryHeap<_> = found.map(|game| (game.row.updated, game.order)).collect();
            let latest = std::iter::from_fn(|| by_date.pop()).take(query.limit as usize);
            return Ok(latest.map(|(_, order)| listed(&self.by_order[&order])).collect());
        }
        Ok(found.take(query.limit as usize).map(listed).collect())
    }

    fn labels(&mut self) -> Result<BTreeSet<String>, StoreError> {
        Ok(self.rows_in_sight().flat_map(|row| &row.labels).cloned().collect())
    }

    fn tallies(&mut self, limit: u32) -> Result<Vec<Tally>, StoreError> {
        let mut tallies = Vec::new();
        let mut places = BTreeMap::new();
        for row in self.rows_in_sight() {
            let Some((opponent, points)) = &row.result else { continue };
            let place = *places.entry(opponent).or_insert(tallies.len());
            if place == tallies.len() {
                let opponent = opponent.clone();
                let latest_game = row.id.clone();
                tallies.push(Tally { opponent, latest_game, wins: 0, draws: 0, losses: 0 });
            }
            let tally = &mut tallies[place];
            tally.wins += u32::from(*points == 2);
            tally.draws += u32::from(*points == 1);
            tally.losses += u32::from(*points == 0);
        }
        tallies.truncate(limit as usize);
        Ok(tallies)
    }

    fn preference(&mut self, key: &str) -> Result<Option<Vec<u8>>, StoreError> {
        Ok(self.preferences.get(key).cloned())
    }

    fn set_preference(&mut self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        self.check_writable()?;
        if let Some(journal) = &self.journal {
            journal.put_preference(key, value);
        }
        self.preferences.insert(key.to_owned(), value.to_vec());
        Ok(())
    }

    fn device_seed(&mut self, fresh: [u8; 32]) -> Result<[u8; 32], StoreError> {
        if let Some(seed) = self.seeds.own {
            return Ok(seed);
        }
        self.check_writable()?;
        if let Some(journal) = &self.journal {
            journal.put_seed(fresh);
        }
        Ok(*self.seeds.own.insert(fresh))
    }

    fn seeds(&mut self) -> Result<Seeds, StoreError> {
        Ok(self.seeds.clone())
    }

    fn set_restored_seeds(&mut self, seeds: &[[u8; 32]]) -> Result<(), StoreError> {
        self.check_writable()?;
        if let Some(journal) = &self.journal {
            journal.put_restored_seeds(seeds);
        }
        self.seeds.restored = seeds.to_vec();
        Ok(())
    }

    fn checkpoint(&mut self) -> Result<(), StoreError> {
        Ok(())
    }

    fn shrink(&mut self) -> Result<(), StoreError> {
        Ok(())
    }

    fn take_rescue(&mut self) -> Option<Rescue> {
        None
    }
}

fn matches(query: &Query, row: &GameRow) -> bool {
    query.statuses.contains(&row.status)
        && (row.network || !query.network_only)
        && (row.unseen || !query.unseen_only)
        && (row.labels.is_empty() || !query.unlabelled_only)
        && query.labels.iter().all(|label| row.labels.contains(label))
        && (query.any_labels.is_empty() || query.any_labels.iter().any(|label| row.labels.contains(label)))
}
