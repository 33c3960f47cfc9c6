//! Where today's program differs from release 1 on purpose. The fixtures stay as they were.

use std::collections::BTreeMap;

use serde_json::{Value, json};

pub fn correct_games(games: &mut BTreeMap<String, Value>) {
    // A match that never began was counted as a draw. It has no result, and is stopped.
    for name in ["hosted, lobby closed", "hosted, lobby closed half full", "joined, lobby closed half full"] {
        let game = games.get_mut(name).unwrap();
        game["summary"]["outcome"] = Value::Null;
        let result = "[Result \"draw\"]\n[Termination \"X resigned\"]\n";
        game["record"] = game["record"].as_str().unwrap().replace(result, "").into();
        let table = &mut game["snapshot"]["table"];
        table["outcome"] = Value::Null;
        table["draws"] = json!(0);
        table["network"]["link"] = json!("stopped");
        table["network"]["stoppedBy"] = json!({"code": "lobbyClosed", "values": {"seat": "0"}});
    }
}

pub fn correct_lists(lists: &mut Value) {
    // A watched match was listed as finished while it was being played.
    lists["finished"].as_array_mut().unwrap().retain(|name| name != "watched, playing");
    let unfinished = lists["unfinished"].as_array_mut().unwrap();
    let played_before = unfinished.iter().position(|name| name == "moved, lobby open").unwrap();
    unfinished.insert(played_before, json!("watched, playing"));

    // The one game against level 4 began by Play from here, a move from the end, and counted as a win.
    lists["results"].as_array_mut().unwrap().retain(|opponent| opponent["computer"] != 4);
}

/// Release 1's records had no date. One is let through, as a new field is.
pub fn drop_date(event: &mut Value) {
    if event["type"] == "record" {
        let lines = event["text"].as_str().unwrap().split_inclusive('\n');
        event["text"] = lines.filter(|line| !line.starts_with("[Date ")).collect::<String>().into();
    }
}
