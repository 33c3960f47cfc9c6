//! Between the core, which knows peers by their keys, and libp2p, which knows them by ids.

use std::sync::Arc;

use tokio::{
    runtime::Handle,
    sync::{Semaphore, oneshot},
    task::JoinHandle,
};
use uttt_api::{Code, Problem};
use uttt_app::{Input, NetEvent};
use uttt_net::{Event, Multiaddr, Net, OnlinePlan, Sender, Violation};
use uttt_protocol::{Fault, Identity, PlayerKey, Secret, wire};

use crate::{
    Config,
    inbox::{Arrival, Queue},
};

/// Past this, links are not read until the core has caught up.
const QUEUED_EVENTS: usize = 64;

pub(crate) struct Network {
    runtime: Handle,
    queue: Queue,
    running: Option<Running>,
}

struct Running {
    sender: Sender,
    stop_on_drop: oneshot::Sender<()>,
    task: JoinHandle<()>,
    permits: Arc<Semaphore>,
}

impl Network {
    pub fn new(runtime: Handle, queue: Queue) -> Self {
        Self { runtime, queue, running: None }
    }

    pub fn start(
        &mut self,
        identity: &Identity,
        bound_before: Vec<Multiaddr>,
        config: &Config,
    ) -> Result<(), Problem> {
        self.stop();
        let parse =
            |text: &String| text.parse().map_err(|_| Problem::from(Code::BadAddress).with("detail", text));
        let mut listen: Vec<Multiaddr> = config.listen.iter().map(parse).collect::<Result<_, _>>()?;
        if listen.is_empty() && config.listen_as_before {
            listen = uttt_net::listen_like(&bound_before);
        }
        let _on_runtime = self.runtime.enter();
        let net = Net::start(uttt_net::Config {
            keypair: identity.keypair(),
            protocol: wire::PROTOCOL,
            max_message_bytes: wire::MAX_MESSAGE_BYTES,
            farewell,
            listen,
            bound_before,
            silence: config.core.silence,
        });
        let net = net.map_err(|error| Problem::from(Code::CannotListen).with("detail", error))?;
        let (stop_on_drop, stopped) = oneshot::channel();
        let sender = net.sender().clone();
        let permits = Arc::new(Semaphore::new(QUEUED_EVENTS));
        let task = self.runtime.spawn(forward_to_core(net, self.queue.clone(), permits.clone(), stopped));
        self.running = Some(Running { sender, stop_on_drop, task, permits });
        Ok(())
    }

    pub fn follow(&self, plan: uttt_app::Plan) {
        let Some(running) = &self.running else { return };
        let find = plan.find.iter().filter_map(|(key, secret)| Some((key.peer_id()?, secret.topic())));
        running.sender.follow(uttt_net::Plan {
            dial: plan
                .dial
                .into_iter()
                .filter_map(|(key, addresses)| Some((key.peer_id()?, addresses)))
                .collect(),
            keep: plan.keep.iter().filter_map(PlayerKey::peer_id).collect(),
            discover: plan.discover,
            browse: plan.browse,
            online: OnlinePlan {
                reserve_at: plan.reserve_at,
                bootstrap: plan.bootstrap,
                servers: plan.servers,
                publish: plan.publish.iter().map(Secret::topic).collect(),
                find: find.collect(),
            },
        });
    }

    pub fn wake(&self) {
        if let Some(running) = &self.running {
            running.sender.wake();
        }
    }

    pub fn redial(&self, peer: PlayerKey) {
        if let (Some(running), Some(peer)) = (&self.running, peer.peer_id()) {
            running.sender.redial(peer);
        }
    }

    pub fn send(&self, to: PlayerKey, message: Vec<u8>) {
        if let (Some(running), Some(peer)) = (&self.running, to.peer_id()) {
            running.sender.send(peer, message);
        }
    }

    pub fn send_to_every_copy(&self, to: PlayerKey, message: Vec<u8>) {
        if let (Some(running), Some(peer)) = (&self.running, to.peer_id()) {
            running.sender.send_on_every_link(peer, message);
        }
    }

    /// Returns once what has been sent has had a moment to arrive.
    pub fn stop(&mut self) {
        let Some(Running { stop_on_drop, task, permits, .. }) = self.running.take() else { return };
        permits.close();
        drop(stop_on_drop);
        if let Err(error) = self.runtime.block_on(task) {
            tracing::warn!(%error, "the network did not stop cleanly");
        }
    }
}

async fn forward_to_core(
    mut net: Net,
    queue: Queue,
    permits: Arc<Semaphore>,
    stopped: oneshot::Receiver<()>,
) {
    let forward = async {
        while let (Ok(permit), Some(event)) = (permits.clone().acquire_owned().await, net.next_event().await)
        {
            if let Some(event) = for_core(event) {
                queue.push(Arrival::Remote(Input::Net(event), permit));
            }
        }
    };
    tokio::select! {
        () = forward => {}
        _ = stopped => {}
    }
    net.stop().await;
}

/// `None` for a peer whose id holds no player's key.
fn for_core(event: Event) -> Option<NetEvent> {
    Some(match event {
        Event::Listening { bound, addresses } => NetEvent::Listening { bound, addresses },
        Event::Relays { circuits, reached } => {
            NetEvent::Relays { circuits, reached: reached.into_iter().collect() }
        }
        Event::OnlyMobileData(is_so) => NetEvent::OnlyMobileData(is_so),
        Event::LocalListener(listener) => NetEvent::LocalListener(listener),
        Event::Servers { bootstrap, met } => NetEvent::Servers { bootstrap, met },
        Event::ClockWrong => NetEvent::ClockWrong,
        Event::Linked { peer, route } => NetEvent::Linked(PlayerKey::of_peer(&peer)?, route),
        Event::Unlinked(peer) => NetEvent::Unlinked(PlayerKey::of_peer(&peer)?),
        Event::Incompatible(peer) => NetEvent::Incompatible(PlayerKey::of_peer(&peer)?),
        Event::Message(peer, bytes) => NetEvent::Message(PlayerKey::of_peer(&peer)?, bytes),
    })
}

fn farewell(violation: Violation) -> Vec<u8> {
    wire::rejection(if violation == Violation::TooLarge { Fault::TooLarge } else { Fault::TooFast })
}
