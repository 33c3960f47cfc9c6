//! Whole apps, each a production `Core`, on a fake clock, network, disk and engine. A seed reproduces a
//! run: `UTTT_SEEDS=1234..1235 ./x test --test apps`. With `UTTT_TRACE=1` it prints every step.

mod by_post;
mod chaos;
mod clocks;
mod disk;
mod learning;
mod lives;
mod mailboxes;
mod page;
mod phone;
mod player;
mod referee;
mod rest;
mod story;
mod timekeeper;
mod world;

use chaos::Carrier;
use disk::Flaw;
use referee::{Tally, Violation};

const USUAL_SEEDS: u64 = 1200;
/// A run with mailboxes takes several times as long.
const USUAL_SEEDS_BY_POST: u64 = 300;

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

const MILESTONES_BY_POST: [&str; 16] = [
    "seats taken",
    "clicks",
    "resignations",
    "offers accepted",
    "rematches",
    "lobbies closed",
    "challenges answered",
    "rounds of the post",
    "events lost",
    "events refused",
    "events rate-limited",
    "events replayed",
    "dates refused",
    "mailboxes wiped",
    "replies lost",
    "replies reordered",
];

#[test]
fn whole_apps_leave_no_loose_end_through_every_fault() {
    simulate(Carrier::Links, &MILESTONES);
}

#[test]
fn whole_apps_with_only_mailboxes_leave_none() {
    simulate(Carrier::Mailboxes, &MILESTONES_BY_POST);
}

#[test]
fn whole_apps_with_links_and_mailboxes_apply_each_act_once() {
    simulate(Carrier::Both, &[MILESTONES_BY_POST.as_slice(), &["messages lost", "partitions"]].concat());
}

#[test]
fn clocks_that_drift_charge_each_player_for_their_own_turns_and_no_more() {
    let milestones =
        ["turns timed", "times run out", "games claimed", "reboots", "rematches", "computer moves"];
    simulate(Carrier::TimedLinks, &milestones);
}

#[test]
fn timed_matches_with_links_and_mailboxes_leave_no_loose_end() {
    simulate(Carrier::TimedBoth, &["clicks", "times run out", "games claimed", "reboots", "events lost"]);
}

#[test]
fn reviews_and_exercises_disturb_no_game() {
    simulate(Carrier::Learning, &["games coached", "exercises", "clicks", "failed writes"]);
}

fn simulate(carrier: Carrier, milestones: &[&str]) {
    let usual = match carrier {
        Carrier::Links => USUAL_SEEDS,
        Carrier::TimedLinks => USUAL_SEEDS / 2,
        Carrier::Mailboxes | Carrier::Both | Carrier::Learning => USUAL_SEEDS_BY_POST,
        Carrier::TimedBoth => USUAL_SEEDS_BY_POST / 2,
    };
    let seeds = std::env::var("UTTT_SEEDS").unwrap_or(format!("0..{usual}"));
    let (from, until) = seeds.split_once("..").expect("UTTT_SEEDS looks like 0..100");
    let seeds = from.parse::<u64>().unwrap()..until.parse().unwrap();
    let (mut tally, mut failures) = (Tally::new(), Vec::new());
    for seed in seeds.clone() {
        if let Err(violation) = chaos::run(seed, carrier, None, &mut tally) {
            println!("{carrier:?}, seed {seed}: {violation:?}");
            failures.push(seed);
        }
    }
    println!("{carrier:?}, seeds {seeds:?}: {tally:#?}");
    assert_eq!(failures, [0; 0]);
    if seeds.count() as u64 >= usual {
        let missing: Vec<_> = milestones.iter().filter(|event| !tally.contains_key(*event)).collect();
        assert!(missing.is_empty(), "the simulation never reached {missing:?}");
    }
}

#[test]
fn each_check_catches_a_deliberately_broken_app() {
    let caught_by = |flaw, is_expected: fn(&Violation) -> bool| {
        let is_caught = (0..2000).any(|seed| {
            chaos::run(seed, Carrier::Links, Some(flaw), &mut Tally::new()).is_err_and(|v| is_expected(&v))
        });
        assert!(is_caught, "{flaw:?} was never caught");
    };
    caught_by(Flaw::StaysOffTheNetwork, |violation| matches!(violation, Violation::Undelivered(_)));
    caught_by(Flaw::ForgetsLeaving, |violation| matches!(violation, Violation::SignedUnasked(_)));
    caught_by(Flaw::DeletesAtOnce, |violation| matches!(violation, Violation::EndingNeverArrived(_)));
    caught_by(Flaw::LosesWrites, |violation| matches!(violation, Violation::ReleasedBeforeSaved));
    caught_by(Flaw::LosesWrites, |violation| matches!(violation, Violation::ListDisagrees(_)));

    let gives_time_back = |seed| {
        let verdict = chaos::run(seed, Carrier::TimedLinks, Some(Flaw::ForgetsTheTime), &mut Tally::new());
        matches!(verdict, Err(Violation::Mistimed(_)))
    };
    assert!((0..2000).any(gives_time_back));
}

#[test]
fn runs_that_once_found_a_fault_find_none() {
    let links = [5263, 12466, 27242, 29635, 72745].map(|seed| (seed, Carrier::Links));
    for (seed, carrier) in links.into_iter().chain([(588, Carrier::Mailboxes)]) {
        assert_eq!(chaos::run(seed, carrier, None, &mut Tally::new()), Ok(()), "seed {seed}");
    }
}
