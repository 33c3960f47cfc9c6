//! The task that drives the swarm, and keeps the links that the plan asks for.

use std::{collections::BTreeSet, time::Duration};

use futures::StreamExt;
use libp2p::{
    Multiaddr, PeerId, Swarm, identify, mdns,
    swarm::{
        SwarmEvent,
        dial_opts::{DialOpts, PeerCondition},
    },
};
use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, sleep_until, timeout},
};
use tracing::debug;
use uttt_address as address;
use uttt_link::{LINGER, Limits};

use crate::{
    config::{Config, StartError},
    connection::PathQuality,
    dialler::{Dialler, Due},
    discovery::Discovery,
    event::Event,
    interfaces::OwnAddresses,
    keep_alive::PingTimeout,
    link_manager::LinkManager,
    links::{Links, Report},
    listeners::Listeners,
    online::Online,
    plan::Plan,
    retry::TICK,
    swarm::{self, Behaviour, BehaviourEvent},
    swarm_log::{log_failed_dial, log_swarm_event},
    urgency::Urgency,
};

/// Addresses arrive one by one, and are reported together after this pause.
const ADDRESSES_SETTLE: Duration = Duration::from_millis(60);
/// How long a first reservation waits for a second, so that an invite can name both.
const RESERVATIONS_SETTLE: Duration = Duration::from_millis(800);

pub(crate) enum Command {
    Plan(Plan),
    Send(PeerId, Vec<u8>),
    SendOnEveryLink(PeerId, Vec<u8>),
    Wake,
    Redial(PeerId),
    Stop,
}

pub(crate) struct Node {
    swarm: Swarm<Behaviour>,
    silence: Duration,
    listeners: Listeners,
    addresses: OwnAddresses,
    urgency: Urgency,
    dialler: Dialler,
    online: Online,
    link_manager: LinkManager,
    announced_relays: (Vec<Multiaddr>, BTreeSet<PeerId>),
    discovery: Option<Discovery>,
    addresses_due: Option<Instant>,
    relays_due: Option<Instant>,
    events: mpsc::Sender<Event>,
    reports: mpsc::Receiver<Report>,
    mdns_events: (mpsc::Sender<mdns::Event>, mpsc::Receiver<mdns::Event>),
}

async fn due(time: Option<Instant>) -> Option<()> {
    sleep_until(time?).await;
    Some(())
}

impl Node {
    pub fn new(config: Config, events: mpsc::Sender<Event>) -> Result<Self, StartError> {
        let Config { keypair, protocol, max_message_bytes, farewell, listen, bound_before, silence } = config;
        let mut swarm = swarm::build(keypair, protocol, silence)?;
        let (report, reports) = mpsc::channel(16);
        Ok(Self {
            listeners: Listeners::open(&mut swarm, &listen, &bound_before)?,
            swarm,
            silence,
            addresses: OwnAddresses::default(),
            urgency: Urgency::default(),
            dialler: Dialler::default(),
            online: Online::default(),
            link_manager: LinkManager::new(Links::new(
                Limits { max_message_bytes, silence, farewell },
                report,
            )),
            announced_relays: Default::default(),
            discovery: None,
            addresses_due: Some(Instant::now() + TICK),
            relays_due: None,
            events,
            reports,
            mdns_events: mpsc::channel(16),
        })
    }

