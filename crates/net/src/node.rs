//! The task that drives the swarm, and keeps the links that the plan asks for.

use std::{collections::BTreeMap, num::NonZeroU8, time::Duration};

use futures::StreamExt;
use libp2p::{
    Multiaddr, PeerId, Swarm,
    core::ConnectedPoint,
    mdns,
    swarm::{
        ConnectionId, SwarmEvent,
        dial_opts::{DialOpts, PeerCondition},
    },
};
use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, sleep_until, timeout},
};

use crate::{
    Command, Config, Event, Plan, StartError, address,
    dialler::Dialler,
    discovery::Discovery,
    link::{LINGER, Limits},
    links::{LinkId, Links, Report},
    listeners::Listeners,
    streams::Outcome,
    swarm::{self, Behaviour, BehaviourEvent},
};

pub(crate) const TICK: Duration = Duration::from_secs(1);
/// Addresses arrive one by one, and are reported together after this pause.
const ADDRESSES_SETTLE: Duration = Duration::from_millis(60);
/// Past this, the oldest connection from a stranger makes room for the newest.
const MAX_STRANGERS: usize = 32;

struct Connection {
    peer: PeerId,
    endpoint: ConnectedPoint,
    is_opening_link: bool,
}

pub(crate) struct Node {
    swarm: Swarm<Behaviour>,
    listeners: Listeners,
    dialler: Dialler,
    links: Links,
    /// Ids rise, so the oldest comes first.
    connections: BTreeMap<ConnectionId, Connection>,
    /// The link that the owner last heard of, for each peer.
    announced: BTreeMap<PeerId, LinkId>,
    discovery: Option<Discovery>,
    addresses_due: Option<Instant>,
    events: mpsc::Sender<Event>,
    reports: mpsc::Receiver<Report>,
    sightings: (mpsc::Sender<mdns::Event>, mpsc::Receiver<mdns::Event>),
}

impl Node {
    pub fn new(config: Config, events: mpsc::Sender<Event>) -> Result<Self, StartError> {
        let Config { keypair, protocol, max_message_bytes, farewell, listen, bound_before, silence } = config;
        let mut swarm = swarm::build(keypair, protocol, silence)?;
        let (report, reports) = mpsc::channel(16);
        Ok(Self {
            listeners: Listeners::open(&mut swarm, &listen, &bound_before)?,
            swarm,
            dialler: Dialler::default(),
            links: Links::new(Limits { max_message_bytes, silence, farewell }, report),
            connections: BTreeMap::new(),
            announced: BTreeMap::new(),
            discovery: None,
            addresses_due: Some(Instant::now() + TICK),
            events,
            reports,
            sightings: mpsc::channel(16),
        })
    }

