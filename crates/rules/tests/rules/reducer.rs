use serde_json::json;
use uttt_rules::{Action, GameState, Patch, Refusal, TileId, record};

fn after(record: &str) -> GameState {
    record::read(record.as_bytes()).unwrap()[0].replay().unwrap()
}

fn id(text: &str) -> TileId {
    text.parse().unwrap()
}

#[test]
fn actions_and_patches_have_their_documented_json() {
    let action: Action = serde_json::from_value(json!({"type": "click", "tileId": "23"})).unwrap();
    let patch = after("[Rules classic]").dispatch(action).unwrap();
    let expected = json!({"owners": {"23": 0}, "turn": 1, "focus": "3", "lastMove": "23", "moves": 1});
    assert_eq!(serde_json::to_value(patch).unwrap(), expected);
}

#[test]
fn each_refusal_names_its_cause() {
    for (record, tile, refusal) in [
        ("44", "00", Refusal::WrongBoard { board: id("4") }),
        ("44", "44", Refusal::CellTaken),
        ("44", "4", Refusal::NotACell),
        ("44", "49", Refusal::NoSuchTile),
        ("[Rules pick]", "44", Refusal::MustPickBoard),
        ("[Rules pick] 4 40 43 41 44 42", "4", Refusal::BoardClosed { board: id("4") }),
        ("[Depth 1] 0 3 1 4 2", "8", Refusal::GameOver),
    ] {
        assert_eq!(after(record).click(id(tile)), Err(refusal), "{record}");
    }
}

#[test]
fn a_patch_that_does_not_fit_changes_nothing() {
    for patch in [json!({"owners": {"00": 0, "9": 1}}), json!({"turn": 2}), json!({"focus": "00"})] {
        let mut state = after("44");
        assert!(state.apply(&serde_json::from_value::<Patch>(patch).unwrap()).is_err());
        assert_eq!(state, after("44"));
    }
}

#[test]
fn the_winning_line_runs_from_end_to_end() {
    assert_eq!(after("[Depth 1] 2 0 6 1 4").winning_line(), Some(vec![id("2"), id("4"), id("6")]));
}
