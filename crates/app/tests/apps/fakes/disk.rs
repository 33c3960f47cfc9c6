//! Storage that can be full, can die in the middle of the core's work, and keeps every log it was given.

use std::{
    cell::{Ref, RefCell, RefMut},
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use serde_json::{Map, Value};
use uttt_api::{Delivery, Event, Hearing, Preferences, Progress};
use uttt_protocol::{Entry, Log, Pending, PlayerKey, Secret, packed};
use uttt_store::{
    Commit, GameRow, GameWrite, Listed, MemoryStore, Query, Rescue, SavedGame, Seeds, Status, Storage,
    StoreError, Tally,
};

/// A way for an app to be broken on purpose, to show that the checks can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    StaysOffTheNetwork,
    ForgetsLeaving,
    /// Drops a deleted match whether or not its ending has been delivered.
    DeletesAtOnce,
    /// Says "saved" when the disk is full.
    LosesWrites,
    /// Starts the turn's time afresh at each launch.
    ForgetsTheTime,
    /// Does not save that a game allows no help.
    ForgetsOptions,
    /// Says that the host is waited for, whoever is to move.
    BlamesTheHost,
    /// Calls an act posted as soon as it is saved.
    PostsInAdvance,
    /// Calls an act received once it is posted.
    TakesPostedForReceived,
    /// Says that it is linked while it looks for the others.
    ImaginesLinks,
    /// Never says that it is the player's move.
    HasEmptyInbox,
}

impl Flaw {
    /// Makes a status in `event` false, if this is such a flaw.
    pub fn falsify(self, event: &mut Event) {
        if let Event::Inbox { games, .. } = event
            && self == Self::HasEmptyInbox
        {
            games.clear();
        }
        let Event::Updated { table, .. } = event else { return };
        let status = &mut table.status;
        match (self, &mut status.progress) {
            (Self::BlamesTheHost, Progress::TheirMove { seat }) => *seat = 0,
            (Self::PostsInAdvance, _) if status.delivery == Some(Delivery::Saved) => {
                status.delivery = Some(Delivery::Posted)
            }
            (Self::TakesPostedForReceived, _) if status.delivery == Some(Delivery::Posted) => {
                status.delivery = Some(Delivery::Received)
            }
            (Self::ImaginesLinks, _) if status.hearing == Some(Hearing::Unlinked) => {
                status.hearing = Some(Hearing::Linked)
            }
            _ => {}
        }
    }
}

/// What a write added, for the referee.
pub struct Change {
    pub id: String,
    pub entries: Vec<Entry>,
    pub new_pending: Option<Pending>,
    pub has_lost_entries: bool,
}

#[derive(Default)]
pub struct State {
    pub store: MemoryStore,
    /// Those of deleted games too.
    pub logs: BTreeMap<String, Log>,
    pub rows: BTreeMap<String, GameRow>,
    pub changes: Vec<Change>,
    pub staged: Vec<GameWrite>,
    pub flaw: Option<Flaw>,
    pub is_full: bool,
    /// It is full for any write that would leave more.
    pub most_games: Option<usize>,
    pub failed_writes: u64,
    /// The app dies once this many more writes are done, and nothing of its last input comes out.
    pub dies_after: Option<u32>,
    pub is_dead: bool,
}

#[derive(Clone, Default)]
pub struct Disk(Rc<RefCell<State>>);

impl Disk {
    pub fn state(&self) -> Ref<'_, State> {
        self.0.borrow()
    }

    pub fn state_mut(&self) -> RefMut<'_, State> {
        self.0.borrow_mut()
    }

    pub fn saved_preferences(&self) -> Preferences {
        let saved = self.state_mut().store.preference("preferences").unwrap();
        saved.map(|bytes| serde_json::from_slice(&bytes).unwrap()).unwrap_or_default()
    }
}

pub fn pending_in(row: &GameRow) -> Option<Pending> {
    row.pending.as_ref().map(|bytes| serde_json::from_slice(bytes).unwrap())
}

pub fn secret_in(row: &GameRow) -> Option<Secret> {
    let metadata: Value = serde_json::from_slice(&row.metadata).ok()?;
    serde_json::from_value(metadata["secret"].clone()).ok()
}

