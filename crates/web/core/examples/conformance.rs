//! The storage conformance suite, with IndexedDB behind it. An end-to-end test runs it in a worker.
#![cfg(target_arch = "wasm32")]

#[path = "../src/database.rs"]
mod database;
#[path = "../../../store/tests/store/suite.rs"]
mod suite;

use database::Database;
use suite::{CHECKS, RandomCalls, all_games};
use uttt_store::{Journal, MemoryStore, Storage, StoreError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn report(text: &str);
}

async fn open(name: &str) -> (Database, MemoryStore, Journal) {
    let (database, rows) = Database::open(name).await.unwrap();
    let (store, journal) = MemoryStore::load(rows);
    (database, store, journal)
}

/// Posts what has passed, or the first failure.
#[wasm_bindgen]
pub async fn run() {
    std::panic::set_hook(Box::new(|failure| report(&failure.to_string())));
    for (check, number) in CHECKS.into_iter().zip(1..) {
        let name = format!("check {number}");
        let (mut database, mut store, journal) = open(&name).await;
        check(&mut store);
        database.commit(journal.take()).await.unwrap();
        let (_, mut again, _) = open(&name).await;
        assert_eq!(all_games(&mut again), all_games(&mut store), "{name}");
        assert_eq!(again.preference("name"), store.preference("name"), "{name}");
        assert_eq!(again.device_seed([9; 32]), store.device_seed([9; 32]), "{name}");
    }

    // Each step starts from what IndexedDB holds.
    let (mut calls, steps) = (RandomCalls::new(0), 150);
    for step in 0..steps {
        let (mut database, mut store, journal) = open("random").await;
        assert_eq!(all_games(&mut store), all_games(&mut calls.model), "step {step}");
        calls.step(&mut store, &format!("step {step}"));
        database.commit(journal.take()).await.unwrap();
    }

    let (mut first, mut second) = (open("tabs").await.0, open("tabs").await.0);
    let named = |name: &str| [("preference/name".to_owned(), Some(name.into()))].into();
    second.commit(named("Bo")).await.unwrap();
    assert_eq!(first.commit(named("Ana")).await, Err(StoreError::InUse));
    assert_eq!(open("tabs").await.1.preference("name"), Ok(Some("Bo".into())));
    report(&format!("passed {} checks and {steps} steps", CHECKS.len()));
}
