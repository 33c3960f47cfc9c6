//! Today's program opens release 1's data folder whole, and plays on from it.

use super::pending::{Recorded, add_one};
use std::collections::BTreeMap;

use serde_json::{Value, json};
use uttt_api::GameView;
use uttt_tests::{Device, Lab, Pipe, Script};

use super::{Differences, device_with, known_game, list, open, read};

/// Its clock is a minute after the folder was made.
fn device_of(lab: &Lab, player: &str) -> Device {
    let made = games().values().map(|game| game["summary"]["played"].as_i64().unwrap()).max().unwrap();
    device_with(&format!("release-1/{player}"), made + 60, lab)
}

/// What is expected of each of Ann's games, by its name.
fn games() -> BTreeMap<String, Value> {
    let mut games: BTreeMap<String, Value> = serde_json::from_value(read("release-1/games.json")).unwrap();
    // Release 1 counted a match that never began as a draw. It has no result, and is stopped.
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
    for game in games.values_mut().filter(|game| game["snapshot"]["table"]["pending"].is_object()) {
        let [mut summary, mut record] = ["summary", "record"].map(|key| game[key].take());
        let [mut table, mut clicks] = ["table", "clicks"].map(|key| game["snapshot"][key].take());
        Recorded { summary: &mut summary, table: &mut table, clicks: &mut clicks, record: &mut record }
            .make_pending_act();
        table["hash"] = game["delivered"]["hash"].clone();
        game["snapshot"] =
            json!({"id": summary["id"], "state": summary["state"], "clicks": clicks, "table": table});
        game["summary"] = summary;
        game["record"] = record;
    }
    games
}

/// What is expected of her main screen, lists and results.
fn lists() -> Value {
    let mut lists = read("release-1/lists.json");
    // Release 1 listed a watched match as finished while it was being played.
    lists["finished"].as_array_mut().unwrap().retain(|name| name != "watched, playing");
    let unfinished = lists["unfinished"].as_array_mut().unwrap();
    let played_before = unfinished.iter().position(|name| name == "moved, lobby open").unwrap();
    unfinished.insert(played_before, json!("watched, playing"));
    // A guest's endings counted only once the host had them.
    let endings = ["joined, resignation undelivered", "joined, winning move undelivered"];
    unfinished.retain(|name| !endings.contains(&name.as_str().unwrap()));
    lists["finished"].as_array_mut().unwrap().splice(1..1, endings.map(Value::from));
    for count in ["wins", "losses", "losses"] {
        add_one(&mut lists["results"][0][count]);
    }
    // It counted the one game against level 4 as a win, though that began by Play from here, a move from the end.
    lists["results"].as_array_mut().unwrap().retain(|opponent| opponent["computer"] != 4);
    lists
}

fn id(game: &Value) -> &Value {
    &game["summary"]["id"]
}

/// Release 1's records had no date.
fn without_date(record: &Value) -> Value {
    let lines = record.as_str().unwrap().split_inclusive('\n');
    lines.filter(|line| !line.starts_with("[Date ")).collect::<String>().into()
}

#[tokio::test]
async fn the_lists_results_and_preferences_are_as_they_were() {
    let Some(lab) = Lab::new() else { return };
    let device = device_of(&lab, "ann");
    let games = games();
    let lists = lists();
    let mut script = Script::start(&device);
    let mut differences = Differences::default();
    differences.compare("home", &lists["home"], &script.get("home", json!({"type": "home"})).await);
    let results = script.get("results", json!({"type": "showList", "filter": {"shelf": "results"}})).await;
    differences.compare("results", &lists["results"], &results["opponents"]);
    for (which, shelf) in [("unfinished", "playing"), ("finished", "finished")] {
        let mut names = Vec::new();
        for listed in list(&mut script, &json!({"shelf": shelf})).await["games"].as_array().unwrap() {
            let (name, game) = games.iter().find(|(_, game)| id(game) == listed).unwrap();
            differences.compare(name, &game["summary"], &script.cards[listed.as_str().unwrap()]["summary"]);
            names.push(name);
        }
        differences.compare(which, &lists[which], &json!(names));
    }
    differences.assert_none();
}

#[tokio::test]
async fn every_game_replays_exports_and_opens_as_it_did() {
    let Some(lab) = Lab::new() else { return };
    let device = device_of(&lab, "ann");
    let mut script = Script::start(&device);
    let mut differences = Differences::default();
    for (name, mut game) in games() {
        let request = |kind: &str| json!({"type": kind, "game": id(&game)});
        let replay = script.get("replay", request("replay")).await;
        let record = script.get("record", request("export")).await;
        let opened = script.get("opened", request("open")).await;
        let replayed = json!({"game": game["summary"], "clicks": game["snapshot"]["clicks"]});
        differences.compare(&name, &replayed, &replay);
        differences.compare(&name, &game["record"], &without_date(&record["text"]));
        // These two depend on whether the sockets have opened yet.
        if let Some(network) = game["snapshot"]["table"]["network"].as_object_mut() {
            network.remove("invite");
            network.remove("hasNetwork");
        }
        differences.compare(&name, &game["snapshot"], &opened["game"]);
    }
    differences.assert_none();
}

#[tokio::test]
async fn a_record_that_was_imported_is_still_known_as_that_game() {
    let Some(lab) = Lab::new() else { return };
    let device = device_of(&lab, "ann");
    let games = games();
    let mut script = Script::start(&device);
    for name in ["imported, unfinished", "imported, won", "imported, resigned", "imported, drawn"] {
        assert_eq!(&known_game(&mut script, &games[name]["importedFrom"]).await, id(&games[name]), "{name}");
    }
}

#[tokio::test]
async fn all_that_was_on_its_way_arrives() {
    let Some(lab) = Lab::new() else { return };
    let devices = ["ann", "bo"].map(|player| device_of(&lab, player));
    let mut pipes = devices.each_ref().map(Pipe::start);
    let mut games = games();
    games.retain(|_, game| game.get("delivered").is_some());
    assert_eq!(games.len(), 15);
    for (name, game) in games {
        for pipe in &mut pipes {
            open(pipe, id(&game)).await;
        }
        for pipe in &mut pipes {
            let has_arrived = |view: &GameView| {
                view.table.hash == game["delivered"]["hash"] && view.table.pending.is_none()
            };
            pipe.until(&name, has_arrived).await;
            let GameView { state, table, .. } = pipe.game();
            let actual = json!({"hash": table.hash, "moves": state.moves(), "outcome": table.outcome, "offer": table.offer});
            assert_eq!(actual, game["delivered"], "{name}");
        }
    }
}

#[tokio::test]
async fn matches_play_on_and_an_old_invite_still_gives_a_seat() {
    let Some(lab) = Lab::new() else { return };
    let devices = ["ann", "bo"].map(|player| device_of(&lab, player));
    let games = games();
    let mut pair = devices.each_ref().map(Pipe::start);
    for name in ["hosted, lobby open", "moved, lobby open"] {
        open(&mut pair[0], id(&games[name])).await;
        pair[1].join(games[name]["invite"].as_str().unwrap(), false).await;
        Pipe::play_on(&mut pair, 2).await;
    }
    for role in ["hosted", "joined"] {
        for kind in ["playing", "online", "after a take-back", "rematch"] {
            let game = &games[&format!("{role}, {kind}")];
            for pipe in &mut pair {
                open(pipe, id(game)).await;
            }
            Pipe::play_on(&mut pair, 2).await;
            assert_eq!(pair[1].game().clicks.len(), game["snapshot"]["clicks"].as_array().unwrap().len() + 2);
        }
        // The host comes first.
        pair.reverse();
    }
}
