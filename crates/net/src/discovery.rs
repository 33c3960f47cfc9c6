//! mDNS, on a runtime of its own. libp2p's behaviour leaves its tasks running when it is dropped,
//! and never restarts one that has failed; dropping the runtime ends them all.

use std::{future::poll_fn, time::Duration};

use libp2p::{
    Multiaddr, PeerId,
    core::transport::ListenerId,
    mdns,
    swarm::{FromSwarm, NetworkBehaviour, NewListenAddr, ToSwarm},
};
use tokio::sync::{mpsc, oneshot};
use tracing::{debug, warn};

const QUERY_INTERVAL: Duration = Duration::from_secs(2);
const TIME_TO_LIVE: Duration = Duration::from_secs(15);

/// Announces and looks for as long as it lives.
pub(crate) struct Discovery {
    _stop_on_drop: oneshot::Sender<()>,
}

impl Discovery {
    pub fn start(me: PeerId, addresses: Vec<Multiaddr>, found: mpsc::Sender<mdns::Event>) -> Self {
        let (stop, stopped) = oneshot::channel();
        let run = move || -> std::io::Result<()> {
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                tokio::select! {
                    outcome = discover(me, addresses, found) => outcome,
                    _ = stopped => Ok(()),
                }
            })
        };
        // Where multicast is unavailable, invites still work.
        let thread = std::thread::Builder::new().name("mdns".into()).spawn(move || {
            if let Err(error) = run() {
                warn!(%error, "mDNS has failed, so nearby games are neither found nor announced");
            }
        });
        match thread {
            Ok(_) => debug!("looking for nearby devices by mDNS"),
            Err(error) => warn!(%error, "mDNS cannot start"),
        }
        Self { _stop_on_drop: stop }
    }
}

async fn discover(
    me: PeerId,
    addresses: Vec<Multiaddr>,
    found: mpsc::Sender<mdns::Event>,
) -> std::io::Result<()> {
    let config = mdns::Config { ttl: TIME_TO_LIVE, query_interval: QUERY_INTERVAL, enable_ipv6: false };
    let mut mdns = mdns::tokio::Behaviour::new(config, me)?;
    for addr in &addresses {
        mdns.on_swarm_event(FromSwarm::NewListenAddr(NewListenAddr {
            listener_id: ListenerId::next(),
            addr,
        }));
    }
    loop {
        if let ToSwarm::GenerateEvent(event) = poll_fn(|cx| mdns.poll(cx)).await
            && found.send(event).await.is_err()
        {
            return Ok(());
        }
    }
}
