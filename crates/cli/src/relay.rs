//! `uttt relay`: its address on standard output, and a JSON log on standard error.

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use clap::value_parser;
use serde_json::{Value, json};
use uttt_net::{
    Multiaddr,
    relay::{Config, Limits, Load, Relay},
};
use uttt_protocol::Identity;

use crate::{
    args::FolderArgs,
    output::{say, warn},
};

#[derive(clap::Args)]
pub struct RelayArgs {
    /// Where to listen; can be repeated
    #[arg(long, value_name = "MULTIADDR", default_values = ["/ip4/0.0.0.0/tcp/4001", "/ip4/0.0.0.0/udp/4001/quic-v1"])]
    listen: Vec<Multiaddr>,
    /// Where players reach it; can be repeated [default: where it listens]
    #[arg(long, value_name = "MULTIADDR")]
    external: Vec<Multiaddr>,
    /// Another relay, to form one network with; can be repeated
    #[arg(long, value_name = "MULTIADDR")]
    bootstrap: Vec<String>,
    /// Phones connected at once
    #[arg(long, value_name = "N", default_value_t = 8000, value_parser = value_parser!(u32).range(1..))]
    max_connections: u32,
    /// The same from one IP address. A carrier puts many phones behind one
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    max_per_address: u32,
    /// Circuits at once; a relayed match has one for each guest
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u32).range(1..))]
    max_circuits: u32,
    /// The same for one phone
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
    max_per_peer: u32,
    /// Cut a circuit after this long; its match moves to a new one
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = value_parser!(u32).range(2..))]
    circuit_seconds: u32,
    /// Cut a circuit after this many KiB
    #[arg(long, value_name = "N", default_value_t = 4096, value_parser = value_parser!(u32).range(8..))]
    circuit_kib: u32,
    /// Log the load this often
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    log_seconds: u32,
    #[command(flatten)]
    folder: FolderArgs,
}

pub async fn relay(args: RelayArgs) -> Result<()> {
    // Apart from the player's key, which may be in the same data folder.
    let folder = args.folder.config()?.core.data_dir.join("relay");
    let mut fresh = [0; 32];
    getrandom::fill(&mut fresh)?;
    let seed = uttt_store::device_seed(&folder, fresh)
        .with_context(|| format!("the key in {}", folder.display()))?;
    let bootstrap = args.bootstrap.iter().map(|text| uttt_native::node_address(text).map_err(crate::explain));
    let config = Config {
        keypair: Identity::from_seed(seed).keypair(),
        listen: args.listen,
        external: args.external,
        bootstrap: bootstrap.collect::<Result<_>>()?,
        limits: Limits {
            connections: args.max_connections,
            connections_per_address: args.max_per_address,
            circuits: args.max_circuits,
            circuits_per_peer: args.max_per_peer,
            circuit_duration: Duration::from_secs(args.circuit_seconds.into()),
            circuit_bytes: u64::from(args.circuit_kib) << 10,
        },
    };
    let mut interrupted = std::pin::pin!(crate::interrupted()?);
    let mut relay = Relay::start(config).await.context("cannot listen")?;
    relay.addresses().iter().take(1).try_for_each(say)?;
    log("started", json!({"addresses": relay.addresses()}));

    loop {
        let period = tokio::time::timeout(Duration::from_secs(args.log_seconds.into()), relay.serve());
        tokio::select! {
            _ = period => log("load", describe(relay.load())),
            () = &mut interrupted => break,
        }
    }
    let load = relay.load();
    relay.stop().await;
    log("stopped", describe(load));
    Ok(())
}

fn describe(Load { connections, reservations, circuits, circuits_opened, refused }: Load) -> Value {
    json!({
        "connections": connections,
        "reservations": reservations,
        "circuits": circuits,
        "circuitsOpened": circuits_opened,
        "refused": refused,
    })
}

fn log(event: &str, mut fields: Value) {
    fields["event"] = event.into();
    fields["time"] = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().into();
    warn(fields);
}