/// Whether the phone has heard of entries that it lacks.
pub fn is_behind_in(row: &GameRow) -> bool {
    let metadata: Value = serde_json::from_slice(&row.metadata).unwrap();
    metadata["copies"]["behind"].is_u64()
}

/// The key that the phone plays the match with.
pub fn key_in(row: &GameRow) -> Option<PlayerKey> {
    let metadata: Value = serde_json::from_slice(&row.metadata).ok()?;
    serde_json::from_value(metadata["me"].clone()).ok()
}

/// The mark that the host has chosen, which its seat is shown with.
pub fn host_mark_in(row: &GameRow) -> u64 {
    let metadata: Value = serde_json::from_slice(&row.metadata).unwrap();
    metadata["host_mark"].as_u64().unwrap_or(0)
}

fn add_piece(log: Log, piece: &[u8]) -> Log {
    let is_page_of_messages = piece[0] == 2;
    if is_page_of_messages {
        return log;
    }
    if packed::is_packed(piece) {
        let unpacked = packed::unpack(log.header().clone(), piece).expect("a packed log replays");
        // The referee keeps the signatures that an abridged log leaves out.
        if unpacked.unsigned_until() > 0
            && unpacked.hash_at(log.seq()) == Some(log.head().hash)
            && log.seq() > 0
        {
            let new = unpacked.entries()[log.seq() as usize..].to_vec();
            return log.restore_more(new).expect("its last entries replay");
        }
        return unpacked;
    }
    log.restore_more([serde_json::from_slice(piece).unwrap()]).expect("an entry replays")
}

fn remove_metadata(row: &mut GameRow, field: &str) -> Option<Value> {
    let mut metadata: Map<String, Value> = serde_json::from_slice(&row.metadata).unwrap();
    let removed = metadata.remove(field);
    row.metadata = serde_json::to_vec(&metadata).unwrap();
    removed
}

impl State {
    fn begin_write(&mut self) -> Result<(), StoreError> {
        self.is_dead |= self.dies_after == Some(0);
        self.dies_after = self.dies_after.map(|writes| writes.saturating_sub(1));
        if self.is_dead || self.is_full {
            self.failed_writes += 1;
            return Err(StoreError::DiskFull);
        }
        Ok(())
    }

    fn record<'a>(&mut self, row: &GameRow, pieces: impl Iterator<Item = &'a Vec<u8>>) {
        let before = self.rows.insert(row.id.clone(), row.clone());
        let log = match self.logs.remove(&row.id) {
            Some(log) if before.is_some() => log,
            _ => Log::new(serde_json::from_slice(&row.header).unwrap()).unwrap(),
        };
        let head = log.head();
        let log = pieces.fold(log, |log, piece| add_piece(log, piece));
        let is_pending_new = before.is_none_or(|before| before.pending != row.pending);
        self.changes.push(Change {
            id: row.id.clone(),
            entries: log.entries().get(head.seq as usize..).unwrap_or_default().to_vec(),
            new_pending: if is_pending_new { pending_in(row) } else { None },
            has_lost_entries: log.hash_at(head.seq) != Some(head.hash) && head.seq >= log.unsigned_until(),
        });
        self.logs.insert(row.id.clone(), log);
    }
}

impl Storage for Disk {
    fn write(&mut self, writes: &[GameWrite]) -> Result<(), StoreError> {
        let mut state = self.state_mut();
        if state.is_full && state.flaw == Some(Flaw::LosesWrites) {
            return Ok(());
        }
        state.begin_write()?;
        if state.most_games.is_some_and(|most| state.rows.len() + writes.len() > most) {
            return Err(StoreError::DiskFull);
        }
        let mut writes = writes.to_vec();
        for write in &mut writes {
            match state.flaw {
                Some(Flaw::ForgetsTheTime) => drop(remove_metadata(&mut write.row, "stopwatch")),
                Some(Flaw::ForgetsOptions) => drop(remove_metadata(&mut write.row, "no_help")),
                Some(Flaw::ForgetsLeaving) => {
                    let had_left = remove_metadata(&mut write.row, "abandoned").is_some();
                    if had_left && write.row.network {
                        write.row.status = Status::Unfinished;
                    }
                }
                _ => {}
            }
        }
        let outcome = state.store.write(&writes);
        assert!(outcome.is_ok() || state.flaw.is_some(), "storage refuses the core's write: {outcome:?}");
        outcome?;
        for write in &writes {
            state.record(&write.row, write.entries.iter().map(|(_, piece)| piece));
            if state.flaw == Some(Flaw::DeletesAtOnce) && write.row.status == Status::Deleted {
                state.rows.remove(&write.row.id);
                state.store.delete(&write.row.id)?;
            }
        }
        // Death can come just after the last write too.
        state.is_dead |= state.dies_after == Some(0);
        Ok(())
    }

