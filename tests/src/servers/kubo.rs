use std::{fs, process::Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{lab::Host, process::Process, wait::within};

/// An IPFS node in the lab: Go's libp2p, standing in for the public network.
pub struct Kubo {
    pub address: String,
    _process: Process,
    _folder: TempDir,
}

impl Kubo {
    /// On a host at `44.N.0.1`. `relay_limits` overrides some of Kubo's `Swarm.RelayService`.
    pub async fn start(host: &Host, number: u8, bootstrap: Option<&Self>, relay_limits: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let ipfs = || {
            let mut command = host.command("ipfs");
            command.env("IPFS_PATH", folder.path()).env("IPFS_TELEMETRY", "off").stderr(Stdio::null());
            command
        };
        assert!(ipfs().args(["init", "--profile=test"]).output().await.unwrap().status.success());
        let path = folder.path().join("config");
        let mut config: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let places =
            ["tcp/4001", "udp/4001/quic-v1"].map(|transport| format!("/ip4/44.{number}.0.1/{transport}"));
        config["Addresses"]["Swarm"] = json!(places);
        config["Bootstrap"] = json!(bootstrap.map(|node| &node.address).as_slice());
        config["Routing"]["Type"] = json!("dhtserver");
        config["Internal"]["Libp2pForceReachability"] = json!("public");
        config["Swarm"]["RelayService"] = relay_limits;
        fs::write(&path, config.to_string()).unwrap();

        let mut process = Process::spawn(ipfs().arg("daemon"));
        let ready = async { while process.line().await.expect("Kubo starts") != "Daemon is ready" {} };
        within("Kubo", ready).await;
        let address = format!("{}/p2p/{}", places[0], config["Identity"]["PeerID"].as_str().unwrap());
        Self { address, _process: process, _folder: folder }
    }
}
