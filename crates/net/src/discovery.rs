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

/// How often to ask, and how long an answer holds. A device answers its own questions too, which renews it
/// for all who listen. At either pace it asks as it starts, and answers others at once.
const URGENT: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(15));
const AT_REST: (Duration, Duration) = (Duration::from_secs(20), Duration::from_secs(70));

/// Announces and looks for as long as it lives.
pub(crate) struct Discovery {
    pub is_urgent: bool,
    _stop_on_drop: oneshot::Sender<()>,
}

impl Discovery {
    pub fn start(
        me: PeerId,
        addresses: Vec<Multiaddr>,
        is_urgent: bool,
        found: mpsc::Sender<mdns::Event>,
    ) -> Self {
        let (query_interval, ttl) = if is_urgent { URGENT } else { AT_REST };
        let config = mdns::Config { ttl, query_interval, enable_ipv6: false };
        let (stop, stopped) = oneshot::channel();
        let run = move || -> std::io::Result<()> {
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                tokio::select! {
                    outcome = discover(me, addresses, config, found) => outcome,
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
            Ok(_) => debug!(every = ?query_interval, "looking for nearby devices by mDNS"),
            Err(error) => warn!(%error, "mDNS cannot start"),
        }
        Self { is_urgent, _stop_on_drop: stop }
    }
}

async fn discover(
    me: PeerId,
    addresses: Vec<Multiaddr>,
    config: mdns::Config,
    found: mpsc::Sender<mdns::Event>,
) -> std::io::Result<()> {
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
