//! The production `Session` on a fake clock, network and disk. A seed reproduces a run:
//! `UTTT_SEEDS=1234..1235 ./x test --test simulation`.

mod device;
mod referee;
mod world;

use device::Flaw;
use referee::{Tally, Violation};
use world::World;

const USUAL_SEEDS: &str = "0..4000";

#[test]
fn honest_peers_stay_in_step_through_every_fault() {
    let seeds = std::env::var("UTTT_SEEDS").unwrap_or(USUAL_SEEDS.into());
    let (from, until) = seeds.split_once("..").expect("UTTT_SEEDS looks like 0..100");
    let seeds = from.parse::<u64>().unwrap()..until.parse().unwrap();
    let mut tally = Tally::new();
    for seed in seeds.clone() {
        if let Err(violation) = World::run(seed, None, &mut tally) {
            panic!("seed {seed}: {violation:?}");
        }
    }
    println!("seeds {seeds:?}: {tally:#?}");
    if seeds.count() >= 1000 {
        let missing: Vec<_> = referee::EVENTS.iter().filter(|event| !tally.contains_key(*event)).collect();
        assert!(missing.is_empty(), "the simulation never reached {missing:?}");
    }
}

#[test]
fn each_check_catches_a_deliberately_broken_peer() {
    for (flaw, violation) in [
        (Flaw::DiskLies, Violation::ConfirmedEntryLost),
        (Flaw::RestoresOldCopy, Violation::DifferentEntriesConfirmed),
        (Flaw::ForgetsPending, Violation::SignedTwoActsOnOneHead),
        (Flaw::RepeatsLastAct, Violation::AppliedTwice),
        (Flaw::NeverRetries, Violation::NoConvergence),
    ] {
        let is_caught =
            (0..2000).any(|seed| World::run(seed, Some(flaw), &mut Tally::new()) == Err(violation));
        assert!(is_caught, "{flaw:?} never caused {violation:?}");
    }
}
