//! Whether the sockets are open, where this device can be reached, and whom it has links to.

use std::{net::SocketAddr, time::Duration};

use serde::{Deserialize, Serialize};
use tracing::{info, warn};
use uttt_address::{Multiaddr, PeerId, Route, is_loopback, split_peer};
use uttt_api::{Code, Problem};
use uttt_protocol::PlayerKey;
use uttt_sorted::{SortedMap, SortedSet};

use super::keys::Keys;
use crate::driver::{Effect, Io, NetEvent, NotDone, Plan};

const BOUND: &str = "bound";
const SERVERS: &str = "servers";
const MAX_SERVERS: usize = 16;
const START_RETRY: Duration = Duration::from_secs(10);

/// Kademlia servers that have answered, the latest first, and the bootstrap nodes that led to them.
#[derive(Default, Serialize, Deserialize)]
struct Servers {
    bootstrap: Vec<Multiaddr>,
    met: Vec<Multiaddr>,
}

impl Servers {
    /// Returns whether any was new.
    fn add(&mut self, met: &[Multiaddr]) -> bool {
        let is_any_new = met.iter().any(|server| !self.met.contains(server));
        let mut ids = SortedSet::new();
        let each_once =
            met.iter().chain(&self.met).filter(|at| split_peer(at).is_some_and(|(id, _)| ids.insert(id)));
        self.met = each_once.take(MAX_SERVERS).cloned().collect();
        is_any_new
    }
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Off,
    Starting,
    /// Only until a request that was waiting for it has been told.
    Failed(Problem),
    On,
}

#[derive(Default)]
pub(crate) struct Network {
    state: State,
    retry_at: Option<Duration>,
    /// The key that links are made with. `None` stands for the main one, until the sockets are opened.
    key: Option<PlayerKey>,
    bound: Vec<Multiaddr>,
    /// Where others can dial this device. `None` until that is known.
    addresses: Option<Vec<Multiaddr>>,
    has_only_mobile_data: bool,
    local_listener: Option<SocketAddr>,
    /// `None` until they have been read.
    servers: Option<Servers>,
    circuits: Vec<Multiaddr>,
    relays_reached: SortedSet<PeerId>,
    links: SortedMap<PlayerKey, Route>,
    plan: Plan,
}

impl Network {
    pub fn is_on(&self) -> bool {
        matches!(self.state, State::On)
    }

    pub fn is_starting(&self) -> bool {
        matches!(self.state, State::Starting)
    }

    pub fn key(&self) -> Option<PlayerKey> {
        self.key
    }

    /// Whether links are made with `key`, or will be.
    pub fn speaks_for(&self, key: Option<PlayerKey>) -> bool {
        self.key.is_none() || self.key == key
    }

    /// The links that a match or an opponent of `key` can use.
    pub fn links_of(&self, key: Option<PlayerKey>) -> &SortedMap<PlayerKey, Route> {
        static NONE: SortedMap<PlayerKey, Route> = SortedMap::new();
        if self.speaks_for(key) { &self.links } else { &NONE }
    }

    /// Opens the sockets again, if they are open. Everyone must have been told that their links have ended.
    pub fn change_key(&mut self, key: PlayerKey, keys: &mut Keys, io: &mut Io) {
        self.key = Some(key);
        if self.is_on() {
            self.state = State::Off;
            self.circuits.clear();
            self.relays_reached.clear();
            self.plan = Plan::default();
            self.start_if(true, keys, io);
        }
    }

    pub fn addresses(&self) -> Option<&[Multiaddr]> {
        self.addresses.as_deref()
    }

    /// Until the addresses are known, it is taken to have one. Mobile data is of no use nearby.
    pub fn has_network(&self, is_online: bool) -> bool {
        (is_online || !self.has_only_mobile_data)
            && self.addresses().is_none_or(|all| !all.iter().all(is_loopback))
    }

    /// Where a friend on the same Wi-Fi or hotspot would dial this device by TCP.
    pub fn local_listener(&self) -> Option<SocketAddr> {
        self.local_listener
    }

    /// Whether it was told to listen on loopback alone, as apps on one machine are.
    pub fn is_only_on_loopback(&self) -> bool {
        !self.bound.is_empty() && self.bound.iter().all(is_loopback)
    }

    pub fn circuits(&self) -> &[Multiaddr] {
        &self.circuits
    }

    pub fn has_reached(&self, relay: &PeerId) -> bool {
        self.relays_reached.contains(relay)
    }

    pub fn links(&self) -> &SortedMap<PlayerKey, Route> {
        &self.links
    }

