//! Merging a backup into what the device has.
//!
//! The games that the device lacks are staged out of sight, a slice at a time. One small transaction then shows
//! them, and saves everything else. So play goes on meanwhile, and a failure leaves the old state.

use std::rc::Rc;

use uttt_api::{Code, Event, GameId, Problem};
use uttt_protocol::{Digest, Identity};
use uttt_store::{Commit, GameWrite, SavedGame};

use super::{
    DISCARDED_AT_ONCE,
    file::Reader,
    games::{GAMES_PER_FRAME, into_write},
    player::MAX_KEYS,
    reading::{Found, Reading},
};
use crate::{
    device::{keys, people, preferences},
    driver::{Handled, Io, NotDone, json},
    games::{Recent, Shared, handlers::home},
    learning::{Learning, Progress},
    library::Library,
    saved::queries,
};

enum Step {
    /// Of what an earlier restore left staged.
    Discarding,
    Staging,
    /// The restore is saved, and only the order of the list is left.
    Ordering,
}

pub(super) struct Restore {
    step: Step,
    reading: Reading,
    superseding: Vec<SavedGame>,
    has_staged: bool,
    /// When the device's latest game was last played, if it has any.
    last_played: Option<i64>,
    /// The backup's games that were played after that, and so belong above it. The earliest come first.
    later: Vec<GameId>,
}

impl Restore {
    pub fn begin(file: Rc<Reader>, io: &mut Io) -> Result<Self, Problem> {
        let latest = io.storage(|storage| match queries::latest(storage)? {
            Some(id) => storage.row(&id),
            None => Ok(None),
        })?;
        Ok(Self {
            step: Step::Discarding,
            reading: Reading::new(file, io)?,
            superseding: Vec::new(),
            has_staged: false,
            last_played: latest.map(|row| row.updated),
            later: Vec::new(),
        })
    }

    pub fn advance(
        &mut self,
        library: &mut Library,
        learning: &mut Learning,
        shared: &mut Shared,
    ) -> Handled {
        match self.step {
            Step::Discarding => {
                if !shared.io.storage(|storage| storage.discard_staged(DISCARDED_AT_ONCE))? {
                    self.step = Step::Staging;
                }
            }
            Step::Staging => match self.reading.next_slice(&mut shared.io)? {
                Some(found) => self.stage(found, &mut shared.io)?,
                None => {
                    self.commit(library, learning, shared)?;
                    self.step = Step::Ordering;
                }
            },
            Step::Ordering if self.later.is_empty() => {
                library.on_restored();
                shared.io.best_effort(|storage| storage.checkpoint());
                home(shared);
                shared.io.emit(Event::BackupRestored { summary: self.reading.summary.clone() });
                return Ok(());
            }
            Step::Ordering => self.raise_later_games(&mut shared.io),
        }
        Err(NotDone::Waiting)
    }

    fn stage(&mut self, mut found: Found, io: &mut Io) -> Result<(), Problem> {
        for SavedGame { row, .. } in found.missing.iter().chain(&found.superseding) {
            if self.last_played.is_some_and(|date| row.updated > date) {
                self.later.push(row.id.clone());
            }
        }
        self.superseding.append(&mut found.superseding);
        let writes: Vec<GameWrite> = found.missing.into_iter().map(into_write).collect();
        if !writes.is_empty() {
            io.storage(|storage| storage.stage(&writes))?;
            self.has_staged = true;
        }
        let total = self.reading.file.frame_count() as u32;
        io.emit(Event::BackupProgress { done: self.reading.frames_read as u32, total });
        Ok(())
    }

    fn commit(
        &mut self,
        library: &mut Library,
        learning: &mut Learning,
        shared: &mut Shared,
    ) -> Result<(), Problem> {
        let Shared { games, recent, device, io } = shared;
        // An opponent may have moved since these were compared.
        let mut found = Found::default();
        for game in std::mem::take(&mut self.superseding) {
            self.reading.compare(game, &mut found, io)?;
        }
        let writes: Vec<GameWrite> =
            found.superseding.into_iter().chain(found.missing).map(into_write).collect();

        let player = self.reading.player.as_ref().ok_or(Code::BackupDamaged)?;
        let mut keys = keys::Keys::read(io)?;
        let seeds_before = keys.restored_seeds();
        keys.adopt(&player.identities());
        if keys.all().count() > MAX_KEYS {
            return Err(Code::BackupTooManyKeys.into());
        }
        let preferences = device.prefs.merged(&player.preferences);
        let people = device.people.merged(&player.people, &keys);
        let progress = learning.learner.progress().merged(&player.learning);
        let shown = recent.merged(&player.shown);
        let identities = player.identities();
        let taken = identities.iter().map(Identity::key);
        let takeovers = if self.has_staged || !writes.is_empty() || keys.restored_seeds() != seeds_before {
            device.takeovers.after_taking(taken, io)
        } else {
            device.takeovers.after_renewing(taken, io)
        };
        let commit = Commit {
            writes,
            preferences: vec![
                (keys::MAIN, json(&keys.main().map(|main| main.key()))),
                (preferences::KEY, json(&preferences)),
                (people::KEY, json(&people)),
                (Progress::KEY, json(&progress)),
                (Recent::KEY, json(&shown)),
                takeovers.to_preference(),
            ],
        };

        // Keys are not in the database. They go first, since a key that nothing names is never used.
        if keys.restored_seeds() != seeds_before {
            io.storage(|storage| storage.set_restored_seeds(&keys.restored_seeds()))?;
        }
        io.storage(|storage| storage.commit_staged(&commit))?;

        device.keys = keys;
        device.takeovers = takeovers;
        device.prefs.set_saved(preferences);
        device.people = people;
        device.mailboxes.begin_new_run(io);
        learning.learner.set_saved(progress);
        recent.set_saved(shown);
        let replaced: Vec<Digest> =
            commit.writes.iter().filter_map(|write| write.row.id.parse().ok()).collect();
        games.on_restored(&replaced, device, io);
        library.on_restored();
        games.resume_after_takeover(device, io)
    }

    fn raise_later_games(&mut self, io: &mut Io) {
        let ids: Vec<GameId> = self.later.drain(..GAMES_PER_FRAME.min(self.later.len())).collect();
        io.best_effort(|storage| {
            let mut writes = Vec::new();
            for id in &ids {
                let raise =
                    |row| GameWrite { row, entries: Vec::new(), played: true, replaces_entries: false };
                writes.extend(storage.row(id)?.map(raise));
            }
            storage.write(&writes)
        });
    }
}
