//! Stock Nostr relays, from two independent makers.

use std::{
    fs::{self, File},
    path::PathBuf,
};

use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;
use tokio_tungstenite::{connect_async, tungstenite::Message};
use uttt_mail::nostr::{Event, KIND, Reply};

use crate::{
    lab::Host,
    paths::checkout,
    process::{Process, free_port},
    wait::{until, within},
};

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// `nostr-sdk`, on LMDB. It keeps only the latest of each slot.
    Sdk,
    /// `nostr-relay`, on SQLite.
    Sqlite,
}

pub struct Mailbox {
    process: Process,
    folder: TempDir,
    place: Place,
}

#[derive(Clone)]
struct Place {
    kind: Kind,
    launcher: Vec<String>,
    address: String,
    port: u16,
}

impl Mailbox {
    pub async fn start(kind: Kind) -> Self {
        Self::at(Place { kind, launcher: Vec::new(), address: "127.0.0.1".into(), port: free_port() }).await
    }

    /// On a host in the lab.
    pub async fn on(host: &Host, address: &str, kind: Kind) -> Self {
        Self::at(Place { kind, launcher: host.launcher(), address: address.into(), port: free_port() }).await
    }

    async fn at(place: Place) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let address = &place.address;
        let port = place.port.to_string();
        fs::create_dir(folder.path().join("database")).unwrap();
        let mut command = match place.kind {
            Kind::Sdk => {
                let mut command = place.command("python");
                command.arg(checkout().join("tests/mailbox.py")).args([address, &port, "database"]);
                command
            }
            Kind::Sqlite => {
                let storage = json!({
                    "sqlalchemy.url": "sqlite+aiosqlite:///database/events.sqlite",
                    "validators": ["nostr_relay.validators.is_not_too_large", "nostr_relay.validators.is_signed"],
                });
                let config = json!({"storage": storage, "gunicorn": {"bind": format!("{address}:{port}")}});
                fs::write(folder.path().join("config.yaml"), config.to_string()).unwrap();
                let mut command = place.command("nostr-relay");
                command.args(["-c", "config.yaml", "serve"]);
                command
            }
        };
        let log = File::create(folder.path().join("log")).unwrap();
        let process = Process::spawn(command.current_dir(&folder).env("HOME", folder.path()).stderr(log));
        let mailbox = Self { process, folder, place };
        until("the mailbox to answer", async || mailbox.answers().await.then_some(())).await;
        mailbox
    }

    async fn answers(&self) -> bool {
        if self.place.launcher.is_empty() {
            return connect_async(self.url()).await.is_ok();
        }
        // The lab cannot be dialled from outside it.
        self.process.sees_listener_at(self.place.port)
    }

    pub fn port(&self) -> u16 {
        self.place.port
    }

    pub fn url(&self) -> String {
        format!("ws://{}:{}", self.place.address, self.place.port)
    }

    /// The flag that makes a device use it.
    pub fn flag(&self) -> String {
        format!("--mailbox={}", self.url())
    }

    pub fn signal(&self, name: &str) {
        self.process.signal(name);
    }

    /// The same address, with nothing stored.
    pub async fn wiped(self) -> Self {
        let place = self.place.clone();
        drop(self);
        until("the port to be free", async || std::net::TcpListener::bind(("127.0.0.1", place.port)).ok())
            .await;
        Self::at(place).await
    }

    /// Every byte of its database's files.
    pub fn database(&self) -> Vec<u8> {
        let files = fs::read_dir(self.folder.path().join("database")).unwrap();
        files.flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect()
    }

    pub async fn events(&self) -> Vec<Event> {
        let request = json!(["REQ", "all", {"kinds": [KIND], "limit": 500}]);
        let replies = self.exchange(request, |reply| matches!(reply, Reply::EndOfStored { .. })).await;
        replies
            .into_iter()
            .filter_map(|reply| if let Reply::Event(event) = reply { Some(event) } else { None })
            .collect()
    }

    /// Whether it was taken.
    pub async fn post(&self, event: &Event) -> bool {
        let replies = self.exchange(json!(["EVENT", event]), |reply| matches!(reply, Reply::Ok { .. })).await;
        matches!(replies.last(), Some(Reply::Ok { is_accepted: true, .. }))
    }

    async fn exchange(&self, request: Value, is_last: impl Fn(&Reply) -> bool) -> Vec<Reply> {
        let (mut socket, _) = connect_async(self.url()).await.unwrap();
        socket.send(Message::text(request.to_string())).await.unwrap();
        let mut replies = Vec::new();
        while !replies.last().is_some_and(&is_last) {
            let message = within("the mailbox's reply", socket.next()).await.unwrap().unwrap();
            replies.extend(message.to_text().ok().and_then(Reply::read));
        }
        replies
    }
}

impl Place {
    fn command(&self, program: &str) -> Command {
        let installed = std::env::var_os("UTTT_MAILBOXES").expect("the mailboxes are installed by ./x test");
        let program = PathBuf::from(installed).join("bin").join(program);
        let mut words = self.launcher.iter().map(PathBuf::from).chain([program]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words);
        command
    }
}
