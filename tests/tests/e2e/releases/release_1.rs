//! Today's program opens release 1's data folder whole, and plays on from it.

use std::{collections::BTreeMap, fs};

use serde_json::{Value, json};
use uttt_api::{GameView, Request};
use uttt_tests::{Device, Lab, Pipe};

use super::{Script, corrections, fixture, pattern::Matcher};

/// Its clock is a minute after the folder was made, since matches are given up on as they age.
fn device_of(lab: &Lab, player: &str) -> Device {
    let made = games().values().map(|game| game["summary"]["played"].as_i64().unwrap()).max().unwrap();
    let device = Device::shut_in(&lab.hub).with(&[&format!("--start-date={}", made + 60)]);
    for file in ["games.db", "device.key"] {
        fs::copy(fixture(player).join(file), device.folder().join(file)).unwrap();
    }
    device
}

fn read(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap()
}

/// What is expected of each of Ann's games, by its name.
fn games() -> BTreeMap<String, Value> {
    let mut games = serde_json::from_value(read("games.json")).unwrap();
    corrections::correct_games(&mut games);
    games
}

fn id(game: &Value) -> String {
    game["summary"]["id"].as_str().unwrap().into()
}

/// Gathers every difference, so that one run shows them all.
#[derive(Default)]
struct Differences(Vec<String>);

impl Differences {
    fn compare(&mut self, what: &str, said: &Value, actual: &Value) {
        if let Err(difference) = Matcher::default().fit(said, actual) {
            self.0.push(format!("{what}: {difference}"));
        }
    }

    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}

async fn list(script: &mut Script, finished: bool) -> Vec<Value> {
    let (mut games, mut after) = (Vec::new(), Value::Null);
    loop {
        let page = script.get("games", json!({"type": "games", "finished": finished, "after": after})).await;
        games.extend(page["games"].as_array().unwrap().iter().cloned());
        after = page["next"].clone();
        if after.is_null() {
            return games;
        }
    }
}

#[tokio::test]
async fn the_lists_results_and_preferences_are_as_they_were() {
    let Some(lab) = Lab::new() else { return };
    let (device, games, mut lists) = (device_of(&lab, "ann"), games(), read("lists.json"));
    corrections::correct_lists(&mut lists);
    let (mut script, mut differences) = (Script::start(&device), Differences::default());
    differences.compare("home", &lists["home"], &script.get("home", json!({"type": "home"})).await);
    let results = script.get("results", json!({"type": "results"})).await;
    differences.compare("results", &lists["results"], &results["opponents"]);
    for (which, finished) in [("unfinished", false), ("finished", true)] {
        let mut names = Vec::new();
        for summary in list(&mut script, finished).await {
            let (name, game) = games.iter().find(|(_, game)| summary["id"] == id(game)).unwrap();
            differences.compare(name, &game["summary"], &summary);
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
    let (mut script, mut differences) = (Script::start(&device), Differences::default());
    for (name, mut game) in games() {
        let request = |kind: &str| json!({"type": kind, "game": id(&game)});
        let replay = script.get("replay", request("replay")).await;
        let record = script.get("record", request("export")).await;
        let opened = script.get("opened", request("open")).await;
        differences.compare(
            &name,
            &json!({"game": game["summary"], "clicks": game["snapshot"]["clicks"]}),
            &replay,
        );
        differences.compare(&name, &game["record"], &record["text"]);
        // These two depend on whether the sockets have opened yet.
        if let Some(network) = game["snapshot"]["table"]["network"].as_object_mut() {
            network.extend(["invite", "hasNetwork"].map(|field| (field.into(), json!("*"))));
        }
        differences.compare(&name, &game["snapshot"], &opened["game"]);
    }
    differences.assert_none();
}

#[tokio::test]
async fn a_record_that_was_imported_is_still_known_as_that_game() {
    let Some(lab) = Lab::new() else { return };
    let device = device_of(&lab, "ann");
    let (mut script, games) = (Script::start(&device), games());
    for name in ["imported, unfinished", "imported, won", "imported, resigned", "imported, drawn"] {
        let imported =
            script.get("imported", json!({"type": "import", "text": games[name]["importedFrom"]})).await;
        assert_eq!(imported["games"], json!([id(&games[name])]), "{name}");
    }
}

async fn open(pipe: &mut Pipe, game: &Value) {
    assert_eq!(pipe.ask(Request::Open { game: id(game) }).await, []);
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
            open(pipe, &game).await;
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
    let (mut pair, games) = (devices.each_ref().map(Pipe::start), games());
    for name in ["hosted, lobby open", "moved, lobby open"] {
        open(&mut pair[0], &games[name]).await;
        pair[1].join(games[name]["invite"].as_str().unwrap(), false).await;
        Pipe::play_on(&mut pair, 2).await;
    }
    for role in ["hosted", "joined"] {
        for kind in ["playing", "online", "after a take-back", "rematch"] {
            let game = &games[&format!("{role}, {kind}")];
            for pipe in &mut pair {
                open(pipe, game).await;
            }
            Pipe::play_on(&mut pair, 2).await;
            assert_eq!(pair[1].game().clicks.len(), game["snapshot"]["clicks"].as_array().unwrap().len() + 2);
        }
        // The host comes first.
        pair.reverse();
    }
}