    pub async fn run(mut self, mut commands: mpsc::UnboundedReceiver<Command>) {
        let mut ticks = tokio::time::interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                command = commands.recv() => match command {
                    Some(Command::Send(peer, message)) => self.links.send(peer, message),
                    Some(Command::Plan(plan)) => self.follow(plan),
                    Some(Command::Wake) => self.wake(),
                    Some(Command::Stop) | None => break,
                },
                Some(report) = self.reports.recv() => self.on_report(report).await,
                event = self.swarm.select_next_some() => self.on_swarm_event(event).await,
                Some(sighting) = self.sightings.1.recv() => self.on_sighting(sighting),
                () = sleep_until(self.addresses_due.unwrap_or_else(Instant::now)), if self.addresses_due.is_some() => {
                    self.report_addresses().await;
                }
                _ = ticks.tick() => {
                    self.listeners.reopen(&mut self.swarm);
                    self.dial();
                }
            }
        }
        timeout(LINGER, self.drain()).await.ok();
    }

    async fn drain(&mut self) {
        self.links.close(|_| true);
        while !self.links.is_empty() {
            tokio::select! {
                Some(report) = self.reports.recv() => self.on_report(report).await,
                _ = self.swarm.select_next_some() => {}
            }
        }
    }

    fn follow(&mut self, plan: Plan) {
        let old = std::mem::replace(&mut self.dialler.plan, plan.clone());
        for (peer, addresses) in &plan.dial {
            if old.dial.get(peer) != Some(addresses) {
                self.dialler.hurry(peer);
            }
        }
        if plan.discover != old.discover {
            self.restart_discovery();
        }
        self.links
            .close(|link| link.ours && !self.dialler.wants(&link.peer) && !plan.keep.contains(&link.peer));
        self.dial();
    }

    fn wake(&mut self) {
        self.listeners.reopen(&mut self.swarm);
        self.restart_discovery();
        self.dialler.start_over();
        self.dial();
    }

    fn restart_discovery(&mut self) {
        if !self.dialler.plan.discover {
            self.dialler.forget_nearby();
        }
        // A device that listens only on loopback sends nothing to the network.
        let is_wanted = self.dialler.plan.discover && !self.listeners.are_loopback_only();
        self.discovery = is_wanted.then(|| {
            let addresses = self.swarm.listeners().cloned().collect();
            Discovery::start(*self.swarm.local_peer_id(), addresses, self.sightings.0.clone())
        });
    }

    fn dial(&mut self) {
        let is_linked = |peer: &PeerId| {
            self.links.in_use(peer).is_some()
                || self.connections.values().any(|c| c.peer == *peer && c.is_opening_link)
        };
        for (peer, addresses) in self.dialler.due(Instant::now(), is_linked) {
            // An earlier dial may hang on a dead path, so this one does not wait for it.
            let options = DialOpts::peer_id(peer)
                .condition(PeerCondition::Always)
                .addresses(addresses)
                .override_dial_concurrency_factor(NonZeroU8::MAX);
            self.swarm.dial(options.build()).ok();
        }
    }

    fn on_sighting(&mut self, sighting: mdns::Event) {
        match sighting {
            mdns::Event::Discovered(peers) => {
                peers.into_iter().for_each(|(peer, at)| self.dialler.found(peer, at))
            }
            mdns::Event::Expired(peers) => peers.iter().for_each(|(peer, at)| self.dialler.lost(*peer, at)),
        }
        self.dial();
    }

    async fn report_addresses(&mut self) {
        self.addresses_due = None;
        self.wake();
        let addresses = address::for_others(self.swarm.listeners().cloned().collect());
        self.emit(Event::Listening { bound: self.listeners.bound(), addresses }).await;
    }

    async fn on_swarm_event(&mut self, event: SwarmEvent<BehaviourEvent>) {
        match event {
            SwarmEvent::NewListenAddr { listener_id, address } => {
                self.listeners.got_address(listener_id, &address);
                self.addresses_due = Some(Instant::now() + ADDRESSES_SETTLE);
            }
            SwarmEvent::ExpiredListenAddr { .. } => {
                self.addresses_due = Some(Instant::now() + ADDRESSES_SETTLE)
            }
            SwarmEvent::ListenerClosed { listener_id, .. } => self.listeners.closed(listener_id),
            SwarmEvent::ConnectionEstablished { peer_id, connection_id, endpoint, .. } => {
                self.on_connection(peer_id, connection_id, endpoint);
            }
            SwarmEvent::ConnectionClosed { peer_id, connection_id, .. } => {
                self.connections.remove(&connection_id);
                self.links.close(|link| link.connection == connection_id);
                self.announce(peer_id).await;
            }
            SwarmEvent::Behaviour(BehaviourEvent::Streams((peer, connection, outcome))) => {
                self.on_stream(peer, connection, outcome).await;
            }
            _ => {}
        }
    }

    fn on_connection(&mut self, peer: PeerId, id: ConnectionId, endpoint: ConnectedPoint) {
        let has_link = self.links.in_use(&peer).is_some()
            || self.connections.values().any(|c| c.peer == peer && c.is_opening_link);
        let is_opening_link = endpoint.is_dialer() && self.dialler.wants(&peer) && !has_link;
        if is_opening_link {
            self.swarm.behaviour_mut().streams.open(peer, id);
        }
        self.connections.insert(id, Connection { peer, endpoint, is_opening_link });

        let plan = &self.dialler.plan;
        let is_stranger = |c: &Connection| c.endpoint.is_listener() && !plan.keep.contains(&c.peer);
        let strangers: Vec<_> =
            self.connections.iter().filter(|(_, c)| is_stranger(c)).map(|(id, _)| *id).collect();
        for oldest in &strangers[..strangers.len().saturating_sub(MAX_STRANGERS)] {
            self.swarm.close_connection(*oldest);
        }
    }

    async fn on_stream(&mut self, peer: PeerId, id: ConnectionId, outcome: Outcome) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        connection.is_opening_link &= matches!(outcome, Outcome::Accepted(_));
        match outcome {
            Outcome::Opened(stream) => self.links.add(peer, id, stream, true),
            Outcome::Accepted(stream) => self.links.add(peer, id, stream, false),
            Outcome::Failed => drop(self.swarm.close_connection(id)),
            Outcome::Unsupported => {
                self.swarm.close_connection(id);
                self.dialler.is_incompatible(peer);
                self.emit(Event::Incompatible(peer)).await;
            }
        }
        self.announce(peer).await;
    }

    async fn on_report(&mut self, report: Report) {
        match report {
            Report::Message(peer, message) => self.emit(Event::Message(peer, message)).await,
            Report::Ended(id) => {
                let Some(link) = self.links.remove(id) else { return };
                if !self.links.uses(link.connection) {
                    self.swarm.close_connection(link.connection);
                }
                self.announce(link.peer).await;
            }
        }
    }

    /// Tells the owner if the link in use for `peer` has changed.
    async fn announce(&mut self, peer: PeerId) {
        let event = match self.links.in_use(&peer) {
            Some(link) if self.announced.insert(peer, link.id) != Some(link.id) => {
                Event::Linked { peer, address: self.dialable_address(link.connection) }
            }
            None if self.announced.remove(&peer).is_some() => Event::Unlinked(peer),
            _ => return,
        };
        self.emit(event).await;
        self.dial();
    }

    /// Where the peer on this connection listens. Peers dial from the port that they listen on.
    fn dialable_address(&self, connection: ConnectionId) -> Option<Multiaddr> {
        let endpoint = &self.connections.get(&connection)?.endpoint;
        Some(address::without_peer(endpoint.get_remote_address().clone()))
    }

    fn emit(&self, event: Event) -> impl Future<Output = ()> + use<> {
        let events = self.events.clone();
        async move { drop(events.send(event).await) }
    }
}
