//! Starting the network, and passing on what it hears.

use std::collections::BTreeMap;

use uttt_api::{Code, Problem};
use uttt_net::{Event, Multiaddr, Net, Route, Violation};
use uttt_protocol::{
    Digest, Fault, Identity, PlayerKey,
    wire::{self, LobbyMessage, MatchMessage, Message},
};
use uttt_store::Status;

use super::{Router, lobby::Lobby, opponents::Opponents, plan::Wishes};
use crate::{Emitter, game::Input, problems, random_bytes};

const BOUND: &str = "bound";
/// How many matches are kept in sync besides the open one.
pub(super) const MAX_BACKGROUND: u32 = 32;

pub(super) struct Network {
    pub net: Net,
    pub identity: Identity,
    pub events: Emitter,
    pub linked: BTreeMap<PlayerKey, Route>,
    pub lobby: Lobby,
    pub opponents: Opponents,
    bound: Vec<Multiaddr>,
    pub planned: Wishes,
}

impl Network {
    pub fn is_discovering(&self) -> bool {
        self.planned.discover
    }

    pub fn send(&self, to: PlayerKey, message: &Message) {
        if let Some(peer) = to.peer_id() {
            self.net.sender().send(peer, message.encode());
        }
    }
}

fn farewell(violation: Violation) -> Vec<u8> {
    let reason = match violation {
        Violation::TooLarge => Fault::TooLarge,
        Violation::TooFast => Fault::TooFast,
    };
    Message::Lobby(LobbyMessage::Rejected { reason }).encode()
}

impl Router {
    pub(super) fn network(&mut self) -> Result<&mut Network, Problem> {
        self.network.as_mut().ok_or(Code::NoSuchGame.into())
    }

    /// Opens the sockets if they are not open, and starts syncing the matches that need it.
    pub(super) async fn start_network(&mut self) -> Result<&mut Network, Problem> {
        if self.network.is_none() {
            self.network = Some(self.new_network().await?);
            self.share_opponents();
            let waiting = &[Status::Unfinished, Status::Settling, Status::Lobby];
            for id in self.db.latest(waiting, true, MAX_BACKGROUND).await? {
                if let Ok(game) = self.db.game(id).await {
                    self.load(game).await;
                }
            }
        }
        self.network()
    }

    async fn new_network(&self) -> Result<Network, Problem> {
        let parse =
            |text: &String| text.parse().map_err(|_| Problem::from(Code::BadAddress).with("detail", text));
        let mut listen: Vec<Multiaddr> = self.config.listen.iter().map(parse).collect::<Result<_, _>>()?;
        let bound: Vec<Multiaddr> = self.db.preference(BOUND).await?;
        if listen.is_empty() && self.config.listen_as_before {
            listen = uttt_net::listen_like(&bound);
        }
        let folder = &self.config.key_dir;
        let seed = uttt_store::device_seed(folder, random_bytes())
            .map_err(|error| problems::of_store(error, folder))?;
        let identity = Identity::from_seed(seed);
        let net = Net::start(uttt_net::Config {
            keypair: identity.keypair(),
            protocol: wire::PROTOCOL,
            max_message_bytes: wire::MAX_MESSAGE_BYTES,
            farewell,
            listen,
            bound_before: bound.clone(),
            silence: self.config.silence,
        });
        Ok(Network {
            net: net.map_err(|error| Problem::from(Code::CannotListen).with("detail", error))?,
            identity,
            events: self.events.clone(),
            linked: BTreeMap::new(),
            lobby: Lobby::default(),
            opponents: Opponents::load(&self.db).await?,
            bound,
            planned: Default::default(),
        })
    }

    pub(super) async fn on_net_event(&mut self, event: Event) -> Result<(), Problem> {
        let peer = match &event {
            Event::Listening { bound, addresses } => return self.on_listening(bound, addresses).await,
            Event::Relays { circuits, reached } => {
                let relays = (circuits.clone(), reached.clone());
                self.surroundings.send_modify(|around| (around.circuits, around.relays_reached) = relays);
                return Ok(());
            }
            Event::Linked { peer, .. }
            | Event::Unlinked(peer)
            | Event::Message(peer, _)
            | Event::Incompatible(peer) => peer,
        };
        let (Some(peer), Some(network)) = (PlayerKey::of_peer(peer), &mut self.network) else {
            return Ok(());
        };
        let tell_games = |input: &dyn Fn() -> Input| {
            self.games.values().filter(|game| game.is_network).for_each(|game| game.tell(input()));
        };
        match event {
            Event::Listening { .. } | Event::Relays { .. } => {}
            Event::Linked { route, .. } => {
                tell_games(&|| Input::Linked(peer, route.clone()));
                network.linked.insert(peer, route);
                network.ask_for_lobbies(peer);
            }
            Event::Unlinked(_) => {
                tell_games(&|| Input::Unlinked(peer));
                network.linked.remove(&peer);
                self.on_listings(peer, Vec::new());
            }
            Event::Incompatible(_) => {
                tell_games(&|| Input::Incompatible(peer));
                network.lobby.give_up_on(peer).map_or(Ok(()), |_| Err(Code::PeerNewer))?;
            }
            Event::Message(_, bytes) => match Message::decode(&bytes) {
                Ok(Message::Match { id, body }) => self.on_match_message(peer, id, body).await?,
                Ok(Message::Lobby(message)) => self.on_lobby_message(peer, message)?,
                Err(reason) => network.send(peer, &Message::Lobby(LobbyMessage::Rejected { reason })),
            },
        }
        Ok(())
    }

    async fn on_listening(&mut self, bound: &[Multiaddr], addresses: &[Multiaddr]) -> Result<(), Problem> {
        // The ports are saved before an invite names them.
        let mut saved = Ok(());
        if self.network()?.bound != bound {
            saved = self.db.set_preference(BOUND, &bound).await;
            self.network()?.bound = bound.to_vec();
        }
        self.surroundings.send_modify(|surroundings| surroundings.addresses = Some(addresses.to_vec()));
        saved
    }

    async fn on_match_message(
        &mut self,
        from: PlayerKey,
        id: Digest,
        message: MatchMessage,
    ) -> Result<(), Problem> {
        if !self.games.contains_key(&id) {
            match self.db.game(id.to_string()).await {
                Ok(game) if !game.log.table().is_local() => self.load(game).await,
                // The refusal below is final, so it must not rest on a disk that failed for a moment.
                Err(problem) if ![Code::NoSuchGame, Code::GameDamaged].contains(&problem.code) => {
                    return Ok(());
                }
                _ => {}
            }
        }
        match self.games.get(&id).filter(|game| game.is_network) {
            Some(game) => game.deliver(from, message),
            None if matches!(message, MatchMessage::Refused { .. }) => {}
            None => {
                let body = MatchMessage::Refused { reason: Fault::UnknownMatch };
                self.network()?.send(from, &Message::Match { id, body });
            }
        }
        Ok(())
    }
}
