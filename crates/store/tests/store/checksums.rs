//! Damage that leaves the database sound to SQLite.

use tempfile::TempDir;
use uttt_store::{Status, Storage, Store, StoreError};

use crate::samples::{entries, everything, ids, sql, write};

/// Game "a" has four entries before `change`, and "b" is to be left alone.
fn after(change: &str, network: bool, status: Status) -> (Store, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut games = ["a", "b"].map(|id| write(id, status, 1..5));
    games[0].row.network = network;
    let mut store = Store::open(folder.path()).unwrap();
    store.write(&games).unwrap();
    sql(folder.path()).execute_batch(change).unwrap();
    (store, folder)
}

#[test]
fn a_game_that_is_shorter_or_altered_is_reported_and_can_be_deleted() {
    let of_entries = [
        "DELETE FROM entries WHERE game = 'a' AND seq = 4",
        "DELETE FROM entries WHERE game = 'a' AND seq = 2",
        "DELETE FROM entries WHERE game = 'a'",
        "UPDATE entries SET body = x'00' WHERE game = 'a' AND seq = 4",
        "UPDATE entries SET body = x'00', log_sum = NULL WHERE game = 'a'",
        "REPLACE INTO entries SELECT 'a', seq, body, log_sum FROM entries WHERE game = 'b'",
        "INSERT INTO entries VALUES ('a', 5, x'00', NULL)",
    ];
    let of_row = [
        "network = 1",
        "status = 'finished'",
        "created = 0",
        "updated = 0",
        "header = x'00'",
        "pending = x''",
        "notes = x'00'",
        "opponent = '', points = 0",
        "unseen = 1",
        "labels = char(10, 97, 10)",
        "length = 3",
        "row_sum = NULL",
    ];
    let of_row = of_row.map(|change| format!("UPDATE games SET {change} WHERE id = 'a'"));
    for change in of_row.iter().map(String::as_str).chain(of_entries) {
        let (mut store, _folder) = after(change, false, Status::Unfinished);
        assert_eq!(store.game("a"), Err(StoreError::GameDamaged), "{change}");
        assert_eq!(ids(&mut store, &everything()), ["b", "a"]);

        let mut rewritten = write("a", Status::Unfinished, 0..0);
        rewritten.row = store.row("a").unwrap().unwrap();
        store.write(&[rewritten]).unwrap();
        assert_eq!(store.game("a"), Err(StoreError::GameDamaged), "{change}, written back");

        store.delete("a").unwrap();
        assert_eq!((entries(&mut store, "a"), entries(&mut store, "b")), (None, Some(4)));
        assert_eq!(store.take_rescue(), None);
    }
}

#[test]
fn a_match_in_play_that_lacks_its_last_entries_opens_and_catches_up() {
    let cut = "DELETE FROM entries WHERE game = 'a' AND seq > 2";
    let (mut store, _folder) = after(cut, true, Status::Unfinished);
    assert_eq!(entries(&mut store, "a"), Some(2));
    store.write(&[write("a", Status::Finished, 3..4)]).unwrap();
    assert_eq!(entries(&mut store, "a"), Some(3));

    // Nobody would send the rest of a finished one.
    assert_eq!(after(cut, true, Status::Finished).0.game("a"), Err(StoreError::GameDamaged));
    let altered = format!("{cut}; UPDATE entries SET body = x'00' WHERE game = 'a' AND seq = 2");
    assert_eq!(after(&altered, true, Status::Unfinished).0.game("a"), Err(StoreError::GameDamaged));
}
