//! Today's `uttt pipe` answers release 1's transcript alike.

use std::collections::BTreeMap;

use serde_json::Value;
use uttt_tests::{Device, Lab, PATIENCE};

use super::{Script, fixture, pattern::Matcher};

/// Other events may be added, but one more of these would mislead a script.
const NEVER_EXTRA: [&str; 2] = ["problem", "opened"];

struct Player {
    script: Script,
    /// The events since its last request that no line has accounted for.
    unclaimed: Vec<Value>,
    _device: Device,
}

impl Player {
    /// Takes the first unclaimed event that fits, from `start` on, and returns where it was.
    fn claim(&mut self, matcher: &mut Matcher, pattern: &Value, start: usize) -> Result<usize, Vec<String>> {
        let mut differences = Vec::new();
        for index in start..self.unclaimed.len() {
            if self.unclaimed[index]["type"] != pattern["type"] {
                continue;
            }
            match matcher.fit(pattern, &self.unclaimed[index]) {
                Ok(()) => {
                    self.unclaimed.remove(index);
                    return Ok(index);
                }
                Err(difference) => differences.push(difference),
            }
        }
        Err(differences)
    }

    fn check_nothing_extra(&self, number: usize) {
        for event in &self.unclaimed {
            assert!(NEVER_EXTRA.iter().all(|kind| event["type"] != *kind), "before line {number}: {event}");
        }
    }

    async fn send(&mut self, matcher: &mut Matcher, line: &Value, number: usize) {
        self.check_nothing_extra(number);
        self.unclaimed = self.script.ask(&matcher.fill(&line["sends"])).await;
        let mut start = 0;
        for answer in line["answers"].as_array().unwrap() {
            start = self.claim(matcher, answer, start).unwrap_or_else(|differences| {
                panic!("line {number}: {} got no such {}: {differences:#?}", line["sends"], answer["type"])
            });
        }
    }

    async fn hear(&mut self, matcher: &mut Matcher, pattern: &Value, number: usize) {
        let deadline = tokio::time::Instant::now() + PATIENCE;
        while let Err(differences) = self.claim(matcher, pattern, 0) {
            let Ok(event) = tokio::time::timeout_at(deadline, self.script.next()).await else {
                panic!("line {number}: no such {} came: {differences:#?}", pattern["type"]);
            };
            self.unclaimed.push(event);
        }
    }
}

#[tokio::test]
async fn every_request_is_answered_as_release_1_answered_it() {
    let Some(lab) = Lab::new() else { return };
    let player = |name| {
        let device = Device::shut_in(&lab.hub);
        (name, Player { script: Script::start(&device), unclaimed: Vec::new(), _device: device })
    };
    let mut players = BTreeMap::from(["ann", "bo"].map(player));
    let mut matcher = Matcher::default();
    let transcript = std::fs::read_to_string(fixture("transcript.jsonl")).unwrap();
    for (text, number) in transcript.lines().zip(1..) {
        let line: Value = serde_json::from_str(text).unwrap();
        let player = players.get_mut(line["who"].as_str().unwrap()).unwrap();
        match line.get("hears") {
            Some(pattern) => player.hear(&mut matcher, pattern, number).await,
            None => player.send(&mut matcher, &line, number).await,
        }
    }
    for player in players.values() {
        player.check_nothing_extra(transcript.lines().count() + 1);
    }
}
