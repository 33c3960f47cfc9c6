use std::{fs, path::Path};

use uttt_store::{DATABASE_FILE, GameRow, GameWrite, Query, Status, Storage, Store, StoreError, device_seed};

fn write(id: &str, status: Status, entries: std::ops::Range<u32>) -> GameWrite {
    GameWrite {
        row: GameRow {
            id: id.into(),
            network: false,
            status,
            header: vec![1],
            pending: None,
            notes: vec![2],
            result: None,
            unseen: false,
            labels: Vec::new(),
            created: 1,
            updated: 2,
        },
        entries: entries.map(|seq| (seq, format!("{id} {seq:0200}").into_bytes())).collect(),
        played: true,
        replaces_entries: false,
    }
}

fn entries(store: &mut Store, id: &str) -> Option<usize> {
    store.game(id).unwrap().map(|game| game.entries.len())
}

fn latest(store: &mut Store, statuses: &[Status], limit: u32) -> Vec<String> {
    let query = Query { statuses: statuses.to_vec(), limit, ..Query::default() };
    store.list(&query).unwrap().into_iter().map(|game| game.id).collect()
}

fn database(folder: &Path) -> Vec<u8> {
    fs::read(folder.join(DATABASE_FILE)).unwrap()
}

#[test]
fn the_latest_game_is_the_one_played_last() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    for (id, status) in [("a", Status::Unfinished), ("b", Status::Unfinished), ("c", Status::Lobby)] {
        store.write(&[write(id, status, 1..2)]).unwrap();
    }
    store.write(&[write("a", Status::Unfinished, 2..3)]).unwrap();
    store.write(&[GameWrite { played: false, ..write("b", Status::Unfinished, 2..3) }]).unwrap();
    assert_eq!(latest(&mut store, &[Status::Unfinished], 9), ["a", "b"]);
    assert_eq!(latest(&mut store, &[Status::Unfinished, Status::Lobby], 2), ["a", "c"]);
}

#[test]
fn a_write_with_a_gap_or_a_repeat_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    store.write(&[write("a", Status::Unfinished, 1..3)]).unwrap();
    for numbers in [4..5, 2..4] {
        assert!(
            store.write(&[write("b", Status::Lobby, 1..2), write("a", Status::Finished, numbers)]).is_err()
        );
        assert_eq!((entries(&mut store, "a"), entries(&mut store, "b")), (Some(2), None));
    }
}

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
