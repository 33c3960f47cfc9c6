//! The exact solver, against plain search on the reducer and against another solver's proofs.

use std::{
    fs,
    io::{self, Write},
    path::Path,
    thread,
};

use uttt_engine::tuned::{OutOfWork, Position, Solver};
use uttt_rules::{RuleSet, initialize_game_manager};

use crate::support::*;

#[test]
fn it_finds_just_the_wins_that_plain_search_does() {
    for rules in [RuleSet::Standard, RuleSet::Classic] {
        let mut lengths = [0; 4];
        for seed in 0..60 {
            let states = random_game(usual(rules), seed);
            for (state, seat) in states.iter().rev().take(9).flat_map(|state| [(state, 0), (state, 1)]) {
                let position = Position::of(state).unwrap();
                let mut solver = Solver::new(seat.into(), u64::MAX);
                // Downwards, so that what it has learnt of longer wins must not mislead it.
                for moves in (0..=3).rev() {
                    let plies = 2 * moves + u32::from(state.turn() != seat);
                    let wins = forces_win(state, seat, moves);
                    assert_eq!(
                        solver.wins_within(&position, plies),
                        Ok(wins),
                        "{seat} in {moves} in {state:?}"
                    );
                    lengths[moves as usize] += u32::from(wins);
                }
            }
        }
        assert!(lengths.is_sorted_by(|shorter, longer| shorter < longer), "{lengths:?}");
    }
}

#[test]
fn it_gives_up_when_its_work_is_done() {
    let position = Position::of(&random_game(usual(RuleSet::Standard), 1)[30]).unwrap();
    assert_eq!(Solver::new(0, 100).shortest_win(&position, 40), Err(OutOfWork));
}

/// The file is not part of the project, so this runs only where it lies beside it.
#[test]
fn it_agrees_with_the_proofs_of_ultimattt() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases/ultimattt-proofs.tsv");
    if !file.exists() {
        // The test runner would hide `eprintln!` in a test that passes.
        let test = thread::current().name().unwrap().to_owned();
        let line = format!(
            "SKIPPED {test}: there is no ../shared/cases/ultimattt-proofs.tsv, which is not part of the project\n"
        );
        return io::stderr().write_all(line.as_bytes()).unwrap();
    }
    let table = fs::read_to_string(file).unwrap();
    let mut solver = Solver::new(0, u64::MAX);
    for row in table.lines().skip(1) {
        let [_, _, "X", _, best, clicks] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let start = initialize_game_manager(usual(RuleSet::Standard));
        let state = clicks.split(' ').fold(start, |state, click| after(&state, click.parse().unwrap()));
        for state in [after(&state, best.parse().unwrap()), state] {
            let plies = solver.shortest_win(&Position::of(&state).unwrap(), 81 - state.moves()).unwrap();
            assert!(plies.is_some(), "{row}");
        }
    }
}
