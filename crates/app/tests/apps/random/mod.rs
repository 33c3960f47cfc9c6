//! Random players under random faults. These tests choose the scenarios, and check that the runs reach far enough.

mod player;
mod restores;
mod run;

use std::{
    ops::Range,
    panic::{RefUnwindSafe, catch_unwind},
};

use run::{Scenario, Transport, run};
use strum::VariantNames;
use uttt_api::{Action, Request};

use crate::{fakes::disk::Flaw, referee::Tally, violation::Violation};

const LINKS: Scenario =
    Scenario { transport: Transport::Links, is_timed: false, has_days: false, has_long_silences: false };
const MAILBOXES: Scenario = Scenario { transport: Transport::Mailboxes, ..LINKS };
const BOTH: Scenario = Scenario { transport: Transport::Both, ..LINKS };
const TIMED_LINKS: Scenario = Scenario { transport: Transport::Links, is_timed: true, ..LINKS };
const TIMED_BOTH: Scenario = Scenario { transport: Transport::Both, is_timed: true, ..LINKS };

const DAYS: Scenario = Scenario { transport: Transport::Both, has_days: true, ..LINKS };
const DAYS_BY_POST: Scenario = Scenario { transport: Transport::Mailboxes, ..DAYS };

/// A run that never reaches these has not shown much.
const MILESTONES: &[&str] = &[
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
    "options of a new game",
    "options of a rematch",
    "flags refused",
    "alerts",
    "hints",
    "positions reviewed",
    "games coached",
    "exercises",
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
    "statuses checked",
];

const MILESTONES_BY_POST: &[&str] = &[
    "seats taken",
    "clicks",
    "resignations",
    "offers accepted",
    "rematches",
    "lobbies closed",
    "sockets gone silent",
    "AnswerChallenge",
    "Sync",
    "GoOnline",
    "events lost",
    "events refused",
    "events rate-limited",
    "events replayed",
    "dates refused",
    "mailboxes wiped",
    "replies lost",
    "replies reordered",
];

const TIMED_MILESTONES: &[&str] = &["times run out", "games claimed", "reboots", "PauseClock", "Claim"];

/// Every request and action must succeed in the runs with links, unless it needs mailboxes, a clock, a long silence
/// or a restore. A new one fails this until the random player makes it.
fn requests_and_actions() -> Vec<&'static str> {
    let elsewhere = [
        "EndWithNoResult",
        "CarryOn",
        "GoOnline",
        "PauseClock",
        "Claim",
        "BackUp",
        "ReadBackup",
        "RestoreBackup",
    ];
    let all = [Request::VARIANTS, Action::VARIANTS].concat();
    // Only the app may flag a player or dispute a claim, and the referee checks that it refuses to be asked.
    all.into_iter().filter(|name| !["Flag", "Dispute"].contains(name) && !elsewhere.contains(name)).collect()
}

#[test]
fn whole_apps_leave_no_loose_end_through_every_fault() {
    simulate(LINKS, 1200, &[MILESTONES, &requests_and_actions()]);
}

#[test]
fn whole_apps_with_only_mailboxes_leave_none() {
    simulate(MAILBOXES, 300, &[MILESTONES_BY_POST]);
}

#[test]
fn whole_apps_with_links_and_mailboxes_apply_each_act_once() {
    simulate(BOTH, 300, &[MILESTONES_BY_POST, &["messages lost", "partitions"]]);
}

#[test]
fn clocks_that_drift_charge_each_player_for_their_own_turns_and_no_more() {
    simulate(
        TIMED_LINKS,
        600,
        &[TIMED_MILESTONES, &["turns timed", "claims disputed", "rematches", "computer moves"]],
    );
}

#[test]
fn timed_matches_with_links_and_mailboxes_leave_no_loose_end() {
    simulate(TIMED_BOTH, 150, &[TIMED_MILESTONES, &["clicks", "events lost"]]);
}

#[test]
fn days_for_each_move_cost_nobody_a_game_early_whatever_the_dates() {
    simulate(DAYS, 150, &[&["games claimed", "losses on days judged"]]);
    simulate(DAYS_BY_POST, 150, &[&["games claimed", "losses on days judged"]]);
}

