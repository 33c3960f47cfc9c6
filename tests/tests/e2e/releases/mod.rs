//! Today's program against what release 1 saved and said. See `tests/fixtures/release-1/README.md`.
//!
//! Each test runs in a namespace, since the fixtures name ports that only there are its own.

mod corrections;
mod release_1;
mod pattern;
mod transcript;

use serde_json::{Value, json};
use uttt_tests::{Device, Process, checkout, within};

fn fixture(name: &str) -> std::path::PathBuf {
    checkout().join("tests/fixtures/release-1").join(name)
}

/// `uttt pipe` as a script sees it: JSON, and none of today's types.
struct Script(Process);

impl Script {
    fn start(device: &Device) -> Self {
        Self(Process::spawn(&mut device.command(&["pipe"])))
    }

    async fn next(&mut self) -> Value {
        let mut event = serde_json::from_str(&self.0.line().await.expect("uttt pipe has ended")).unwrap();
        corrections::drop_date(&mut event);
        event
    }

    /// The events up to the `pong` of a `ping` that follows `request`.
    async fn ask(&mut self, request: &Value) -> Vec<Value> {
        self.0.write_line(&format!("{request}\n{}", json!({"type": "ping"}))).await;
        let mut events = Vec::new();
        let mut pongs_due = if request["type"] == "ping" { 2 } else { 1 };
        while pongs_due > 0 {
            let event = within(&format!("the answer to {request}"), self.next()).await;
            pongs_due -= u8::from(event["type"] == "pong");
            events.push(event);
        }
        events.pop();
        events
    }

    /// The answer of type `kind` to a request that must not be refused.
    async fn get(&mut self, kind: &str, request: Value) -> Value {
        let events = self.ask(&request).await;
        assert!(events.iter().all(|event| event["type"] != "problem"), "{request} got {events:?}");
        events
            .into_iter()
            .find(|event| event["type"] == kind)
            .unwrap_or_else(|| panic!("{request} got no {kind}"))
    }
}
