//! Several lines at once.

use std::collections::BTreeSet;

use uttt_engine::{Engine, Limits, Line, Ranking, Wanted};
use uttt_rules::{GameState, Owner, Patch, RuleSet, initialize_game_manager};

use crate::support::*;

fn rank_moves(state: &GameState, wanted: Wanted, nodes: u64) -> Ranking {
    Engine::new(1).rank_moves(state, wanted, Limits::nodes(nodes), &NEVER, |_| ())
}

#[test]
fn the_best_three_are_distinct_legal_lines_in_order_under_every_setting() {
    for (settings, seed) in every_kind_of_settings().into_iter().zip(0..).filter(|(all, _)| all.depth() < 3) {
        let states = random_game(settings, seed);
        for state in [&states[0], &states[states.len() / 2], &states[states.len() - 2]] {
            let lines = rank_moves(state, Wanted::Best(3), 300).lines;
            let clicks: BTreeSet<_> = lines.iter().map(|line| line.click).collect();
            assert_eq!(clicks.len(), state.legal_clicks().len().min(3), "{state:?}");
            assert!(lines.is_sorted_by(|a, b| a.chance >= b.chance), "{lines:?}");
            for line in lines {
                line.continuation.iter().fold(after(state, line.click), |state, &click| after(&state, click));
            }
        }
        assert_eq!(rank_moves(states.last().unwrap(), Wanted::Best(3), 300).lines, []);
    }
}

#[test]
fn each_lines_proof_holds_and_every_winning_move_is_near_the_best() {
    for rules in RuleSet::ALL {
        let mut proofs = 0;
        for seed in 0..25 {
            for state in random_game(usual(rules), seed).iter().rev().skip(1).take(5) {
                let mover = state.turn();
                let also = state.legal_clicks()[0];
                let lines = rank_moves(state, Wanted::Near { margin: 0.04, also }, 20_000).lines;
                for Line { click, proof, .. } in &lines {
                    let Some(proof) = proof.filter(|proof| proof.moves <= 3) else { continue };
                    let Owner::Player(winner) = proof.winner else { continue };
                    assert!(forces_win(
                        &after(state, *click),
                        winner,
                        proof.moves - u32::from(winner == mover)
                    ));
                    proofs += 1;
                }
                for click in state.legal_clicks() {
                    let is_due = click == also || forces_win(&after(state, click), mover, 1);
                    assert!(!is_due || lines.iter().any(|line| line.click == click), "{click} in {state:?}");
                }
            }
        }
        assert!(proofs > 20, "{proofs} under {rules:?}");
    }
}

#[test]
fn a_position_that_contradicts_itself_is_ranked_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    for settings in every_kind_of_settings().into_iter().filter(|all| all.size() == 3) {
        for _ in 0..20 {
            let tiles = settings.tiles();
            let density = rng.f32() * 1.2;
            let mut patch = Patch { focus: rng.choice(tiles.iter().copied().take(10)), ..Patch::default() };
            for tile in tiles.into_iter().skip(1) {
                let owner = rng.choice([Owner::Player(0), Owner::Player(1), Owner::Tied]);
                patch.owners.insert(tile, if rng.f32() < density { owner } else { None });
            }
            let mut state = initialize_game_manager(settings);
            if state.apply(&patch).is_ok() {
                let lines = rank_moves(&state, Wanted::Best(3), 100).lines;
                assert!(lines.iter().all(|line| state.legal_clicks().contains(&line.click)), "{state:?}");
            }
        }
    }
}

#[test]
fn analysis_knows_nothing_of_the_recipe() {
    let start = initialize_game_manager(usual(RuleSet::Classic));
    let state = ["44", "40"].iter().fold(start, |state, click| after(&state, click.parse().unwrap()));
    assert!(examine(&mut Engine::new(1), &state, 1_000).proof.is_some());
    assert_eq!(Engine::new(1).analyse(&state, Limits::nodes(100_000), &NEVER).proof, None);
    assert!(rank_moves(&state, Wanted::Best(3), 100_000).lines.iter().all(|line| line.proof.is_none()));
}