    pub async fn run(mut self, mut commands: mpsc::UnboundedReceiver<Command>) {
        let mut ticks = tokio::time::interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                command = commands.recv() => match command {
                    Some(Command::Send(peer, message)) => self.link_manager.links.send(peer, message),
                    Some(Command::SendOnEveryLink(peer, message)) => self.link_manager.links.send_on_every_link(peer, &message),
                    Some(Command::Plan(plan)) => self.follow(plan),
                    Some(Command::Wake) => self.wake(),
                    Some(Command::Redial(peer)) => {
                        self.dialler.start_over_with(&peer);
                        self.dial();
                    }
                    Some(Command::Stop) | None => break,
                },
                Some(report) = self.reports.recv() => self.on_report(report).await,
                event = self.swarm.select_next_some() => self.on_swarm_event(event).await,
                Some(event) = self.mdns_events.1.recv() => self.on_mdns_event(event),
                () = self.online.name_resolved() => self.dial(),
                Some(()) = due(self.addresses_due) => self.report_addresses().await,
                Some(()) = due(self.relays_due) => self.report_relays().await,
                _ = ticks.tick() => self.tick().await,
            }
        }
        if timeout(LINGER, self.drain()).await.is_err() {
            debug!("stopping before every link has ended");
        }
    }

    async fn drain(&mut self) {
        self.link_manager.links.close("the network is stopping", |_| true);
        while !self.link_manager.links.is_empty() {
            tokio::select! {
                Some(report) = self.reports.recv() => if let Report::Ended(link) = report {
                    self.link_manager.on_link_ended(&mut self.swarm, link);
                },
                _ = self.swarm.select_next_some() => {}
            }
        }
    }

    async fn tick(&mut self) {
        self.listeners.reopen(&mut self.swarm);
        for peer in self.link_manager.in_grace() {
            self.announce(peer).await;
        }
        if let Some(servers) = self.online.take_servers() {
            self.emit(servers).await;
        }
        self.dial();
    }

    fn follow(&mut self, plan: Plan) {
        let relays = self.dialler.follow(plan);
        self.online.hurry(&relays);
        self.link_manager.close_unwanted(&self.dialler);
        self.dial();
    }

    fn wake(&mut self) {
        debug!("trying everything afresh");
        self.listeners.reopen(&mut self.swarm);
        self.discovery = None;
        self.urgency.start_over();
        self.dialler.start_over();
        self.online.start_over();
        self.dial();
    }

    /// Sets the pace of what goes on however well things are: mDNS, and the pings of relays.
    fn update_discovery_and_pings(&mut self) {
        let is_linked = |peer: &PeerId| self.link_manager.quality(peer) > PathQuality::None;
        let is_urgent = self.urgency.is_urgent(&self.dialler.plan, is_linked, Instant::now());
        self.online.ping_relays(&mut self.swarm, self.silence, is_urgent);

        let is_wanted = self.dialler.plan.discover && !self.addresses.local.is_empty();
        let has_changed_pace = self.discovery.as_ref().is_some_and(|running| running.is_urgent != is_urgent);
        if !is_wanted || has_changed_pace {
            self.discovery = None;
            self.dialler.forget_nearby();
        }
        if is_wanted && self.discovery.is_none() {
            let me = *self.swarm.local_peer_id();
            let addresses = self.addresses.local.clone();
            self.discovery = Some(Discovery::start(me, addresses, is_urgent, self.mdns_events.0.clone()));
        }
    }

    fn dial(&mut self) {
        let quality = |peer: &PeerId| self.link_manager.quality(peer);
        self.online.follow(&mut self.swarm, &self.dialler, quality);
        for Due { peer, direct, circuits } in self.dialler.due(Instant::now(), quality) {
            let open: BTreeSet<_> = circuits.iter().filter_map(|at| self.online.open_circuit(at)).collect();
            if direct.is_empty() && open.is_empty() {
                debug!(%peer, circuits = circuits.len(), "no relay can be asked for a circuit");
            }
            // A dial keeps only its first connection, so each kind of path has its own.
            for addresses in
                [direct, Vec::from_iter(open)].into_iter().filter(|addresses| !addresses.is_empty())
            {
                debug!(%peer, ?addresses, "dialling");
                // An earlier dial may hang on a dead path, so this one does not wait for it.
                let options = DialOpts::peer_id(peer).condition(PeerCondition::Always);
                if let Err(error) = self.swarm.dial(options.addresses(addresses).build()) {
                    log_failed_dial(peer, &error);
                }
            }
        }
        self.update_discovery_and_pings();
        self.schedule_relays_report();
    }

    /// A change of relays is reported once it has settled.
    fn schedule_relays_report(&mut self) {
        let relays = (self.online.circuits(), self.online.relays_reached());
        if relays != self.announced_relays {
            let is_first = self.announced_relays.0.is_empty() && !relays.0.is_empty();
            let wait =
                if is_first && self.online.expects_more() { RESERVATIONS_SETTLE } else { ADDRESSES_SETTLE };
            self.relays_due =
                Some(self.relays_due.unwrap_or(Instant::now() + wait).min(Instant::now() + wait));
        }
    }

    fn on_mdns_event(&mut self, event: mdns::Event) {
        match event {
            mdns::Event::Discovered(peers) => {
                for (peer, address) in peers {
                    debug!(%peer, %address, "found nearby");
                    self.dialler.found_nearby(peer, address);
                }
            }
            mdns::Event::Expired(peers) => {
                for (peer, address) in peers {
                    debug!(%peer, %address, "no longer nearby");
                    self.dialler.lost(peer, &address);
                }
            }
        }
        self.dial();
    }

    async fn report_addresses(&mut self) {
        self.addresses_due = None;
        let listening = self.swarm.listeners().filter(|at| !address::is_circuit(at)).cloned().collect();
        let before = std::mem::replace(&mut self.addresses, OwnAddresses::of(listening));
        self.wake();
        if self.addresses.are_only_cellular() != before.are_only_cellular() {
            self.emit(Event::OnlyMobileData(self.addresses.are_only_cellular())).await;
        }
        if self.addresses.local_listener != before.local_listener {
            self.emit(Event::LocalListener(self.addresses.local_listener)).await;
        }
        let addresses = self.addresses.all.clone();
        self.emit(Event::Listening { bound: self.listeners.bound(), addresses }).await;
    }

    async fn report_relays(&mut self) {
        self.relays_due = None;
        let circuits = self.online.circuits();
        let reached = self.online.relays_reached();
        if circuits != self.announced_relays.0 {
            self.online.advertise(&mut self.swarm);
        }
        self.announced_relays = (circuits.clone(), reached.clone());
        self.emit(Event::Relays { circuits, reached }).await;
        self.dial();
    }

    async fn on_report(&mut self, report: Report) {
        match report {
            Report::Message(peer, message) => self.emit(Event::Message(peer, message)).await,
            Report::Ended(link) => {
                if let Some(peer) = self.link_manager.on_link_ended(&mut self.swarm, link) {
                    self.announce(peer).await;
                    self.dial();
                }
            }
        }
    }

    async fn announce(&mut self, peer: PeerId) {
        if let Some(event) = self.link_manager.take_change(peer) {
            self.emit(event).await;
        }
    }

    async fn on_swarm_event(&mut self, event: SwarmEvent<BehaviourEvent>) {
        log_swarm_event(&event, |peer| {
            self.dialler.wants(peer) || self.dialler.plan.keep.contains(peer) || self.online.needs(peer)
        });
        match event {
            SwarmEvent::NewListenAddr { listener_id, address } if address::is_circuit(&address) => {
                if self.online.circuits().is_empty() {
                    self.relays_due = None;
                }
                self.online.on_reserved(listener_id, &address);
                self.dial();
            }
            SwarmEvent::NewListenAddr { listener_id, address } => {
                self.listeners.got_address(listener_id, &address);
                let wait = if self.listeners.are_all_found() { ADDRESSES_SETTLE } else { TICK };
                self.addresses_due = Some(Instant::now() + wait);
            }
            SwarmEvent::ExpiredListenAddr { address, .. } if !address::is_circuit(&address) => {
                self.online.reconnect(&mut self.swarm);
                self.addresses_due = Some(Instant::now() + ADDRESSES_SETTLE);
            }
            SwarmEvent::ListenerClosed { listener_id, reason, .. } => {
                self.listeners.closed(listener_id);
                if self.online.on_listener_closed(listener_id, reason.is_err()) {
                    if reason.is_err_and(|refusal| self.online.doubts_clock(&refusal)) {
                        self.emit(Event::ClockWrong).await;
                    }
                    self.dial();
                }
            }
            SwarmEvent::OutgoingConnectionError { error, .. } => self.online.on_dial_failed(&error),
            SwarmEvent::ConnectionEstablished { peer_id: peer, connection_id: id, endpoint, .. } => {
                let mut limit = None;
                if endpoint.is_relayed() {
                    limit = self.online.circuit_limit(endpoint.get_remote_address());
                }
                self.link_manager.on_connection(&mut self.swarm, &self.dialler, peer, id, endpoint, limit);
            }
            SwarmEvent::ConnectionClosed { peer_id, connection_id, .. } => {
                self.link_manager.on_connection_closed(&mut self.swarm, &self.dialler, connection_id);
                self.online.on_connection_closed(&mut self.swarm, peer_id, connection_id);
                self.announce(peer_id).await;
                self.dial();
            }
            SwarmEvent::Behaviour(event) => self.on_behaviour_event(event).await,
            _ => {}
        }
    }

    async fn on_behaviour_event(&mut self, event: BehaviourEvent) {
        match event {
            BehaviourEvent::Streams((peer, connection, outcome)) => {
                let event = self.link_manager.on_stream(
                    &mut self.swarm,
                    &mut self.dialler,
                    peer,
                    connection,
                    outcome,
                );
                if let Some(event) = event {
                    self.emit(event).await;
                }
                self.announce(peer).await;
            }
            BehaviourEvent::Identify(identify::Event::Received {
                connection_id: id,
                peer_id: peer,
                info,
            }) => {
                if let Some(addr) = self.link_manager.dialled_directly(id)
                    && self.online.on_identified(&mut self.swarm, (peer, id), addr, &info)
                {
                    self.dialler.relay_reached(peer, Instant::now());
                }
            }
            BehaviourEvent::KeepAlive(PingTimeout(peer, connection)) => {
                if !self.link_manager.links.uses(connection) {
                    debug!(%peer, "a ping was not answered, so its connection is closed");
                    self.swarm.close_connection(connection);
                }
            }
            BehaviourEvent::Relay(event) => self.online.on_relay_event(event),
            BehaviourEvent::Kademlia(event) => {
                self.online.on_dht_event(&mut self.swarm, &mut self.dialler, event)
            }
            _ => return,
        }
        self.dial();
    }

    fn emit(&self, event: Event) -> impl Future<Output = ()> + use<> {
        let events = self.events.clone();
        async move { drop(events.send(event).await) }
    }
}
