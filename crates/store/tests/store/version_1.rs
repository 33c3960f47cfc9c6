//! Databases of version 1.

use uttt_store::{GameWrite, Query, Status, Storage, Store, StoreError};

use crate::samples::{History, all_games, database, entries, everything, folder_with, ids, sql, write};

#[test]
fn version_1_is_read_without_being_changed_and_is_migrated_whole() {
    let history = History::version_1();
    let folder = folder_with(&history.file);
    let mut reader = Store::open_to_read(folder.path()).unwrap().unwrap();
    assert_eq!(all_games(&mut reader), history.games);
    let tallies = reader.tallies(9).unwrap();
    drop(reader);
    assert!(database(folder.path()) == history.file);

    let mut store = Store::open(folder.path()).unwrap();
    assert_eq!(all_games(&mut store), history.games);
    assert_eq!(store.tallies(9).unwrap(), tallies);
    assert_eq!((tallies[0].wins, tallies[0].draws, tallies[0].losses), (4, 4, 4));
    assert_eq!(ids(&mut store, &Query { unlabelled_only: true, ..everything() }).len(), 24);
    assert_eq!((store.preference("name"), store.take_rescue()), (Ok(Some(b"<name>".into())), None));
}

#[test]
fn the_released_file_opens_whole_with_or_without_its_header() {
    let file = include_bytes!("../../../../tests/fixtures/version-1.db");
    let ids = include_str!("../../../../tests/fixtures/version-1.ids");
    for (file, saved) in [(file.to_vec(), None), ([&[0; 100], &file[100..]].concat(), Some(3))] {
        let folder = folder_with(&file);
        let mut store = Store::open(folder.path()).unwrap();
        assert_eq!(Vec::from_iter(ids.lines().filter_map(|id| entries(&mut store, id))), [5, 16, 5]);
        assert_eq!(store.take_rescue().map(|rescue| rescue.saved), saved);
    }
}

#[test]
fn a_migrated_game_has_its_count_at_once_and_its_checksums_from_its_next_write() {
    let history = History::version_1();
    let folder = folder_with(&history.file);
    let mut store = Store::open(folder.path()).unwrap();
    let [cut, played_on, packed] = [1, 2, 3].map(|place| history.games[place].row.id.as_str());
    sql(folder.path()).execute("DELETE FROM entries WHERE game = ? AND seq = 2", [cut]).unwrap();
    assert_eq!(store.game(cut), Err(StoreError::GameDamaged));

    let packing = GameWrite { replaces_entries: true, ..write(packed, Status::Finished, 1..2) };
    store
        .write(&[write(cut, Status::Finished, 0..0), write(played_on, Status::Unfinished, 4..5), packing])
        .unwrap();
    assert_eq!(store.game(cut), Err(StoreError::GameDamaged));
    assert_eq!((entries(&mut store, played_on), entries(&mut store, packed)), (Some(4), Some(1)));
    sql(folder.path()).execute("UPDATE entries SET body = x'00' WHERE seq = 1", []).unwrap();
    assert_eq!(
        [played_on, packed].map(|id| store.game(id).err()),
        [const { Some(StoreError::GameDamaged) }; 2]
    );
}
