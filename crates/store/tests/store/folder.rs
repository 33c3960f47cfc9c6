//! What only the store in a folder does.

use std::fs;

use uttt_store::{DATABASE_FILE, Status, Storage, Store, StoreError, device_seed};

use crate::samples::{History, LOG_FILE, PAGE, copy_of, database, entries, folder_with, sql, write};

#[test]
fn one_process_plays_from_a_folder_but_others_may_read() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Store::open(folder.path()).unwrap();
    first.write(&[write("a", Status::Unfinished, 1..3)]).unwrap();
    assert_eq!(Store::open(folder.path()).err(), Some(StoreError::InUse));
    assert_eq!(entries(&mut Store::open_to_read(folder.path()).unwrap().unwrap(), "a"), Some(2));
    drop(first);
    assert!(Store::open(folder.path()).is_ok());
}

#[test]
fn a_newer_database_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    drop(Store::open(folder.path()).unwrap());
    let newer = rusqlite::Connection::open(folder.path().join(DATABASE_FILE)).unwrap();
    newer.pragma_update(None, "user_version", 99).unwrap();
    drop(newer);
    let before = database(folder.path());
    assert_eq!(Store::open(folder.path()).err(), Some(StoreError::Newer(99)));
    assert_eq!(database(folder.path()), before);
}

#[test]
fn each_damaged_database_is_kept_aside_whole() {
    let folder = tempfile::tempdir().unwrap();
    for damage in ["not a database", "nor is this"] {
        fs::write(folder.path().join(DATABASE_FILE), damage).unwrap();
        let mut store = Store::open(folder.path()).unwrap();
        assert_eq!(fs::read_to_string(store.take_rescue().unwrap().kept).unwrap(), damage);
        store.write(&[write("a", Status::Unfinished, 1..2)]).unwrap();
    }
    assert_eq!(fs::read_to_string(folder.path().join("damaged-1.db")).unwrap(), "not a database");
}

#[test]
fn damage_to_one_game_spares_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let writes = ["a", "b", "c"].map(|id| write(id, Status::Unfinished, 1..101));
    Store::open(folder.path()).unwrap().write(&writes).unwrap();
    let mut bytes = database(folder.path());
    let holds_b_alone = |page: &[u8]| {
        let holds = |mark: &[u8]| page.windows(4).any(|window| window == mark);
        holds(b"b 00") && !holds(b"a 00") && !holds(b"c 00")
    };
    bytes.chunks_mut(4096).filter(|page| holds_b_alone(page)).nth(1).unwrap().fill(0xff);
    fs::write(folder.path().join(DATABASE_FILE), &bytes).unwrap();

    let mut store = Store::open(folder.path()).unwrap();
    assert_eq!(["b", "a", "c"].map(|id| entries(&mut store, id)), [None, Some(100), Some(100)]);
    assert_eq!(fs::read(store.take_rescue().unwrap().kept).unwrap(), bytes);
}

#[test]
fn the_device_key_is_made_once() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(device_seed(folder.path(), [1; 32]), Ok([1; 32]));
    assert_eq!(device_seed(folder.path(), [2; 32]), Ok([1; 32]));
}

#[test]
fn the_device_key_can_be_kept_apart_from_the_games() {
    let [games, keys] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut store = Store::open(games.path()).unwrap().with_key_folder(keys.path().join("no_backup"));
    assert_eq!(store.device_seed([1; 32]), Ok([1; 32]));
    assert_eq!(device_seed(&keys.path().join("no_backup"), [2; 32]), Ok([1; 32]));
    assert!(!games.path().join("device.key").exists());
}

#[test]
fn a_newer_database_is_left_untouched_even_if_it_is_damaged() {
    let folder = folder_with(&History::current().file);
    sql(folder.path()).pragma_update(None, "user_version", 99).unwrap();
    let mut file = database(folder.path());
    file[100..2 * PAGE].fill(0);
    let folder = folder_with(&file);
    assert_eq!(Store::open(folder.path()).err(), Some(StoreError::Newer(99)));
    assert!(database(folder.path()) == file);
}

#[test]
fn once_the_log_is_folded_the_main_file_has_everything() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    store.write(&[write("a", Status::Unfinished, 1..4)]).unwrap();
    let in_main_file =
        || entries(&mut Store::open(folder_with(&database(folder.path())).path()).unwrap(), "a");
    assert_eq!(in_main_file(), None);
    store.checkpoint().unwrap();
    assert_eq!(in_main_file(), Some(3));
    assert_eq!(fs::metadata(folder.path().join(LOG_FILE)).unwrap().len(), 0);
    assert_eq!(Store::open(copy_of(folder.path()).path()).unwrap().take_rescue(), None);
}

#[test]
fn folding_the_log_does_not_wait_for_a_reader() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    store.write(&[write("a", Status::Unfinished, 1..2)]).unwrap();
    let reader = sql(folder.path());
    reader.execute_batch("BEGIN; SELECT count(*) FROM entries").unwrap();
    store.write(&[write("a", Status::Unfinished, 2..3)]).unwrap();
    let start = std::time::Instant::now();
    store.checkpoint().unwrap();
    // A wait would last the whole five seconds that the store allows for a lock.
    assert!(start.elapsed().as_secs() < 5);
    assert_eq!(entries(&mut Store::open(copy_of(folder.path()).path()).unwrap(), "a"), Some(2));
}
