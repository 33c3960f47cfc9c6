use std::time::Duration;

use uttt_engine::{Analysis, Engine, Limits, Proof};
use uttt_rules::{Owner, RuleSet};

use crate::support::*;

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
