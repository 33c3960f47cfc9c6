use std::{collections::HashSet, time::Duration};

use uttt_engine::{Engine, Level, Limits};
use uttt_rules::{GameState, Owner, RuleSet, Settings, TileId, initialize_game_manager};

use crate::support::*;

/// As `choose`, but with no clock: the top level gets a count of nodes instead.
fn click(engine: &mut Engine, state: &GameState, level: Level) -> Option<TileId> {
    let own = Engine::limits_of(level, state);
    let limits = Limits { time: Duration::MAX, nodes: own.nodes.min(60_000), ..own };
    engine.think(state, level, limits, &NEVER).analysis.best
}

/// The average score of one seat at `level` among others at `rivals`.
fn score(settings: Settings, level: Level, rivals: Level, games: u8) -> f32 {
    let scores = (0..games).map(|game| {
        let seat = game % settings.players();
        let mut engines = [0, 1].map(|side| Engine::new(u64::from(game) * 2 + side));
        let mut state = initialize_game_manager(settings);
        loop {
            let side = usize::from(state.turn() != seat);
            match click(&mut engines[side], &state, [level, rivals][side]) {
                Some(click) => state = after(&state, click),
                None if state.winner() == Some(Owner::Tied) => break 1.0 / f32::from(settings.players()),
                None => break f32::from(state.winner() == Some(Owner::Player(seat))),
            }
        }
    });
    scores.sum::<f32>() / f32::from(games)
}

#[test]
fn levels_are_numbered_one_to_six() {
    assert_eq!((0..=7).filter_map(Level::new).map(Level::number).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn each_level_beats_the_one_below() {
    for (pair, games) in Level::ALL.windows(2).zip([100, 100, 100, 40, 12]) {
        let score = score(usual(RuleSet::Standard), pair[1], pair[0], games);
        assert!(score >= 0.7, "{pair:?}: {score}");
    }
}

#[test]
fn searching_beats_impulse_under_other_settings() {
    let others = [
        usual(RuleSet::Classic),
        usual(RuleSet::Pick),
        settings(RuleSet::Classic, 3, 3, 2, 3, 0).unwrap(),
        settings(RuleSet::Standard, 4, 3, 2, 2, 0).unwrap(),
        settings(RuleSet::Standard, 3, 3, 3, 2, 0).unwrap(),
    ];
    for settings in others {
        let score = score(settings, Level::ALL[2], Level::WEAKEST, 12);
        assert!(score >= 0.7, "{settings:?}: {score}");
    }
}

#[test]
fn every_level_varies_against_the_same_replies() {
    for rules in [RuleSet::Standard, RuleSet::Pick] {
        for level in Level::ALL {
            let mut engine = Engine::new(1);
            let mut opening = || {
                let mut state = initialize_game_manager(usual(rules));
                while state.moves() < 8 {
                    let own = (state.turn() == 1)
                        .then(|| engine.think(&state, level, Limits::nodes(2_000), &NEVER));
                    state = after(
                        &state,
                        own.and_then(|own| own.analysis.best).unwrap_or(state.legal_clicks()[0]),
                    );
                }
                state.canonical_bytes()
            };
            let openings: HashSet<_> = (0..8).map(|_| opening()).collect();
            assert!(openings.len() > 1, "{rules:?} at {level:?}");
        }
    }
}

#[test]
fn a_hint_does_not_change_how_a_lower_level_judges() {
    let state = &random_game(usual(RuleSet::Standard), 2)[20];
    let judge = |hint_nodes| {
        let mut engine = Engine::new(1);
        examine(&mut engine, state, hint_nodes);
        engine.think(state, Level::ALL[4], Limits::nodes(50_000), &NEVER)
    };
    assert_eq!(judge(1), judge(40_000));
}