#[test]
fn weeks_of_silence_and_wrong_dates_leave_every_phone_with_the_same_ending() {
    let milestones = ["EndWithNoResult", "CarryOn", "call-offs heard", "call-offs refused"];
    for scenario in [TIMED_LINKS, DAYS, LINKS, MAILBOXES, BOTH] {
        simulate(Scenario { has_long_silences: true, ..scenario }, 120, &[&milestones]);
    }
}

fn chosen_seeds() -> Option<Range<u64>> {
    let seeds = std::env::var("UTTT_SEEDS").ok()?;
    let (from, until) = seeds.split_once("..").expect("UTTT_SEEDS looks like 0..100");
    Some(from.parse().unwrap()..until.parse().unwrap())
}

fn simulate(scenario: Scenario, usual_seeds: u64, milestones: &[&[&str]]) {
    run_seeds(&format!("{scenario:?}"), usual_seeds, &milestones.concat(), |seed| run(seed, scenario, None));
}

/// With fewer than `usual_seeds` chosen, the milestones need not be reached.
fn run_seeds(
    name: &str,
    usual_seeds: u64,
    milestones: &[&str],
    run: impl Fn(u64) -> Result<Tally, Violation> + RefUnwindSafe,
) {
    let seeds = chosen_seeds().unwrap_or(0..usual_seeds);
    let mut total = Tally::new();
    let mut failures = Vec::new();
    for seed in seeds.clone() {
        // A panic is one more failed seed, so that a long run says which, and goes on.
        match catch_unwind(|| run(seed)) {
            Ok(Ok(tally)) => {
                tally.into_iter().for_each(|(event, count)| *total.entry(event).or_default() += count);
                continue;
            }
            Ok(Err(violation)) => println!("{name}, seed {seed}: {violation:?}"),
            Err(_) => println!("{name}, seed {seed}: it panicked"),
        }
        failures.push(seed);
    }
    println!("{name}, seeds {seeds:?}: {total:#?}");
    assert!(failures.is_empty(), "these seeds failed: {failures:?}");
    if seeds.count() as u64 >= usual_seeds {
        let missing: Vec<_> = milestones.iter().filter(|event| !total.contains_key(*event)).collect();
        assert!(missing.is_empty(), "the simulation never reached {missing:?}");
    }
}

/// `stories/broken_apps.rs` has the violations that take a random player too long to come upon.
#[test]
fn each_check_catches_a_deliberately_broken_app() {
    let caught_by = |scenario, flaw, is_expected: fn(&Violation) -> bool| {
        let is_caught = |seed: &u64| run(*seed, scenario, Some(flaw)).is_err_and(|found| is_expected(&found));
        let seed = (0..2000).find(is_caught).unwrap_or_else(|| panic!("{flaw:?} was never caught"));
        println!("{flaw:?} is caught at seed {seed}");
    };
    caught_by(LINKS, Flaw::StaysOffTheNetwork, |found| matches!(found, Violation::Undelivered(_)));
    caught_by(LINKS, Flaw::DeletesAtOnce, |found| matches!(found, Violation::EndingNeverArrived(_)));
    caught_by(LINKS, Flaw::LosesWrites, |found| matches!(found, Violation::ReleasedBeforeSaved));
    caught_by(LINKS, Flaw::ForgetsOptions, |found| matches!(found, Violation::WrongOptions(_)));
    caught_by(TIMED_LINKS, Flaw::ForgetsTheTime, |found| matches!(found, Violation::Mistimed(_)));
    let is_false_status = |found: &Violation| matches!(found, Violation::FalseStatus(_));
    caught_by(MAILBOXES, Flaw::BlamesTheHost, is_false_status);
    caught_by(MAILBOXES, Flaw::PostsInAdvance, is_false_status);
    caught_by(MAILBOXES, Flaw::TakesPostedForReceived, is_false_status);
    caught_by(LINKS, Flaw::ImaginesLinks, is_false_status);
}
