//! The suite, on each kind of storage that runs natively.

use uttt_store::{MemoryStore, Storage, Store};

use crate::suite::{CHECKS, RandomCalls, all_games};

#[test]
fn memory_passes_the_suite() {
    for check in CHECKS {
        check(&mut MemoryStore::default());
    }
}

#[test]
fn sqlite_passes_the_suite() {
    for check in CHECKS {
        let folder = tempfile::tempdir().unwrap();
        check(&mut Store::open(folder.path()).unwrap());
    }
}

#[test]
fn both_answer_alike_to_random_calls() {
    for seed in 0..3 {
        let folder = tempfile::tempdir().unwrap();
        let mut sqlite = Store::open(folder.path()).unwrap();
        let mut calls = RandomCalls::new(seed);
        for step in 0..300 {
            calls.step(&mut sqlite, &format!("seed {seed}, step {step}"));
        }
        assert_eq!(sqlite.take_rescue(), None);
        drop(sqlite);
        assert_eq!(all_games(&mut Store::open(folder.path()).unwrap()), all_games(&mut calls.model));
    }
}
