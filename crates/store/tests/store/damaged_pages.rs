//! Seeded damage to the main file. `UTTT_DAMAGE_ROUNDS=100` makes a long run of it.

use std::{collections::BTreeSet, fs, ops::Range};

use fastrand::Rng;
use uttt_store::{Rescue, SavedGame, Status, Storage, Store, StoreError};

use crate::samples::{
    History, PAGE, all_games, database, entries, everything, folder_with, ids, mark, write,
};

fn rounds() -> Range<u64> {
    0..std::env::var("UTTT_DAMAGE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn page(number: usize) -> Range<usize> {
    (number - 1) * PAGE..number * PAGE
}

fn holds(bytes: &[u8], mark: &[u8]) -> bool {
    bytes.windows(mark.len()).any(|window| window == mark)
}

/// The games that have any of their data in `bytes`.
fn games_in(history: &History, bytes: &[u8]) -> BTreeSet<String> {
    history.games.iter().map(|game| game.row.id.clone()).filter(|id| holds(bytes, &mark(id))).collect()
}

/// In version 1 only the next game's first entry, or the table's end, shows that a log is whole.
fn with_their_neighbours(history: &History, touched: BTreeSet<String>) -> BTreeSet<String> {
    let mut games: Vec<&SavedGame> = history.games.iter().collect();
    games.sort_by_key(|game| &game.row.id);
    let mut at_risk = touched.clone();
    // That a game has no entries is shown by its neighbours on both sides.
    for pair in games.windows(2).filter(|pair| pair[1].entries.is_empty()) {
        if at_risk.contains(&pair[0].row.id) {
            at_risk.insert(pair[1].row.id.clone());
        }
    }
    let mut next_is_touched = !touched.is_empty();
    for game in games.into_iter().rev() {
        if next_is_touched {
            at_risk.insert(game.row.id.clone());
        }
        if !game.entries.is_empty() {
            next_is_touched = touched.contains(&game.row.id);
        }
    }
    at_risk
}

/// Opens `file`, and checks that each game is exactly as it was, or else is `at_risk` and its loss is told.
fn check(history: &History, file: &[u8], at_risk: &BTreeSet<String>, case: &str) -> Option<Rescue> {
    let folder = folder_with(file);
    let mut store = Store::open(folder.path()).unwrap_or_else(|error| panic!("{case}: {error}"));
    // Any of these may be the one that meets the damage.
    for game in &history.games {
        let outcome = store.game(&game.row.id);
        assert!(matches!(outcome, Ok(_) | Err(StoreError::GameDamaged)), "{case}: {outcome:?}");
    }
    let mut listed = BTreeSet::from_iter(ids(&mut store, &everything()));
    let mut gone = 0;
    for game in &history.games {
        let id = &game.row.id;
        let found = store.game(id);
        assert_eq!(listed.remove(id), found != Ok(None), "{case}: {id} is listed if it is there");
        match found {
            Ok(Some(found)) => {
                assert!(found.row == game.row && found.entries == game.entries, "{case}: {id} changed")
            }
            _ => assert!(at_risk.contains(id), "{case}: {id} was intact"),
        }
        gone += u32::from(store.row(id) == Ok(None));
    }
    assert_eq!(listed, BTreeSet::new(), "{case}: deleted games are back");

    let rescue = store.take_rescue();
    match &rescue {
        Some(rescue) => {
            assert_eq!(rescue.saved, history.games.len() as u32 - gone, "{case}");
            assert!(
                rescue.lost == gone || (rescue.maybe_more && rescue.lost < gone),
                "{case}: {gone}, {rescue:?}"
            );
            assert!(fs::read(&rescue.kept).unwrap() == file, "{case}: the file is not kept as it was");
        }
        None => assert_eq!(gone, 0, "{case}: the player is not told"),
    }
    store.write(&[write("new", Status::Unfinished, 1..3)]).unwrap();
    rescue
}

fn destroy_each_page(
    history: &History,
    may_zero: fn(&[u8]) -> bool,
    at_risk: impl Fn(&[u8]) -> BTreeSet<String>,
) {
    let mut losses = 0;
    for round in rounds() {
        let mut rng = Rng::with_seed(round);
        for number in 1..=history.file.len() / PAGE {
            let mut file = history.file.clone();
            if (number as u64 + round).is_multiple_of(2) && may_zero(&file[page(number)]) {
                file[page(number)].fill(0);
            } else {
                rng.fill(&mut file[page(number)]);
            }
            let case = format!("round {round}, page {number}");
            if let Some(rescue) = check(history, &file, &at_risk(&history.file[page(number)]), &case) {
                assert!(!rescue.maybe_more, "{case}: one page cannot take both a row and its id");
                losses += rescue.lost;
            }
        }
    }
    assert!(losses as usize >= history.games.len());
}

#[test]
fn any_one_page_costs_only_the_games_on_it() {
    let history = History::current();
    destroy_each_page(&history, |_| true, |page| games_in(&history, page));
}

#[test]
fn any_one_page_of_version_1_costs_only_the_games_that_it_would_show_to_be_whole() {
    let history = History::version_1();
    // The last page of a long value starts with zeros and is then all content. With no checksum to go by,
    // only the app's replay can tell that it was zeroed.
    let has_structure = |page: &[u8]| !page.starts_with(&[0; 4]) || !holds(&page[4..14], b"<");
    destroy_each_page(&history, has_structure, |page| {
        with_their_neighbours(&history, games_in(&history, page))
    });
}

#[test]
fn several_pages_cost_only_the_games_on_them() {
    let history = History::current();
    // A rescue finds the free pages through this one.
    let free_list = u32::from_be_bytes(history.file[32..36].try_into().unwrap()) as usize;
    for seed in 0..rounds().end * 12 {
        let mut rng = Rng::with_seed(seed);
        let mut file = history.file.clone();
        let mut at_risk = BTreeSet::new();
        let numbers = rng.choose_multiple((1..=file.len() / PAGE).filter(|&number| number != free_list), 4);
        for &number in &numbers {
            at_risk.extend(games_in(&history, &file[page(number)]));
            file[page(number)].fill(0);
        }
        check(&history, &file, &at_risk, &format!("pages {numbers:?}"));
    }
}

#[test]
fn a_flipped_bit_in_any_page_never_alters_a_game_unnoticed() {
    let history = History::current();
    for round in rounds() {
        let mut rng = Rng::with_seed(round);
        for number in 1..=history.file.len() / PAGE {
            let at_risk = games_in(&history, &history.file[page(number)]);
            // The page's own header and pointers are at its start, and its cells fill it from the end.
            for offset in [rng.usize(..24), PAGE - 1 - rng.usize(..1200)] {
                let mut file = history.file.clone();
                let bit = rng.u8(..8);
                file[page(number)][offset] ^= 1 << bit;
                check(&history, &file, &at_risk, &format!("page {number}, byte {offset}, bit {bit}"));
            }
        }
    }
}

#[test]
fn a_damaged_header_or_schema_costs_nothing() {
    for history in [History::current(), History::version_1()] {
        let column = history.file.windows(7).position(|window| window == b"pending").unwrap();
        for (bytes, value) in
            [(0..100, 0), (0..3 * PAGE, 0), (18..19, 3), (68..72, 0), (column..column + 1, b'q')]
        {
            let mut file = history.file.clone();
            file[bytes.clone()].fill(value);
            let rescue = check(&history, &file, &BTreeSet::new(), &format!("bytes {bytes:?}")).unwrap();
            assert_eq!((rescue.saved, rescue.lost), (24, 0));
        }
        let mut file = history.file.clone();
        file[page(1)].fill(0);
        let folder = folder_with(&file);
        let mut store = Store::open(folder.path()).unwrap();
        assert_eq!(all_games(&mut store), history.games);
        assert_eq!(store.preference("name"), Ok(Some(b"<name>".into())));
    }
}

#[test]
fn a_file_that_is_cut_short_keeps_the_games_before_the_cut() {
    let history = History::current();
    for length in [0, 50, PAGE, history.file.len() / 2 + 7, history.file.len() - PAGE] {
        let at_risk = games_in(&history, &history.file[length / PAGE * PAGE..]);
        assert!(check(&history, &history.file[..length], &at_risk, &format!("{length} bytes")).is_some());
    }
}

/// Too large to be checked whole when it is opened, and with three levels in its tree of entries.
#[test]
fn damage_that_is_met_during_play_is_rescued_then() {
    let folder = tempfile::tempdir().unwrap();
    let mut writes: Vec<_> =
        (0..455).map(|game| write(&format!("g{game:03}"), Status::Finished, 1..25)).collect();
    writes.iter_mut().for_each(|write| write.row.header = mark(&write.row.id).repeat(50));
    let mut store = Store::open(folder.path()).unwrap();
    store.write(&writes).unwrap();
    let games = all_games(&mut store);
    drop(store);
    let history = History { file: database(folder.path()), games };
    let mut file = history.file.clone();
    let mut lost = BTreeSet::new();
    for id in ["g000", "g454"] {
        let page = file.chunks_mut(PAGE).find(|page| page[0] == 13 && holds(page, &mark(id))).unwrap();
        lost.extend(games_in(&history, page));
        page.fill(0);
    }

    let folder = folder_with(&file);
    let mut store = Store::open(folder.path()).unwrap();
    assert_eq!((entries(&mut store, "g200"), store.take_rescue()), (Some(24), None));
    assert_eq!(entries(&mut store, "g000"), None);
    let rescue = store.take_rescue().unwrap();
    assert_eq!((rescue.saved as usize, rescue.lost as usize), (455 - lost.len(), lost.len()));
    assert!(
        all_games(&mut store).iter().eq(history.games.iter().filter(|game| !lost.contains(&game.row.id)))
    );
}

#[test]
fn a_match_in_play_keeps_the_entries_before_the_damage() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = write("a", Status::Unfinished, 1..101);
    game.row.network = true;
    Store::open(folder.path()).unwrap().write(&[game.clone()]).unwrap();
    let mut file = database(folder.path());
    file.chunks_mut(PAGE).rfind(|page| holds(page, &game.entries[59].1)).unwrap().fill(0);

    let folder = folder_with(&file);
    let mut store = Store::open(folder.path()).unwrap();
    let rescue = store.take_rescue().unwrap();
    assert_eq!((rescue.saved, rescue.lost, rescue.maybe_more), (1, 0, true));
    let kept = entries(&mut store, "a").unwrap();
    assert!((40..60).contains(&kept), "{kept}");
    game.entries.drain(..kept);
    store.write(&[game]).unwrap();
    assert_eq!(entries(&mut store, "a"), Some(100));
}

#[test]
fn pointers_that_lead_astray_bring_no_deleted_game_back() {
    let history = History::current();
    let free_list = u32::from_be_bytes(history.file[32..36].try_into().unwrap()) as usize;
    // The table's root counts cells that it no longer has.
    let mut file = history.file.clone();
    file[page(2)][3] ^= 0x10;
    check(&history, &file, &BTreeSet::new(), "more cells").unwrap();
    // So does its last leaf, which still has the bytes of a deleted game.
    let last_leaf = u32::from_be_bytes(history.file[page(2)][8..12].try_into().unwrap()) as usize;
    let mut file = history.file.clone();
    file[page(last_leaf)][4] += 2;
    check(&history, &file, &BTreeSet::new(), "more rows").unwrap();
    // The free list names the root of the entries.
    let mut file = history.file.clone();
    file[page(free_list)][8..12].copy_from_slice(&7u32.to_be_bytes());
    check(&history, &file, &BTreeSet::new(), "a root on the free list").unwrap();
}
