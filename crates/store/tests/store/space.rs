//! How much room games take.

use fastrand::Rng;
use uttt_store::{GameWrite, Status, Storage, Store};

use crate::samples::{all_games, database, write};

/// With the sizes that the app gives a finished game on a 9×9 board.
fn packed_game(rng: &mut Rng) -> GameWrite {
    let id: String = (0..43).map(|_| rng.alphanumeric()).collect();
    let mut game = write(&id, Status::Finished, 0..0);
    game.entries = vec![(1, vec![1; 350])];
    game.row.header = vec![2; 150];
    game.row.metadata = vec![3; 150];
    game.row.result = Some((format!("computer:{}", rng.u8(1..9)), rng.u8(..3)));
    game.row.labels = ["rules:classic", "result:won", "against:computer:5"].map(String::from).into();
    game.row.created = 1_800_000_000;
    game.row.updated = 1_800_000_000;
    game
}

#[test]
fn games_take_so_little_that_20000_fit_in_25_mb() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = Rng::with_seed(0);
    let games: Vec<_> = (0..20_000).map(|_| packed_game(&mut rng)).collect();
    Store::open(folder.path()).unwrap().write(&games).unwrap();
    let size = database(folder.path()).len();
    assert!(size < 25_000_000, "{size}");
}

#[test]
fn the_space_that_packing_frees_is_given_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    let games =
        |entries: u32| (0..100).map(move |id| write(&id.to_string(), Status::Finished, 1..1 + entries));
    store.write(&Vec::from_iter(games(60))).unwrap();
    store.write(&Vec::from_iter(games(1).map(|game| GameWrite { replaces_entries: true, ..game }))).unwrap();
    store.checkpoint().unwrap();
    let games = all_games(&mut store);
    let before = database(folder.path()).len();
    store.shrink().unwrap();
    let mut file = database(folder.path());
    assert!(file.len() < before / 10, "{} of {before}", file.len());
    assert_eq!(all_games(&mut store), games);

    // The file was laid out anew, and a rescue must still find its way in it.
    file[..100].fill(0);
    let folder = crate::samples::folder_with(&file);
    let mut store = Store::open(folder.path()).unwrap();
    assert_eq!(all_games(&mut store), games);
    assert!(!store.take_rescue().unwrap().maybe_more);
}
