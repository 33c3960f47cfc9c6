use std::fs::{self, File};

use serde_json::Value;

use crate::{
    app::Device,
    lab::Host,
    process::Process,
    wait::{until, within},
};

/// `uttt relay`.
pub struct Relay {
    pub process: Process,
    /// Its first line of output.
    pub address: String,
    pub device: Device,
}

impl Relay {
    /// On every address of a host in the lab.
    pub async fn on(host: &Host, flags: &[&str]) -> Self {
        Self::start(Device::on(host), flags).await
    }

    pub async fn start(device: Device, flags: &[&str]) -> Self {
        let log = File::create(device.folder().join("log")).unwrap();
        let mut command = device.command(&["relay", "--log-seconds=1"]);
        let mut process = Process::spawn(command.args(&device.network).args(flags).stderr(log));
        let address = within("the relay's address", process.line()).await.expect("the relay starts");
        Self { process, address, device }
    }

    /// The flag that makes a device use it.
    pub fn flag(&self) -> String {
        format!("--relay={}", self.address)
    }

    /// Waits for a line of its log.
    pub async fn logs(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        until(what, async || self.log().into_iter().find(&holds)).await
    }

    pub async fn until_unreserved(&self) {
        until("no reservation to be left", async || {
            self.log().pop().filter(|line| line["reservations"] == 0)
        })
        .await;
    }

    fn log(&self) -> Vec<Value> {
        let log = fs::read_to_string(self.device.folder().join("log")).unwrap();
        log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Asks it to stop, and returns its last line.
    pub async fn stop(&mut self) -> Value {
        self.process.signal("TERM");
        assert!(self.process.exit().await.success());
        self.logs("its last line", |line| line["event"] == "stopped").await
    }
}
