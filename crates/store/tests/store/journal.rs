//! The rows that a browser keeps.

use uttt_store::{MemoryStore, SavedGame, Status, Storage, StoreError};

use crate::samples::{all_games, write};

/// As the first version with a site stored it. Never regenerated.
const GAME_1: &[u8] =
    b"\x01a\x01\x07\x01\x01\x01\x01\x09\x01\x02\x01\x02Bo\x02\x01\x01\x03won\x02\x04\x01\x02hi\x06";

#[test]
fn the_first_format_opens_and_is_written_alike() {
    let mut row = write("a", Status::Deleted, 0..0).row;
    row.network = true;
    row.unseen = true;
    row.pending = Some(vec![9]);
    row.result = Some(("Bo".into(), 2));
    row.labels = vec!["won".into()];
    let game = SavedGame { row, entries: vec![b"hi".into()], order: 3 };
    let rows = [("game/a", GAME_1), ("preference/name", b"Ana"), ("seed", &[7; 32])];
    let (mut store, journal) = MemoryStore::load(rows.map(|(name, bytes)| (name.into(), bytes.into())));
    assert_eq!(all_games(&mut store), std::slice::from_ref(&game));
    assert_eq!(
        (store.preference("name"), store.device_seed([0; 32])),
        (Ok(Some(b"Ana".into())), Ok([7; 32]))
    );
    assert!(journal.take().is_empty());
    store.restore(&game).unwrap();
    assert_eq!(journal.take(), [("game/a".into(), Some(GAME_1.into()))].into());
}

#[test]
fn a_damaged_row_is_counted_and_left_alone() {
    for length in 0..GAME_1.len() {
        let (mut store, journal) = MemoryStore::load([("game/a".into(), GAME_1[..length].into())]);
        assert_eq!((all_games(&mut store).len(), journal.damaged_rows(), journal.take().len()), (0, 1, 0));
    }
}

#[test]
fn a_store_that_refuses_changes_nothing_but_still_deletes() {
    let (mut store, journal) = MemoryStore::load([("game/a".into(), GAME_1.into())]);
    journal.refuse(Some(StoreError::DiskFull));
    assert_eq!(store.write(&[write("b", Status::Lobby, 1..2)]), Err(StoreError::DiskFull));
    assert_eq!(store.set_preference("name", b"Ana"), Err(StoreError::DiskFull));
    assert_eq!(store.device_seed([1; 32]), Err(StoreError::DiskFull));
    store.delete("a").unwrap();
    assert_eq!(journal.take(), [("game/a".into(), None)].into());
}
