//! Whom the network should reach, and how: derived from the games and the Join page.

use std::collections::{BTreeMap, BTreeSet};

use uttt_net::{Multiaddr, OnlinePlan, Plan, is_circuit};
use uttt_protocol::{PlayerKey, Secret};

use super::Router;

/// A `Plan` by players' keys, which are much cheaper to compare than to turn into peer ids.
#[derive(Default, PartialEq)]
pub(super) struct Wishes {
    dial: BTreeMap<PlayerKey, Vec<Multiaddr>>,
    keep: Vec<PlayerKey>,
    pub discover: bool,
    browse: bool,
    reserve_at: Vec<Multiaddr>,
    bootstrap: Vec<Multiaddr>,
    publish: BTreeSet<Secret>,
    find: BTreeMap<PlayerKey, Secret>,
}

impl Wishes {
    fn dial(&mut self, peer: PlayerKey, addresses: Vec<Multiaddr>) {
        let known = self.dial.entry(peer).or_default();
        let new: Vec<_> = addresses.into_iter().filter(|address| !known.contains(address)).collect();
        known.extend(new);
    }

    fn plan(&self) -> Plan {
        Plan {
            dial: self.dial.iter().filter_map(|(key, at)| Some((key.peer_id()?, at.clone()))).collect(),
            keep: self.keep.iter().filter_map(PlayerKey::peer_id).collect(),
            discover: self.discover,
            browse: self.browse,
            online: OnlinePlan {
                reserve_at: self.reserve_at.clone(),
                bootstrap: self.bootstrap.clone(),
                publish: self.publish.iter().map(Secret::topic).collect(),
                find: self
                    .find
                    .iter()
                    .filter_map(|(key, secret)| Some((key.peer_id()?, secret.topic())))
                    .collect(),
            },
        }
    }
}

impl Router {
    pub(super) fn update_plan(&mut self) {
        let is_awake = self.is_awake();
        let Some(network) = &mut self.network else { return };
        let online = self.surroundings.borrow().online.clone();
        let (browse, discover) = (network.lobby.is_browsing(), network.lobby.is_looking());
        let mut wishes = Wishes { browse, discover, ..Wishes::default() };

        if let Some(invite) = network.lobby.invite() {
            wishes.dial(invite.host, invite.addresses.clone());
            wishes.find.extend(invite.online.then_some((invite.host, invite.secret)));
        }
        // The open game comes last and so counts most.
        let others =
            self.games.iter().filter(|(id, _)| self.open != Some(**id)).map(|(_, game)| (game, browse));
        for (game, is_sought) in others.chain(self.open.and_then(|id| Some((self.games.get(&id)?, true)))) {
            let standing = &game.standing;
            let relayed = standing.online.as_ref().filter(|_| is_sought || game.is_recent);
            wishes.keep.extend(standing.opponents.iter().filter(|_| !standing.is_idle));
            wishes.discover |= standing.needs_discovery;
            if let Some((host, mut addresses)) = standing.dial.clone() {
                addresses.retain(|address| relayed.is_some() || !is_circuit(address));
                wishes.dial(host, addresses);
                wishes.find.extend(relayed.filter(|_| is_sought).map(|(secret, _)| (host, *secret)));
            } else if let Some((secret, circuits)) = relayed {
                wishes.publish.insert(*secret);
                wishes.reserve_at.splice(..0, circuits.iter().chain(&online.relays).cloned());
            }
        }
        for (opponent, mut addresses) in network.opponents.addresses().filter(|_| browse) {
            addresses.retain(|address| !online.is_empty() || !is_circuit(address));
            wishes.dial(opponent, addresses);
        }
        if is_awake {
            wishes.bootstrap = online.bootstrap;
        } else {
            (wishes.discover, wishes.reserve_at) = (false, Vec::new());
        }
        if wishes != network.planned {
            network.net.follow(wishes.plan());
            network.planned = wishes;
        }
    }
}
