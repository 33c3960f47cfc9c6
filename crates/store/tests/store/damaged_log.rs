//! Damage to the files that a kill leaves, when games are only in the write-ahead log.

use std::{fs, path::Path};

use fastrand::Rng;
use tempfile::TempDir;
use uttt_store::{DATABASE_FILE, Rescue, SavedGame, Status, Storage, Store, StoreError};

use crate::samples::{INDEX_FILE, LOG_FILE, PAGE, all_games, copy_of, entries, write};

const LOG_HEADER: usize = 32;
const FRAME: usize = 24 + PAGE;

struct Killed {
    folder: TempDir,
    log: Vec<u8>,
    /// Where the last transaction starts in the log.
    last_move: usize,
    games: Vec<SavedGame>,
}

/// "old" is in the main file. "a" and "b" are only in the log, with three moves each.
fn killed() -> Killed {
    let playing = tempfile::tempdir().unwrap();
    let mut store = Store::open(playing.path()).unwrap();
    store.write(&[write("old", Status::Finished, 1..3)]).unwrap();
    store.checkpoint().unwrap();
    let mut last_move = 0;
    for (id, seq) in [("a", 1), ("a", 2), ("a", 3), ("b", 1), ("b", 2), ("b", 3)] {
        last_move = fs::read(playing.path().join(LOG_FILE)).unwrap().len();
        store.write(&[write(id, Status::Unfinished, seq..seq + 1)]).unwrap();
    }
    let folder = copy_of(playing.path());
    Killed {
        log: fs::read(folder.path().join(LOG_FILE)).unwrap(),
        folder,
        last_move,
        games: all_games(&mut store),
    }
}

impl Killed {
    fn with_log(&self, log: &[u8], keep_index: bool) -> TempDir {
        let folder = copy_of(self.folder.path());
        fs::write(folder.path().join(LOG_FILE), log).unwrap();
        if !keep_index {
            fs::remove_file(folder.path().join(INDEX_FILE)).unwrap();
        }
        folder
    }
}

/// Also checks that a reader refuses the folder, and that both files are kept as they were.
fn rescued(folder: &Path) -> (Store, Rescue) {
    let files = [DATABASE_FILE, LOG_FILE].map(|name| fs::read(folder.join(name)).unwrap_or_default());
    assert_eq!(Store::open_to_read(folder).err(), Some(StoreError::Damaged));
    let mut store = Store::open(folder).unwrap();
    let rescue = store.take_rescue().expect("the player is not told");
    assert!(["db", "db-wal"].map(|suffix| fs::read(rescue.kept.with_extension(suffix)).unwrap()) == files);
    (store, rescue)
}

#[test]
fn an_emptied_or_missing_main_file_gives_back_what_is_in_its_log() {
    let killed = killed();
    let damages: [fn(&Path); 2] =
        [|path| fs::write(path, "").unwrap(), |path| fs::remove_file(path).unwrap()];
    for damage in damages {
        let folder = copy_of(killed.folder.path());
        damage(&folder.path().join(DATABASE_FILE));
        let (mut store, rescue) = rescued(folder.path());
        // The pages in the log are those that hold the old game too.
        assert_eq!((rescue.saved, rescue.lost), (3, 0));
        assert_eq!(all_games(&mut store), killed.games);
    }
}

#[test]
fn damage_to_any_frame_is_told_and_costs_at_most_the_last_move() {
    let killed = killed();
    let mut rng = Rng::with_seed(0);
    for start in (LOG_HEADER..killed.log.len()).step_by(FRAME) {
        let mut log = killed.log.clone();
        let length = rng.choice([24, FRAME]).unwrap();
        log[start + rng.usize(..length)] ^= 1 << rng.u8(..8);
        let in_last_move = start >= killed.last_move;
        // The log alone shows damage, except in its last transaction.
        let folder = killed.with_log(&log, in_last_move || start + FRAME == killed.last_move);
        let (mut store, rescue) = rescued(folder.path());
        assert_eq!((rescue.saved, rescue.lost, rescue.maybe_more), (3, 0, true), "at {start}");
        let mut expected = killed.games.clone();
        if in_last_move && entries(&mut store, "b") == Some(2) {
            expected[2].entries.pop();
        }
        let contents = |game: SavedGame| (game.row, game.entries);
        assert!(
            all_games(&mut store).into_iter().map(contents).eq(expected.into_iter().map(contents)),
            "at {start}"
        );
    }
}

#[test]
fn a_log_without_its_header_gives_back_every_move() {
    let killed = killed();
    for length in [1, LOG_HEADER, PAGE] {
        let mut log = killed.log.clone();
        log[..length].fill(0);
        assert_eq!(all_games(&mut rescued(killed.with_log(&log, false).path()).0), killed.games);
    }
}

#[test]
fn a_log_that_is_cut_short_is_told() {
    let killed = killed();
    for (length, moves) in [(0, None), (killed.last_move, Some(2)), (killed.last_move + 100, Some(2))] {
        let folder = killed.with_log(&killed.log[..length], true);
        let (mut store, rescue) = rescued(folder.path());
        assert!(rescue.maybe_more);
        assert_eq!((entries(&mut store, "old"), entries(&mut store, "b")), (Some(2), moves));
    }
}

#[test]
fn a_write_that_a_kill_or_a_power_cut_tore_is_no_damage() {
    let killed = killed();
    let mut out_of_order = killed.log.clone();
    out_of_order[killed.last_move..][..FRAME].fill(0);
    let cut = (killed.last_move..killed.log.len()).step_by(3000).map(|length| killed.log[..length].to_vec());
    for log in cut.chain([out_of_order]) {
        let folder = killed.with_log(&log, false);
        let mut store = Store::open(folder.path()).unwrap();
        assert_eq!((entries(&mut store, "b"), store.take_rescue()), (Some(2), None));
    }
}

#[test]
fn frames_left_from_before_the_log_started_again_are_no_damage() {
    let playing = tempfile::tempdir().unwrap();
    let mut store = Store::open(playing.path()).unwrap();
    for seq in 1..5 {
        store.write(&[write("a", Status::Unfinished, seq..seq + 1)]).unwrap();
    }
    // As SQLite does by itself when the log grows long.
    crate::samples::sql(playing.path()).execute_batch("PRAGMA wal_checkpoint(RESTART)").unwrap();
    for seq in 5..7 {
        let folder = copy_of(playing.path());
        let mut after_kill = Store::open(folder.path()).unwrap();
        assert_eq!((entries(&mut after_kill, "a"), after_kill.take_rescue()), (Some(seq as usize - 1), None));
        store.write(&[write("a", Status::Unfinished, seq..seq + 1)]).unwrap();
    }
}
