//! Games refereed by other implementations, and the perft table.

use std::{
    io::{self, Write},
    path::Path,
    thread,
};

use serde::Deserialize;
use uttt_rules::{Owner, Settings, TileId, initialize_game_manager, perft};

#[derive(Deserialize)]
struct Case {
    settings: Settings,
    moves: Vec<TileId>,
    legal: Vec<usize>,
    turns: Vec<u8>,
    winner: Owner,
}

fn replay_all(games: &str) -> usize {
    for (line, number) in games.lines().zip(1..) {
        let case: Case = serde_json::from_str(line).unwrap();
        let mut state = initialize_game_manager(case.settings);
        for (ply, &tile) in case.moves.iter().enumerate() {
            let seen = (state.legal_clicks().len(), state.turn());
            assert_eq!(seen, (case.legal[ply], case.turns[ply]), "game {number}, ply {ply}");
            state.click(tile).unwrap();
        }
        assert_eq!(state.winner(), Some(case.winner), "game {number}");
    }
    games.lines().count()
}

#[test]
fn fixture_games_replay() {
    assert!(replay_all(include_str!("../data/games.jsonl")) >= 36);
}

#[test]
fn all_refereed_games_replay_where_they_lie_beside_the_checkout() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases");
    if !folder.exists() {
        // The test runner would hide `eprintln!` in a test that passes.
        let test = thread::current().name().unwrap().to_owned();
        let line = format!("SKIPPED {test}: there is no ../shared/cases, which is not part of the project\n");
        return io::stderr().write_all(line.as_bytes()).unwrap();
    }
    for file in ["model-games.jsonl", "openspiel-games.jsonl"] {
        assert_eq!(replay_all(&std::fs::read_to_string(folder.join(file)).unwrap()), 400);
    }
}

#[test]
fn perft_matches_the_table() {
    for row in include_str!("../data/perft.txt").lines() {
        let (rules, counts) = row.split_once(' ').unwrap();
        let state =
            initialize_game_manager(serde_json::from_value(serde_json::json!({"rules": rules})).unwrap());
        for (count, plies) in counts.split(' ').zip(1..) {
            assert_eq!(perft(&state, plies).to_string(), count, "{rules} at {plies}");
        }
    }
}