    fn delete(&mut self, id: &str) -> Result<(), StoreError> {
        let mut state = self.state_mut();
        state.begin_write()?;
        state.rows.remove(id);
        state.store.delete(id)
    }

    fn restore(&mut self, game: &SavedGame) -> Result<(), StoreError> {
        let mut state = self.state_mut();
        state.begin_write()?;
        state.record(&game.row, game.entries.iter());
        // What comes back was signed before.
        state.changes.last_mut().unwrap().new_pending = None;
        state.store.restore(game)
    }

    fn stage(&mut self, games: &[GameWrite]) -> Result<(), StoreError> {
        let mut state = self.state_mut();
        state.begin_write()?;
        state.staged.extend_from_slice(games);
        state.store.stage(games)
    }

    fn commit_staged(&mut self, commit: &Commit) -> Result<(), StoreError> {
        let mut state = self.state_mut();
        state.begin_write()?;
        let mut staged = std::mem::take(&mut state.staged);
        staged.retain(|write| !state.rows.contains_key(&write.row.id));
        for write in staged.iter().chain(&commit.writes) {
            state.record(&write.row, write.entries.iter().map(|(_, piece)| piece));
            // What comes back was signed before.
            state.changes.last_mut().unwrap().new_pending = None;
        }
        state.store.commit_staged(commit)
    }

    fn discard_staged(&mut self, limit: u32) -> Result<bool, StoreError> {
        let mut state = self.state_mut();
        if !state.staged.is_empty() {
            state.begin_write()?;
            state.staged.clear();
        }
        state.store.discard_staged(limit)
    }

    fn seeds(&mut self) -> Result<Seeds, StoreError> {
        self.state_mut().store.seeds()
    }

    fn set_restored_seeds(&mut self, seeds: &[[u8; 32]]) -> Result<(), StoreError> {
        let mut state = self.state_mut();
        state.begin_write()?;
        state.store.set_restored_seeds(seeds)
    }

    fn set_preference(&mut self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        let mut state = self.state_mut();
        state.begin_write()?;
        state.store.set_preference(key, value)
    }

    fn game(&mut self, id: &str) -> Result<Option<SavedGame>, StoreError> {
        self.state_mut().store.game(id)
    }

    fn row(&mut self, id: &str) -> Result<Option<GameRow>, StoreError> {
        self.state_mut().store.row(id)
    }

    fn list(&mut self, query: &Query) -> Result<Vec<Listed>, StoreError> {
        self.state_mut().store.list(query)
    }

    fn labels(&mut self) -> Result<BTreeSet<String>, StoreError> {
        self.state_mut().store.labels()
    }

    fn tallies(&mut self, limit: u32) -> Result<Vec<Tally>, StoreError> {
        self.state_mut().store.tallies(limit)
    }

    fn preference(&mut self, key: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.state_mut().store.preference(key)
    }

    fn device_seed(&mut self, fresh: [u8; 32]) -> Result<[u8; 32], StoreError> {
        self.state_mut().store.device_seed(fresh)
    }

    fn checkpoint(&mut self) -> Result<(), StoreError> {
        self.state_mut().store.checkpoint()
    }

    fn shrink(&mut self) -> Result<(), StoreError> {
        self.state_mut().store.shrink()
    }

    fn take_rescue(&mut self) -> Option<Rescue> {
        self.state_mut().store.take_rescue()
    }
}
