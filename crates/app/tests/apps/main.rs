//! Whole apps, each a production `Core`, on a fake clock, network, disk and engine. A seed reproduces a
//! run: `UTTT_SEEDS=1234..1235 ./x test --test apps`. With `UTTT_TRACE=1` it prints every step.

mod chaos;
mod disk;
mod lives;
mod page;
mod phone;
mod player;
mod referee;
mod rest;
mod world;

use disk::Flaw;
use referee::{Tally, Violation};

const USUAL_SEEDS: &str = "0..1500";

/// A run that never reaches these has not shown much.
const MILESTONES: [&str; 24] = [
    "seats taken",
    "clicks",
    "resignations",
    "offers",
    "offers accepted",
    "offers declined",
    "rematches",
    "matches watched",
    "lobbies closed",
    "deleted before delivery",
    "join requests",
    "alerts",
    "hints",
    "reviews",
    "imports",
    "computer moves",
    "launches",
    "crashes in a write",
    "failed writes",
    "partitions",
    "messages lost",
    "messages duplicated",
    "messages reordered",
    "cards checked",
];

#[test]
fn whole_apps_leave_no_loose_end_through_every_fault() {
    let seeds = std::env::var("UTTT_SEEDS").unwrap_or(USUAL_SEEDS.into());
    let (from, until) = seeds.split_once("..").expect("UTTT_SEEDS looks like 0..100");
    let seeds = from.parse::<u64>().unwrap()..until.parse().unwrap();
    let (mut tally, mut failures) = (Tally::new(), Vec::new());
    for seed in seeds.clone() {
        if let Err(violation) = chaos::run(seed, None, &mut tally) {
            println!("seed {seed}: {violation:?}");
            failures.push(seed);
        }
    }
    println!("seeds {seeds:?}: {tally:#?}");
    assert_eq!(failures, [0; 0]);
    if seeds.count() >= 1000 {
        let missing: Vec<_> = MILESTONES.iter().filter(|event| !tally.contains_key(*event)).collect();
        assert!(missing.is_empty(), "the simulation never reached {missing:?}");
    }
}

#[test]
fn each_check_catches_a_deliberately_broken_app() {
    let caught_by = |flaw, is_expected: fn(&Violation) -> bool| {
        let is_caught = (0..2000)
            .any(|seed| chaos::run(seed, Some(flaw), &mut Tally::new()).is_err_and(|v| is_expected(&v)));
        assert!(is_caught, "{flaw:?} was never caught");
    };
    caught_by(Flaw::StaysOffTheNetwork, |violation| matches!(violation, Violation::Undelivered(_)));
    caught_by(Flaw::ForgetsLeaving, |violation| matches!(violation, Violation::SignedUnasked(_)));
    caught_by(Flaw::DeletesAtOnce, |violation| matches!(violation, Violation::EndingNeverArrived(_)));
    caught_by(Flaw::LosesWrites, |violation| matches!(violation, Violation::ReleasedBeforeSaved));
    caught_by(Flaw::LosesWrites, |violation| matches!(violation, Violation::ListDisagrees(_)));
}
