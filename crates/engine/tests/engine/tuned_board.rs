use uttt_engine::tuned::{Position, Variant, features};
use uttt_rules::{Owner, Patch, RuleSet, TileId, initialize_game_manager};

use crate::support::*;

#[test]
fn follows_the_reducer_move_for_move() {
    for rules in [RuleSet::Classic, RuleSet::Standard] {
        let mut ends_by_tie = 0;
        for seed in 0..2_000 {
            let states = random_game(settings(rules, 3, 3, 2, 2, seed % 2).unwrap(), seed as u64);
            let mut position = Position::of(&states[0]).unwrap();
            for (before, state) in states.iter().zip(&states[1..]) {
                let step = position.moves().find(|step| step.tile() == state.last_move()).unwrap();
                position = position.after(step);
                let clicks: Vec<_> = position.moves().filter_map(|step| step.tile()).collect();
                assert_eq!(clicks, state.legal_clicks(), "seed {seed}");
                assert_eq!(
                    (position.turn(), position.winner()),
                    (state.turn().into(), state.winner()),
                    "seed {seed}"
                );
                assert_eq!(Position::of(state), Some(position), "seed {seed}");
                ends_by_tie += u32::from(state.winner() == Some(Owner::Player(1 - before.turn())));
            }
        }
        // The games must reach the rule that is easiest to get wrong: a tie that wins for the other player.
        assert_eq!(ends_by_tie > 0, rules == RuleSet::Classic);
    }
}

#[test]
fn counts_the_known_move_sequences() {
    let counts = |variant| [0, 1, 2, 6, 7].map(|plies| Position::start(variant).perft(plies));
    assert_eq!(counts(Variant::Classic), [1, 81, 720, 4_017_888, 33_702_480]);
    assert_eq!(counts(Variant::Standard), [1, 81, 720, 4_020_960, 33_782_544]);
}

#[test]
fn features_ignore_who_started() {
    for (seed, rules) in (0..40).zip([RuleSet::Classic, RuleSet::Standard].into_iter().cycle()) {
        let mut twin = initialize_game_manager(usual(rules).with_next_first());
        for state in &random_game(usual(rules), seed)[1..] {
            twin.click(state.last_move().unwrap()).unwrap();
            let [original, twin] = [state, &twin].map(|state| Position::of(state).unwrap());
            assert_eq!(features::words(&original), features::words(&twin), "seed {seed}");
        }
    }
}

#[test]
fn a_move_turns_with_the_board() {
    let quarter_turn = |tile: TileId| {
        tile.digits().iter().fold(TileId::ROOT, |id, digit| id.child(digit % 3 * 3 + 2 - digit / 3).unwrap())
    };
    for step in Position::start(Variant::Standard).moves() {
        assert_eq!(step.turned(5).tile(), step.tile().map(quarter_turn));
    }
}

#[test]
fn a_state_that_no_game_reaches_still_gets_a_legal_click_or_none() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut engine = uttt_engine::Engine::new(1);
    for seed in 0..600 {
        let depth = [2, 2, 2, 3][seed % 4];
        let settings = settings(RuleSet::ALL[seed % 3], 3, 3, depth, 2, 0).unwrap();
        let tiles = &settings.tiles()[1..];
        let owners = [None, Some(Owner::Tied), Some(Owner::Player(0)), Some(Owner::Player(1))];
        let changes =
            (0..rng.usize(..6)).map(|_| (*rng.choice(tiles).unwrap(), owners[rng.usize(..4)])).collect();
        let mut state = rng.choice(random_game(settings, seed as u64)).unwrap();
        state
            .apply(&Patch { owners: changes, focus: Some(tiles[rng.usize(..9)]), ..Patch::default() })
            .unwrap();
        let level = rng.choice(uttt_engine::Level::ALL).unwrap();
        let best = engine.think(&state, level, uttt_engine::Limits::nodes(100), &NEVER).analysis.best;
        let legal = state.legal_clicks();
        assert!(best.map_or(legal.is_empty(), |click| legal.contains(&click)), "{state:?}");
    }
}
