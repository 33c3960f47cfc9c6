use std::{
    path::{Path, PathBuf},
    process::Stdio,
};

use serde_json::Value;
use tempfile::TempDir;
use tokio::{io::AsyncWriteExt, process::Command};

use crate::{lab::Host, paths::program, process::Process, servers::Authority, wait::within};

pub const LOOPBACK: [&str; 2] = ["/ip4/127.0.0.1/udp/0/quic-v1", "/ip4/127.0.0.1/tcp/0"];

/// A data folder, and the network that `uttt` runs on with it.
pub struct Device {
    folder: TempDir,
    launcher: Vec<String>,
    /// Flags for every command that uses the network.
    pub network: Vec<String>,
    /// A build of `uttt` to run in place of this workspace's.
    pub program: Option<PathBuf>,
}

impl Default for Device {
    fn default() -> Self {
        Self::listening_on(&LOOPBACK)
    }
}

impl Device {
    pub fn listening_on(addresses: &[&str]) -> Self {
        let network = addresses.iter().map(|address| format!("--listen={address}")).collect();
        Self { folder: tempfile::tempdir().unwrap(), launcher: Vec::new(), network, program: None }
    }

    /// A device in the lab, which listens as a user's would.
    pub fn on(host: &Host) -> Self {
        Self::listening_on(&[]).in_the_lab(host)
    }

    /// A device that has only the loopback of `host`, so that whatever it dials is the test's own.
    pub fn shut_in(host: &Host) -> Self {
        Self::default().in_the_lab(host)
    }

    pub fn in_the_lab(self, host: &Host) -> Self {
        Self { launcher: host.launcher(), ..self }
    }

    pub fn with(mut self, flags: &[&str]) -> Self {
        self.network.extend(flags.iter().map(ToString::to_string));
        self
    }

    pub fn trusting(mut self, authority: &Authority) -> Self {
        self.launcher.extend(["env".to_owned(), format!("UTTT_CA_FILE={}", authority.file().display())]);
        self
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Replaces all that is in the folder with a copy of `other`'s. Neither may be in use.
    pub fn copy_folder_from(&self, other: &Self) {
        for file in std::fs::read_dir(self.folder()).unwrap() {
            std::fs::remove_file(file.unwrap().path()).unwrap();
        }
        for file in std::fs::read_dir(other.folder()).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), self.folder().join(file.file_name())).unwrap();
        }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let uttt = self.program.clone().unwrap_or_else(|| program("uttt"));
        let mut words = self.launcher.iter().map(Into::into).chain([uttt]);
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .args(arguments)
            .env("UTTT_DATA_DIR", self.folder())
            .env("LANGUAGE", "en")
            .env("TZ", "UTC");
        if ["host", "join", "resume", "pipe", "check"].contains(&arguments[0]) {
            command.args(&self.network);
        }
        command
    }

    /// Starts a command with `--json`.
    pub fn start(&self, arguments: &[&str]) -> Run {
        Run { process: Process::spawn(self.command(arguments).arg("--json")), printed: Vec::new() }
    }

    /// Runs a command to its end: whether it succeeded, its output and its errors.
    pub async fn run(&self, arguments: &[&str], input: &[u8]) -> (bool, String, String) {
        let mut command = self.command(arguments);
        let command =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let feed = async move { stdin.write_all(input).await.ok() };
        let (_, output) =
            within("uttt to finish", async { tokio::join!(feed, child.wait_with_output()) }).await;
        let output = output.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.success(), text(output.stdout), text(output.stderr))
    }

    /// One visit by post: runs a command with `--json` to its end, and gives what it printed.
    pub async fn visit(&self, arguments: &[&str], input: &str) -> Vec<Value> {
        let (is_well, output, errors) = self.run(&[arguments, &["--json"]].concat(), input.as_bytes()).await;
        assert!(is_well, "{arguments:?} with {input:?}: {errors}");
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Hosts a match, leaves at once, and gives its invite.
    pub async fn host_by_post(&self, flags: &[&str]) -> String {
        let printed = self.visit(&[&["host"], flags].concat(), "").await;
        printed[0]["invite"].as_str().expect("the invite comes first").to_owned()
    }

    /// Gives the file, which lies in the data folder.
    pub async fn back_up(&self) -> PathBuf {
        let file = self.folder().join("player.uttt-backup");
        self.visit(&["backup", file.to_str().unwrap()], "").await;
        file
    }

    /// Gives what the file holds.
    pub async fn restore(&self, file: &Path) -> Value {
        self.visit(&["restore", file.to_str().unwrap()], "").await.remove(0)
    }

    /// The clicks of the latest game, as saved.
    pub async fn saved_clicks(&self) -> Vec<String> {
        let (_, record, errors) = self.run(&["export"], b"").await;
        let games = uttt_rules::record::read(record.as_bytes()).unwrap_or_else(|_| panic!("{errors}"));
        games[0].moves.iter().map(ToString::to_string).collect()
    }
}

/// A command that prints JSON.
pub struct Run {
    pub process: Process,
    pub printed: Vec<Value>,
}

impl Run {
    /// Reads up to the next object that `wanted` holds for.
    pub async fn until(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let search = async {
            while self.read().await {
                if let Some(found) = self.printed.last().filter(|last| wanted(last)) {
                    return found.clone();
                }
            }
            panic!("the output ended before {what}: {:?}", self.printed.last());
        };
        within(what, search).await
    }

    pub async fn invite(&mut self) -> String {
        let first = self.until("the invite", |_| true).await;
        first["invite"].as_str().expect("the invite comes first").to_owned()
    }

    pub async fn click(&mut self, seq: usize) {
        if self.clicks().len() < seq {
            self.until(&format!("click {seq}"), |object| object["seq"] == seq).await;
        }
    }

    /// The line that ends the game, once the command has exited well.
    pub async fn end(&mut self) -> Value {
        let end = self.until("the end of the game", |object| object.get("winner").is_some()).await;
        assert!(self.process.exit().await.success());
        end
    }

    /// `kill -9`. Returns the clicks that it had confirmed.
    pub async fn kill(mut self) -> Vec<String> {
        self.process.signal("KILL");
        while self.read().await {}
        self.process.exit().await;
        self.clicks()
    }

    pub fn clicks(&self) -> Vec<String> {
        let clicks = self.printed.iter().filter(|object| object.get("seq").is_some()).zip(1..);
        clicks
            .inspect(|(click, seq)| assert_eq!(click["seq"], *seq))
            .map(|(c, _)| c["tileId"].as_str().unwrap().into())
            .collect()
    }

    async fn read(&mut self) -> bool {
        let line = self.process.line().await;
        self.printed.extend(line.as_ref().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        line.is_some()
    }
}
