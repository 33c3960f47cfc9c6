//! Merging a backup into what the device has.
//!
//! The games that the device lacks are staged out of sight, a slice at a time. One small transaction then shows
//! them, and saves everything else. So play goes on meanwhile, and a failure leaves the old state.

use std::rc::Rc;

use uttt_api::{Code, Event, Problem};
use uttt_protocol::{Digest, Identity};
use uttt_store::{Commit, GameWrite, SavedGame};

use super::{
    DISCARDED_AT_ONCE,
    file::Reader,
    games::into_write,
    player::MAX_KEYS,
    reading::{Found, Reading},
};
use crate::{
    device::{keys, people, preferences},
    driver::{Handled, Io, NotDone, json},
    games::{Recent, Shared, handlers::home, takeover},
    learning::{Learning, Progress},
    library::Library,
};

pub(super) struct Restore {
    /// Whether an earlier restore may have left games staged.
    may_have_leftovers: bool,
    reading: Reading,
    superseding: Vec<SavedGame>,
    has_staged: bool,
}

impl Restore {
    pub fn begin(file: Rc<Reader>, io: &mut Io) -> Result<Self, Problem> {
        Ok(Self {
            may_have_leftovers: true,
            reading: Reading::new(file, io)?,
            superseding: Vec::new(),
            has_staged: false,
        })
    }

    pub fn advance(
        &mut self,
        library: &mut Library,
        learning: &mut Learning,
        shared: &mut Shared,
    ) -> Handled {
        if self.may_have_leftovers {
            self.may_have_leftovers =
                shared.io.storage(|storage| storage.discard_staged(DISCARDED_AT_ONCE))?;
            return Err(NotDone::Waiting);
        }
        if let Some(found) = self.reading.next_slice(&mut shared.io)? {
            self.stage(found, &mut shared.io)?;
            return Err(NotDone::Waiting);
        }
        self.commit(library, learning, shared)?;
        home(shared);
        shared.io.emit(Event::BackupRestored { summary: self.reading.summary.clone() });
        Ok(())
    }

    fn stage(&mut self, mut found: Found, io: &mut Io) -> Result<(), Problem> {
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
        learning.learner.set_saved(progress, io);
        recent.set_saved(shown);
        let replaced: Vec<Digest> =
            commit.writes.iter().filter_map(|write| write.row.id.parse().ok()).collect();
        games.on_restored(&replaced, device, io);
        library.on_restored();
        takeover::resume(games, device, io)
    }
}
