//! Every proof is checked by brute force on the reducer.

use uttt_engine::{Engine, Proof};
use uttt_rules::{GameState, Owner, RuleSet, Settings, initialize_game_manager};

use crate::support::*;

fn holds(state: &GameState, proof: Proof) -> bool {
    match proof.winner {
        Owner::Player(seat) => forces_win(state, seat, proof.moves),
        Owner::Tied => (0..state.settings().players()).all(|seat| !forces_win(state, seat, u32::MAX)),
    }
}

/// Brute force can afford positions with few empty cells, and short wins.
fn is_affordable(state: &GameState, proof: Proof) -> bool {
    let settings = state.settings();
    let is_open = |board| settings.rules() == RuleSet::Classic || state.owner(board).is_none();
    let cells = settings.tiles().into_iter().filter(|tile| tile.level() == settings.depth());
    let empty = cells.filter(|&cell| state.owner(cell).is_none() && cell.ancestors().all(is_open));
    empty.count() <= 9 || (proof.winner != Owner::Tied && proof.moves <= 3)
}

fn check_endings(settings: Settings) {
    let mut engine = Engine::new(1);
    let mut wins = 0;
    let mut draws = 0;
    for seed in 0..40 {
        let states = random_game(settings, seed);
        // Forwards, as in a game, so that each search inherits the table of the one before.
        for state in &states[states.len().saturating_sub(11)..states.len() - 1] {
            let analysis = examine(&mut engine, state, 2_000);
            let Some(proof) = analysis.proof.filter(|&proof| is_affordable(state, proof)) else { continue };
            assert!(holds(state, proof), "{proof:?} in {state:?}");
            let moves = proof.moves - u32::from(proof.winner == Owner::Player(state.turn()));
            assert!(
                holds(&after(state, analysis.best.unwrap()), Proof { moves, ..proof }),
                "{analysis:?} in {state:?}"
            );
            wins += u32::from(proof.moves > 1);
            draws += u32::from(proof.winner == Owner::Tied);
        }
    }
    assert!(wins > 0 && draws > 0, "{wins} wins and {draws} draws were checked under {settings:?}");
}

#[test]
fn proofs_hold_on_the_tuned_path() {
    check_endings(usual(RuleSet::Standard));
    check_endings(usual(RuleSet::Classic));
}

#[test]
fn proofs_hold_with_picks_and_with_three_players() {
    check_endings(usual(RuleSet::Pick));
    check_endings(settings(RuleSet::Classic, 3, 3, 2, 3, 0).unwrap());
}

#[test]
fn plain_tic_tac_toe_is_proven_a_draw() {
    let state = initialize_game_manager(settings(RuleSet::Classic, 3, 3, 1, 2, 0).unwrap());
    let analysis = examine(&mut Engine::new(1), &state, 2_000_000);
    assert_eq!(analysis.proof, Some(Proof { winner: Owner::Tied, moves: 0 }));
    assert_eq!(analysis.chances, [0.5, 0.5]);
}
