//! Today's app against what each release saved. The README of each folder in `tests/fixtures` says what that is.

mod browser_store;
mod pending;
mod recording;
mod release_1;
mod release_2;

use std::{fs, path::PathBuf};

use serde_json::{Value, json};
use uttt_api::Request;
use uttt_tests::{Device, Lab, Pipe, Script, Transport, checkout};

fn fixture(name: &str) -> PathBuf {
    checkout().join("tests/fixtures").join(name)
}

fn read(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap()
}

/// A device with a copy of a data folder. Its date is set, since matches are given up on as they age. It is in a
/// namespace, since the folder names ports that only there are its own.
fn device_with(folder: &str, date: i64, lab: &Lab) -> Device {
    let device = Device::shut_in(&lab.hub).with(&[&format!("--start-date={date}")]);
    for file in ["games.db", "device.key"] {
        fs::copy(fixture(folder).join(file), device.folder().join(file)).unwrap();
    }
    device
}

async fn open(pipe: &mut Pipe, game: &Value) {
    assert_eq!(pipe.ask(Request::Open { game: game.as_str().unwrap().into() }).await, []);
}

/// The whole of a list. Its cards are then in `script.cards`.
async fn list(script: &mut Script<impl Transport>, filter: &Value) -> Value {
    let mut event = script.get("list", json!({"type": "showList", "filter": filter})).await;
    while event["list"]["more"] == true {
        event = script.get("list", json!({"type": "showMore"})).await;
    }
    event["list"].take()
}

/// The game that importing a record finds, which must be saved already.
async fn known_game(script: &mut Script<impl Transport>, record: &Value) -> Value {
    script.ask(json!({"type": "readRecords", "text": record})).await;
    let mut event = script.get("recordsSaved", json!({"type": "saveRecords"})).await;
    assert_eq!(event["report"]["added"], json!([]), "{record}");
    event["report"]["known"][0].take()
}

/// Gathers every difference, so that one run shows them all.
#[derive(Default)]
struct Differences(Vec<String>);

impl Differences {
    /// Today's JSON may have more fields than the recorded one.
    fn compare(&mut self, path: &str, recorded: &Value, actual: &Value) {
        match (recorded, actual) {
            // The keys of `owners` are tiles, so one more would be a mark, not a new field.
            (Value::Object(fields), Value::Object(actual)) if !path.ends_with(".owners") => {
                for (key, field) in fields {
                    match actual.get(key) {
                        Some(actual) => self.compare(&format!("{path}.{key}"), field, actual),
                        None => self.0.push(format!("{path}.{key} is missing")),
                    }
                }
            }
            (Value::Array(items), Value::Array(actual)) if items.len() == actual.len() => {
                for (index, (item, actual)) in items.iter().zip(actual).enumerate() {
                    self.compare(&format!("{path}[{index}]"), item, actual);
                }
            }
            _ if recorded != actual => self.0.push(format!("{path} was {recorded}, and is {actual}")),
            _ => {}
        }
    }

    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", self.0.join("\n"));
    }
}

#[test]
fn only_new_fields_are_let_through() {
    let recorded = json!({"gone": null, "list": [1], "owners": {"4": 0}, "table": {"draws": 0}});
    let actual = json!({"list": [1, 1], "owners": {"4": 0, "5": 1}, "table": {"draws": 1}, "new": true});
    let mut differences = Differences::default();
    differences.compare("game", &recorded, &actual);
    let paths: Vec<&str> = differences.0.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(paths, ["game.gone", "game.list", "game.owners", "game.table.draws"]);
}
