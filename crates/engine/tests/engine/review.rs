use std::time::Duration;

use uttt_engine::{Analysis, Engine, Limits, Proof, turning_points};
use uttt_rules::{GameState, Owner, RuleSet, TileId, initialize_game_manager};

use crate::support::*;

fn clicks_of(states: &[GameState]) -> Vec<TileId> {
    states.iter().filter_map(GameState::last_move).collect()
}

#[test]
fn finds_the_click_that_lost_a_drawn_game() {
    let mut states = vec![initialize_game_manager(settings(RuleSet::Classic, 3, 3, 1, 2, 0).unwrap())];
    for click in ["4", "1", "0", "8", "6", "3", "2"] {
        states.push(after(states.last().unwrap(), click.parse().unwrap()));
    }
    let mut engine = Engine::new(1);
    let analyses: Vec<_> = states.iter().map(|state| examine(&mut engine, state, 2_000_000)).collect();
    assert_eq!(turning_points(&states, &clicks_of(&states), &analyses), [1]);
}

#[test]
fn keeps_the_four_worst_in_order_and_spares_the_best_move() {
    let states = &random_game(usual(RuleSet::Standard), 1)[..8];
    let clicks = clicks_of(states);
    let analysis =
        |chance: f32| Analysis { best: Some(TileId::ROOT), chances: vec![chance, 1.0 - chance], proof: None };
    let mut analyses = [0.5, 0.3, 0.9, 0.1, 0.4, 0.0, 0.5, 0.45].map(analysis);
    analyses[2].best = Some(clicks[2]);
    assert_eq!(turning_points(states, &clicks, &analyses), [1, 3, 4, 5]);
    assert_eq!(turning_points(states, &clicks, &analyses[..2]), [0]);
    assert_eq!(turning_points(&[], &clicks, &[]), [0; 0]);
}

#[test]
fn a_finished_game_has_its_exact_score() {
    let mut winners = Vec::new();
    for seed in 0..20 {
        let state = random_game(settings(RuleSet::Pick, 3, 3, 2, 4, 0).unwrap(), seed).pop().unwrap();
        let winner = state.winner().unwrap();
        let chances =
            (0..4).map(|seat| winner.player().map_or(0.25, |winner| f32::from(winner == seat))).collect();
        let expected = Analysis { best: None, chances, proof: Some(Proof { winner, moves: 0 }) };
        assert_eq!(Engine::new(1).analyse(&state, Limits::time(Duration::ZERO), &NEVER), expected);
        winners.push(winner);
    }
    assert!(winners.contains(&Owner::Tied) && winners.iter().any(|&winner| winner != Owner::Tied));
}