    pub fn is_discovering(&self) -> bool {
        self.plan.discover
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.retry_at
    }

    pub(super) fn require(&mut self, keys: &mut Keys, io: &mut Io) -> Result<PlayerKey, NotDone> {
        match &self.state {
            State::On => Ok(keys.load(io)?),
            State::Starting => Err(NotDone::Waiting),
            State::Failed(problem) => Err(problem.clone().into()),
            State::Off => {
                self.start(keys, io)?;
                Err(NotDone::Waiting)
            }
        }
    }

    /// Starts it while matches are waiting for it, and tries again after a failure.
    pub fn start_if(&mut self, is_wanted: bool, keys: &mut Keys, io: &mut Io) {
        let now = io.now.uptime;
        if matches!(self.state, State::Failed(_)) {
            self.state = State::Off;
            self.retry_at = Some(now + START_RETRY);
        }
        self.retry_at.take_if(|due| *due <= now);
        if is_wanted
            && matches!(self.state, State::Off)
            && self.retry_at.is_none()
            && self.start(keys, io).is_err()
        {
            self.retry_at = Some(now + START_RETRY);
        }
    }

    fn start(&mut self, keys: &mut Keys, io: &mut Io) -> Result<(), Problem> {
        let main = keys.load(io)?;
        self.bound = io.load_value(BOUND)?;
        if let Some(identity) = keys.get(self.key.get_or_insert(main)).cloned() {
            self.state = State::Starting;
            io.effect(Effect::StartNetwork {
                identity: Box::new(identity),
                bound_before: self.bound.clone(),
            });
        }
        Ok(())
    }

    pub fn wake(&mut self, io: &mut Io) {
        self.retry_at = None;
        if self.is_on() {
            io.effect(Effect::Wake);
        }
    }

    /// Forgets the servers of any other network than the one that the player has chosen, if any.
    pub fn keep_servers_of(&mut self, bootstrap: &[Multiaddr], io: &mut Io) {
        let servers = self.servers.get_or_insert_with(|| io.load_value(SERVERS).unwrap_or_default());
        if servers.bootstrap != bootstrap {
            let old = std::mem::replace(servers, Servers { bootstrap: bootstrap.to_vec(), met: Vec::new() });
            if !old.met.is_empty() {
                io.save_value(SERVERS, &Servers::default());
            }
        }
    }

    pub fn follow(&mut self, mut plan: Plan, io: &mut Io) {
        if let Some(servers) = self.servers.as_ref().filter(|servers| servers.bootstrap == plan.bootstrap) {
            plan.servers.clone_from(&servers.met);
        }
        if plan != self.plan {
            self.plan = plan.clone();
            io.effect(Effect::Follow(plan));
        }
    }

    pub fn on_event(&mut self, event: &NetEvent, io: &mut Io) {
        match event {
            NetEvent::Started(Ok(())) => self.state = State::On,
            NetEvent::Started(Err(problem)) => {
                warn!(code = ?problem.code, values = ?problem.values, "the network did not start");
                self.state = State::Failed(problem.clone());
            }
            NetEvent::Listening { bound, addresses } => {
                // The ports are saved before an invite names them.
                if self.bound != *bound {
                    self.bound.clone_from(bound);
                    io.save_value(BOUND, bound);
                }
                self.addresses = Some(addresses.clone());
            }
            NetEvent::Relays { circuits, reached } => {
                self.circuits.clone_from(circuits);
                self.relays_reached.clone_from(reached);
            }
            NetEvent::OnlyMobileData(is_so) => self.has_only_mobile_data = *is_so,
            NetEvent::LocalListener(listener) => self.local_listener = *listener,
            NetEvent::Servers { bootstrap, met } => {
                // The setting may have changed while this was on its way.
                if let Some(servers) = self.servers.as_mut().filter(|servers| servers.bootstrap == *bootstrap)
                    && servers.add(met)
                {
                    io.save_value(SERVERS, servers);
                }
            }
            NetEvent::ClockWrong => io.problem(Code::ClockWrong),
            NetEvent::Linked(peer, route) => {
                self.links.insert(*peer, route.clone());
            }
            NetEvent::Unlinked(peer) => {
                self.links.remove(peer);
            }
            NetEvent::Incompatible(_) | NetEvent::Message(..) => {}
        }
    }

    pub fn trace(&self) {
        info!(state = ?self.state, addresses = ?self.addresses, links = self.links.len(), "network");
        info!(reached = self.relays_reached.len(), circuits = ?self.circuits, "relays");
        info!(dialling = self.plan.dial.len(), discovering = self.plan.discover, "plan");
    }
}
