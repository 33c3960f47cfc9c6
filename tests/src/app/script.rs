//! The app as a script sees it: JSON, and none of today's types. So it can drive any release.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Device;
use crate::{process::Process, wait::within};

/// What carries requests to the app and events back, one to a line.
pub trait Transport {
    fn send(&mut self, request: &str) -> impl Future<Output = ()>;
    fn receive(&mut self) -> impl Future<Output = String>;
}

impl Transport for Process {
    async fn send(&mut self, request: &str) {
        self.write_line(request).await;
    }

    async fn receive(&mut self) -> String {
        self.line().await.expect("uttt pipe has ended")
    }
}

pub struct Script<T = Process> {
    transport: T,
    /// The open game's id.
    pub game: Value,
    pub table: Value,
    pub moves: usize,
    /// The latest card of each game that a list has shown, by its id.
    pub cards: BTreeMap<String, Value>,
    /// The latest event of each type, until a wait takes it.
    events: BTreeMap<String, Value>,
}

impl Script {
    pub fn start(device: &Device) -> Self {
        Self::over(Process::spawn(&mut device.command(&["pipe"])))
    }

    /// `kill -9`.
    pub async fn kill(mut self) {
        self.transport.signal("KILL");
        self.transport.exit().await;
    }

    /// Closes the app as a person would, so that it posts what is due.
    pub async fn close(mut self) {
        self.transport.close_input();
        assert!(self.transport.exit().await.success());
    }
}

impl<T: Transport> Script<T> {
    pub fn over(transport: T) -> Self {
        Self {
            transport,
            game: Value::Null,
            table: Value::Null,
            moves: 0,
            cards: BTreeMap::new(),
            events: BTreeMap::new(),
        }
    }

    pub async fn send(&mut self, request: &Value) {
        self.transport.send(&request.to_string()).await;
    }

    /// Makes a request that must not be refused, and waits until it is done.
    pub async fn ask(&mut self, request: Value) {
        self.send(&request).await;
        self.send(&json!({"type": "ping"})).await;
        self.event("pong", |_| true).await;
        assert_eq!(self.events.get("problem"), None, "after {request}");
    }

    /// Makes a request, and gives its answer, which is an event of type `kind`.
    pub async fn get(&mut self, kind: &str, request: Value) -> Value {
        self.events.remove(kind);
        self.ask(request).await;
        self.event(kind, |_| true).await
    }

    /// Waits until `holds` is true of the latest event of type `kind`, and takes that event.
    pub async fn event(&mut self, kind: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.until(&format!("a {kind} event"), |script| script.events.get(kind).is_some_and(&holds)).await;
        self.events.remove(kind).unwrap()
    }

    pub async fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let wait = async {
            while !holds(self) {
                let line = self.transport.receive().await;
                self.follow(serde_json::from_str(&line).unwrap());
            }
        };
        within(what, wait).await;
    }

    fn follow(&mut self, event: Value) {
        let kind = event["type"].as_str().unwrap();
        match kind {
            "opened" => {
                self.game = event["game"]["id"].clone();
                self.table = event["game"]["table"].clone();
                self.moves = event["game"]["clicks"].as_array().unwrap().len();
            }
            "updated" => {
                self.table = event["table"].clone();
                let patches = event["patches"].as_array().unwrap();
                if let Some(moves) = patches.iter().rev().find_map(|patch| patch["moves"].as_u64()) {
                    self.moves = moves as usize;
                }
            }
            "list" => {
                for card in event["list"]["cards"].as_array().unwrap() {
                    self.cards.insert(card["id"].as_str().unwrap().into(), card.clone());
                }
            }
            _ => {}
        }
        self.events.insert(kind.to_owned(), event);
    }
}
