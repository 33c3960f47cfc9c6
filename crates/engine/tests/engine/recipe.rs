use std::collections::{HashMap, HashSet};

use uttt_engine::{Engine, Level, tuned::Position};
use uttt_rules::{GameState, Owner, RuleSet, TileId, initialize_game_manager};

use crate::support::*;

/// All that the engine reads from a state: the position, and the boards whose centre it has.
type Situation = (Position, u16);

/// The most clicks that the engine, which is in turn, needs against any replies. The reducer plays every
/// new situation; the quick board, which is held to it elsewhere, only recognises those seen before.
fn longest_win(
    engine: &mut Engine,
    state: &GameState,
    (position, centres): Situation,
    seen: &mut HashMap<Situation, u32>,
) -> u32 {
    let win = Some(Owner::Player(state.turn()));
    let click = engine.choose(state, Level::STRONGEST, &NEVER).unwrap();
    let played = after(state, click);
    assert!(played.winner().is_none() || played.winner() == win, "{played:?}");
    let position = position.after(position.moves().find(|step| step.tile() == Some(click)).unwrap());
    let centres = centres | u16::from(click.digits()[1] == 4) << click.digits()[0];
    let lengths = position.moves().map(|reply| {
        let next = (position.after(reply), centres);
        seen.get(&next).copied().unwrap_or_else(|| {
            let answered = after(&played, reply.tile().unwrap());
            assert!(answered.winner().is_none() || answered.winner() == win, "{answered:?}");
            let clicks =
                if answered.winner() == win { 0 } else { longest_win(engine, &answered, next, seen) };
            seen.insert(next, clicks);
            clicks
        })
    });
    1 + lengths.max().unwrap_or(0)
}

#[test]
fn the_top_level_wins_classic_against_every_reply() {
    let start = initialize_game_manager(usual(RuleSet::Classic));
    let situation = (Position::of(&start).unwrap(), 0);
    assert_eq!(longest_win(&mut Engine::new(1), &start, situation, &mut HashMap::new()), 22);
}

#[test]
fn the_top_level_sees_the_forced_win_on_both_turns_until_it_is_thrown_away() {
    let mut state = initialize_game_manager(usual(RuleSet::Classic));
    let proofs = ["44", "40", "04", "41", "10"].map(|click| {
        state = after(&state, click.parse().unwrap());
        examine(&mut Engine::new(1), &state, 1_000)
            .proof
            .map(|proof| (proof.winner.player().unwrap(), proof.moves))
    });
    assert_eq!(proofs, [Some((0, 21)), Some((0, 21)), Some((0, 20)), Some((0, 20)), None]);
}

/// The clicks of a game that the top level starts from seat `first`, against replies drawn from a seed.
fn won_game(engine_seed: u64, replies_seed: u64, first: u8) -> Vec<TileId> {
    let mut engine = Engine::new(engine_seed);
    let mut replies = fastrand::Rng::with_seed(replies_seed);
    let mut state = initialize_game_manager(settings(RuleSet::Classic, 3, 3, 2, 2, first.into()).unwrap());
    let mut clicks = Vec::new();
    while state.winner().is_none() {
        let is_own = state.turn() == first;
        let click = if is_own {
            engine.choose(&state, Level::STRONGEST, &NEVER)
        } else {
            replies.choice(state.legal_clicks())
        };
        state = after(&state, click.unwrap());
        clicks.extend(click);
    }
    assert_eq!(state.winner(), Some(Owner::Player(first)));
    clicks
}

#[test]
fn the_win_can_vary_against_the_same_replies_and_from_either_seat() {
    assert!((0..20).any(|replies| won_game(1, replies, 1) != won_game(2, replies, 1)));
}

#[test]
fn fair_starts_vary_and_are_even_and_escape_the_recipe() {
    for rules in [RuleSet::Classic, RuleSet::Standard] {
        let mut engine = Engine::new(3);
        let openings: HashSet<_> = (0..5).map(|_| engine.fair_start(usual(rules)).unwrap()).collect();
        assert_eq!(openings.len(), 5);
        for opening in openings {
            assert_ne!(opening[0].to_string(), "44");
            let state = opening
                .iter()
                .fold(initialize_game_manager(usual(rules)), |state, &click| after(&state, click));
            let analysis = examine(&mut Engine::new(4), &state, 100_000);
            assert!(analysis.proof.is_none() && (analysis.chances[0] - 0.5).abs() < 0.06, "{analysis:?}");
        }
    }
}

#[test]
fn only_the_usual_two_player_game_has_a_fair_start() {
    for settings in every_kind_of_settings() {
        let shape = (settings.size(), settings.depth(), settings.players());
        let expected = shape == (3, 2, 2) && settings.rules() != RuleSet::Pick;
        assert_eq!(settings.has_fair_start(), expected);
        assert_eq!(Engine::new(1).fair_start(settings).is_some(), expected);
    }
}
