//! What every kind of storage does. A browser runs this too, with IndexedDB behind it.

use std::ops::Range;

use fastrand::Rng;
use uttt_store::{Commit, GameRow, GameWrite, MemoryStore, Query, SavedGame, Status, Storage, Tally};

pub const CHECKS: [fn(&mut dyn Storage); 10] = [
    a_game_comes_back_as_it_was_last_written,
    the_latest_game_is_the_one_played_last,
    a_write_with_a_gap_or_a_repeat_leaves_nothing_behind,
    entries_are_replaced_wholly_or_not_at_all,
    a_deleted_game_is_restored_to_its_place,
    lists_are_narrowed_and_paged,
    deleted_games_give_no_labels_and_no_results,
    preferences_and_the_seed_are_kept,
    staged_games_are_out_of_sight_until_all_are_committed,
    staged_games_can_be_discarded_or_written_over,
];
pub const STATUSES: [Status; 8] = {
    use Status::*;
    [Lobby, Unfinished, Settling, Finished, Abandoned, Watched, Watching, Deleted]
};

pub fn write(id: &str, status: Status, entries: Range<u32>) -> GameWrite {
    GameWrite {
        row: GameRow {
            id: id.into(),
            network: false,
            status,
            header: vec![1],
            pending: None,
            metadata: vec![2],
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

pub fn entries(store: &mut dyn Storage, id: &str) -> Option<usize> {
    store.game(id).unwrap().map(|game| game.entries.len())
}

pub fn everything() -> Query {
    Query { statuses: STATUSES.into(), limit: u32::MAX, ..Query::default() }
}

pub fn ids(store: &mut dyn Storage, query: &Query) -> Vec<String> {
    store.list(query).unwrap().into_iter().map(|game| game.id).collect()
}

/// The earliest first.
pub fn all_games(store: &mut dyn Storage) -> Vec<SavedGame> {
    ids(store, &everything()).iter().rev().map(|id| store.game(id).unwrap().unwrap()).collect()
}

fn a_game_comes_back_as_it_was_last_written(store: &mut dyn Storage) {
    store.write(&[write("a", Status::Lobby, 1..2)]).unwrap();
    let mut next = write("a", Status::Settling, 2..3);
    next.played = false;
    next.row.network = true;
    next.row.header = vec![0, 255];
    next.row.pending = Some(Vec::new());
    next.row.metadata = Vec::new();
    next.row.result = Some(("Zoë's".into(), 2));
    next.row.unseen = true;
    next.row.labels = vec!["z z".into(), String::new(), "%".into()];
    next.row.created = -5;
    next.row.updated = i64::MAX;
    store.write(&[next.clone()]).unwrap();
    let entries = write("a", Status::Lobby, 1..3).entries.into_iter().map(|(_, body)| body).collect();
    assert_eq!(store.game("a"), Ok(Some(SavedGame { row: next.row.clone(), entries, order: 1 })));
    assert_eq!(store.row("a"), Ok(Some(next.row)));
    assert_eq!((store.game("b"), store.row("b"), store.take_rescue()), (Ok(None), Ok(None), None));
}

fn the_latest_game_is_the_one_played_last(store: &mut dyn Storage) {
    for (id, status) in [("a", Status::Unfinished), ("b", Status::Unfinished), ("c", Status::Lobby)] {
        store.write(&[write(id, status, 1..2)]).unwrap();
    }
    store.write(&[write("a", Status::Unfinished, 2..3)]).unwrap();
    store.write(&[GameWrite { played: false, ..write("b", Status::Unfinished, 2..3) }]).unwrap();
    let query = |statuses: &[Status], limit| Query { statuses: statuses.into(), limit, ..Query::default() };
    assert_eq!(ids(store, &query(&[Status::Unfinished], 9)), ["a", "b"]);
    assert_eq!(ids(store, &query(&[Status::Unfinished, Status::Lobby], 2)), ["a", "c"]);
}

fn a_write_with_a_gap_or_a_repeat_leaves_nothing_behind(store: &mut dyn Storage) {
    store.write(&[write("a", Status::Unfinished, 1..3)]).unwrap();
    for numbers in [4..5, 2..4] {
        assert!(
            store.write(&[write("b", Status::Lobby, 1..2), write("a", Status::Finished, numbers)]).is_err()
        );
        assert_eq!((entries(store, "a"), entries(store, "b")), (Some(2), None));
    }
}

fn entries_are_replaced_wholly_or_not_at_all(store: &mut dyn Storage) {
    store.write(&[write("a", Status::Finished, 1..6)]).unwrap();
    let packed = |seq| GameWrite {
        entries: vec![(seq, vec![7; 20_000])],
        replaces_entries: true,
        ..write("a", Status::Finished, 0..0)
    };
    assert!(store.write(&[packed(6)]).is_err());
    assert_eq!(entries(store, "a"), Some(5));
    store.write(&[packed(1)]).unwrap();
    assert_eq!(store.game("a").unwrap().unwrap().entries, [vec![7; 20_000]]);
}

fn a_deleted_game_is_restored_to_its_place(store: &mut dyn Storage) {
    store.write(&["a", "b", "c"].map(|id| write(id, Status::Finished, 1..3))).unwrap();
    let before = all_games(store);
    store.delete("b").unwrap();
    assert_eq!(store.game("b"), Ok(None));
    store.restore(&before[1]).unwrap();
    assert_eq!(all_games(store), before);

    store.delete("c").unwrap();
    store.write(&["d", "e"].map(|id| write(id, Status::Finished, 1..3))).unwrap();
    store.restore(&before[2]).unwrap();
    let places: Vec<_> =
        all_games(store).iter().map(|game| format!("{}{}", game.row.id, game.order)).collect();
    assert_eq!(places, ["a1", "b2", "c3", "d4", "e5"]);
}

fn lists_are_narrowed_and_paged(store: &mut dyn Storage) {
    let mut games = ["a", "b", "c", "d"].map(|id| write(id, Status::Finished, 0..0));
    games[0].row.labels = vec!["won".into(), "classic".into()];
    games[1].row.labels = vec!["won".into(), "classical".into()];
    games[1].row.network = true;
    games[2].row.unseen = true;
    store.write(&games).unwrap();
    let labelled = |labels: &[&str]| Query {
        labels: labels.iter().map(|&label| label.into()).collect(),
        ..everything()
    };
    assert_eq!(ids(store, &labelled(&["won"])), ["b", "a"]);
    assert_eq!(ids(store, &labelled(&["classic", "won"])), ["a"]);
    assert!(ids(store, &labelled(&["won\nclassic"])).is_empty());
    assert_eq!(ids(store, &Query { network_only: true, ..everything() }), ["b"]);
    assert_eq!(ids(store, &Query { unseen_only: true, ..everything() }), ["c"]);
    assert_eq!(ids(store, &Query { unlabelled_only: true, ..everything() }), ["d", "c"]);
    assert_eq!(ids(store, &Query { before: Some(4), limit: 2, ..everything() }), ["c", "b"]);
    games[0].row.labels = vec!["two\nlabels".into()];
    assert!(store.write(&games).is_err());
}

fn deleted_games_give_no_labels_and_no_results(store: &mut dyn Storage) {
    let results = [("a", "Ana", 2), ("b", "Bo", 1), ("c", "Ana", 0), ("d", "Bo", 2)];
    let mut games = results.map(|(id, opponent, points)| {
        let mut game = write(id, Status::Finished, 0..0);
        game.row.result = Some((opponent.into(), points));
        game.row.labels = vec![id.into(), "all".into()];
        game
    });
    games[3].row.status = Status::Deleted;
    store.write(&games).unwrap();
    assert_eq!(Vec::from_iter(store.labels().unwrap()), ["a", "all", "b", "c"]);
    let ana = Tally { opponent: "Ana".into(), latest_game: "c".into(), wins: 1, draws: 0, losses: 1 };
    let bo = Tally { opponent: "Bo".into(), latest_game: "b".into(), wins: 0, draws: 1, losses: 0 };
    assert_eq!(store.tallies(9).unwrap(), [ana.clone(), bo]);
    assert_eq!(store.tallies(1).unwrap(), [ana]);
}

fn staged_games_are_out_of_sight_until_all_are_committed(store: &mut dyn Storage) {
    let won = |id| {
        let mut game = write(id, Status::Finished, 1..3);
        game.row.result = Some(("Bo".into(), 2));
        game.row.labels = vec!["won".into()];
        game
    };
    store.stage(&[won("first")]).unwrap();
    store.write(&[write("own", Status::Unfinished, 1..2)]).unwrap();
    store.stage(&[won("second"), won("own")]).unwrap();
    let mut commit =
        Commit { writes: vec![write("own", Status::Finished, 5..6)], preferences: vec![("k", vec![1])] };
    assert!(store.commit_staged(&commit).is_err());
    assert_eq!(ids(store, &everything()), ["own"]);
    assert_eq!(
        (store.game("first"), store.row("first"), store.preference("k")),
        (Ok(None), Ok(None), Ok(None))
    );
    assert!(store.labels().unwrap().is_empty() && store.tallies(9).unwrap().is_empty());

    commit.writes = vec![write("own", Status::Finished, 2..5)];
    store.commit_staged(&commit).unwrap();
    assert_eq!((entries(store, "first"), entries(store, "own")), (Some(2), Some(4)));
    assert_eq!((store.tallies(9).unwrap()[0].wins, store.preference("k")), (2, Ok(Some(vec![1]))));
    assert_eq!(store.discard_staged(9), Ok(false));

    store.stage(&[won("earlier")]).unwrap();
    assert_eq!(ids(store, &everything()), ["own", "second", "first"]);
    store.commit_staged(&Commit::default()).unwrap();
    assert_eq!(ids(store, &everything()), ["own", "second", "first", "earlier"]);
}

fn staged_games_can_be_discarded_or_written_over(store: &mut dyn Storage) {
    store.stage(&["a", "b", "c"].map(|id| write(id, Status::Finished, 1..4))).unwrap();
    store.write(&[GameWrite { played: false, ..write("b", Status::Unfinished, 1..2) }]).unwrap();
    assert_eq!([1, 1, 1].map(|limit| store.discard_staged(limit).unwrap()), [true, true, false]);
    store.commit_staged(&Commit::default()).unwrap();
    assert_eq!((ids(store, &everything()), entries(store, "b")), (vec!["b".to_owned()], Some(1)));
    store.set_restored_seeds(&[[1; 32], [2; 32]]).unwrap();
    assert_eq!(store.seeds().unwrap().restored, [[1; 32], [2; 32]]);
}

fn preferences_and_the_seed_are_kept(store: &mut dyn Storage) {
    assert_eq!(store.preference("name"), Ok(None));
    store.set_preference("name", b"Ana").unwrap();
    store.set_preference("name", b"Bo").unwrap();
    assert_eq!(store.device_seed([1; 32]), Ok([1; 32]));
    assert_eq!((store.checkpoint(), store.shrink()), (Ok(()), Ok(())));
    assert_eq!(store.preference("name"), Ok(Some(b"Bo".into())));
    assert_eq!(store.device_seed([2; 32]), Ok([1; 32]));
}

/// Makes seeded calls on a store and on a model of it, which must answer alike.
pub struct RandomCalls {
    pub model: MemoryStore,
    rng: Rng,
    deleted: Vec<SavedGame>,
}

impl RandomCalls {
    pub fn new(seed: u64) -> Self {
        Self { model: MemoryStore::default(), rng: Rng::with_seed(seed), deleted: Vec::new() }
    }

    pub fn step(&mut self, store: &mut dyn Storage, at: &str) {
        let Self { model, rng, deleted } = self;
        match rng.u8(..10) {
            0 => {
                let id = random_id(rng);
                deleted.extend(model.game(&id).unwrap());
                assert_eq!(store.delete(&id), model.delete(&id), "{at}");
            }
            1 if !deleted.is_empty() => {
                let game = deleted.swap_remove(rng.usize(..deleted.len()));
                assert_eq!(store.restore(&game), model.restore(&game), "{at}");
            }
            _ => {
                let writes: Vec<_> = (0..rng.u8(..4)).map(|_| random_write(rng, model)).collect();
                assert_eq!(store.write(&writes), model.write(&writes), "{at}");
            }
        }
        let query = random_query(rng);
        let id = random_id(rng);
        let limit = rng.u32(..4);
        assert_eq!(store.list(&query), model.list(&query), "{at}");
        assert_eq!(store.game(&id), model.game(&id), "{at}");
        assert_eq!(store.labels(), model.labels(), "{at}");
        assert_eq!(store.tallies(limit), model.tallies(limit), "{at}");
    }
}

fn random_id(rng: &mut Rng) -> String {
    rng.char('a'..='l').into()
}

fn random_labels(rng: &mut Rng) -> Vec<String> {
    (0..rng.u8(..3)).map(|_| rng.choice(["", "a", "ab", "é"]).unwrap().into()).collect()
}

/// One in ten is likely to have a gap or a repeat.
fn random_write(rng: &mut Rng, store: &mut MemoryStore) -> GameWrite {
    let id = random_id(rng);
    let replaces_entries = rng.u8(..6) == 0;
    let stored = if replaces_entries { 0 } else { entries(store, &id).unwrap_or(0) as u32 };
    let first = if rng.u8(..10) == 0 { rng.u32(..5) } else { stored + 1 };
    let mut game = write(&id, rng.choice(STATUSES).unwrap(), first..first + rng.u32(..3));
    game.played = rng.bool();
    game.replaces_entries = replaces_entries;
    game.row.network = rng.bool();
    game.row.pending = rng.bool().then(|| vec![3; rng.usize(..2)]);
    game.row.result = rng.bool().then(|| (rng.char('x'..='z').into(), rng.u8(..3)));
    game.row.unseen = rng.bool();
    game.row.labels = random_labels(rng);
    game.row.updated = rng.i64(..);
    game
}

fn random_query(rng: &mut Rng) -> Query {
    Query {
        statuses: (0..rng.u8(..16)).map(|_| rng.choice(STATUSES).unwrap()).collect(),
        network_only: rng.u8(..4) == 0,
        before: rng.bool().then(|| rng.i64(0..200)),
        limit: rng.u32(..8),
        labels: if rng.bool() { random_labels(rng) } else { Vec::new() },
        any_labels: if rng.u8(..4) == 0 { random_labels(rng) } else { Vec::new() },
        by_date: rng.bool(),
        unseen_only: rng.u8(..4) == 0,
        unlabelled_only: rng.u8(..4) == 0,
    }
}
