//! Before a match is shared: games nearby, looking up an invite, and joining.

use std::{collections::BTreeMap, time::Duration};

use tokio::time::Instant;

use uttt_api::{Code, Event, LobbyView, Problem};
use uttt_net::{is_circuit, is_private};
use uttt_protocol::{
    Digest, Fault, Invite, Log, PlayerKey,
    wire::{Listing, LobbyMessage, MAX_LISTINGS, Message},
};

use super::{
    Router,
    network::{MAX_BACKGROUND, Network},
};
use crate::{
    game::Standing,
    problems,
    saved::{self, Game, Notes},
};

/// After this, a game is offered on its invite's word, so that the join can be saved.
const HOST_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Lobby {
    /// `Some` while browsing.
    nearby: Option<BTreeMap<PlayerKey, Vec<Listing>>>,
    /// The invite being looked up, and its game once the host has answered.
    invited: Option<(Invite, Option<Listing>)>,
    /// While the host has not answered: when the invite was opened.
    unanswered_since: Option<Instant>,
}

impl Lobby {
    pub fn is_browsing(&self) -> bool {
        self.nearby.is_some()
    }

    pub fn is_looking(&self) -> bool {
        self.is_browsing() || self.invited.is_some()
    }

    pub fn stop_looking(&mut self) {
        *self = Self::default();
    }

    pub fn invite(&self) -> Option<&Invite> {
        self.invited.as_ref().map(|(invite, _)| invite)
    }

    /// Drops the invite, if it is `host`'s.
    pub fn give_up_on(&mut self, host: PlayerKey) -> Option<Invite> {
        self.invited.take_if(|(invite, _)| invite.host == host).map(|(invite, _)| invite)
    }

    fn find(&self, id: Digest) -> Option<(Listing, Option<Invite>)> {
        let invited =
            self.invited.iter().filter_map(|(invite, listing)| Some((listing.as_ref()?, Some(invite))));
        let nearby =
            self.nearby.iter().flatten().flat_map(|(_, listings)| listings).map(|listing| (listing, None));
        let (listing, invite) = invited.chain(nearby).find(|(listing, _)| listing.header.id() == id)?;
        Some((listing.clone(), invite.cloned()))
    }
}

/// A peer may list only its own games, and only ones that can be played.
fn check(listing: &Listing, from: PlayerKey) -> Result<(), Fault> {
    let is_playable = Log::new(listing.header.clone())?.table().ending().is_none();
    if is_playable && listing.header.host() == Some(from) { Ok(()) } else { Err(Fault::BadHeader) }
}

impl Network {
    fn poll_lobbies(&self) {
        self.linked.keys().for_each(|peer| self.ask_for_lobbies(*peer));
    }

    pub fn ask_for_lobbies(&self, peer: PlayerKey) {
        if self.lobby.is_browsing() {
            self.send(peer, &Message::Lobby(LobbyMessage::List));
        }
        if let Some((invite, _)) = self.lobby.invited.as_ref().filter(|(invite, _)| invite.host == peer) {
            self.send(peer, &Message::Lobby(LobbyMessage::Find { secret: invite.secret }));
        }
    }
}

impl Router {
    pub(super) async fn browse(&mut self, on: bool) -> Result<(), Problem> {
        if on {
            let network = self.start_network().await?;
            network.lobby.nearby.get_or_insert_default();
            network.poll_lobbies();
            self.emit_nearby();
            self.emit_matches().await?;
        } else if let Some(network) = &mut self.network {
            network.lobby.nearby = None;
        }
        Ok(())
    }

    pub(super) fn poll_lobbies(&mut self) -> Result<(), Problem> {
        let network = self.network()?;
        network.poll_lobbies();
        let is_overdue = network.lobby.unanswered_since.is_some_and(|since| since.elapsed() >= HOST_PATIENCE);
        if let Some((Invite { host, header: Some(header), .. }, listing @ None)) = &mut network.lobby.invited
            && is_overdue
        {
            let free_seats = header.settings.players() - 1;
            let listing =
                listing.insert(Listing { header: header.clone(), host_name: "".into(), free_seats }).clone();
            let host = *host;
            let lobby = LobbyView { host_away: true, ..self.lobby_view(host, &listing) };
            self.events.emit(Event::Invitation { lobby: Some(lobby) });
        }
        Ok(())
    }

    pub(super) async fn inspect(&mut self, text: &str, lan_only: bool) -> Result<(), Problem> {
        if let Some(network) = &mut self.network {
            network.lobby.invited = None;
        }
        if text.is_empty() {
            return Ok(());
        }
        let invite: Invite = text.parse().map_err(problems::of_invite)?;
        if lan_only && invite.online {
            return Err(Code::OnlineInvite.into());
        }
        let network = self.start_network().await?;
        if invite.host == network.identity.key() {
            return Err(Code::OwnInvite.into());
        }
        network.lobby.invited = Some((invite, None));
        network.lobby.unanswered_since = Some(Instant::now());
        network.poll_lobbies();
        network.events.emit(Event::Invitation { lobby: None });
        Ok(())
    }

    pub(super) async fn join(&mut self, id: Digest, watch: bool) -> Result<(), Problem> {
        let network = self.network()?;
        let (Listing { header, host_name, .. }, invite) = network.lobby.find(id).ok_or(Code::NoSuchGame)?;
        let me = network.identity.key();
        let reached_at = header.host().and_then(|host| network.linked.get(&host)?.address.clone());

        // Joining again keeps the log and the seat, and brings the host's addresses up to date.
        self.unload(id).await;
        let mut game = match self.db.game(id.to_string()).await {
            Err(problem) if problem.code == Code::NoSuchGame => {
                Game::new(header, Notes { names: vec![host_name], ..Notes::default() })?
            }
            saved => saved?,
        };
        let notes = &mut game.notes;
        notes.me = Some(me);
        notes.secret = invite.as_ref().map(|invite| invite.secret).or(notes.secret);
        notes.online |=
            invite.as_ref().map_or(reached_at.as_ref().is_some_and(is_circuit), |invite| invite.online);
        notes.addresses = invite.map_or_else(|| reached_at.into_iter().collect(), |invite| invite.addresses);

        notes.watch = watch && game.pending.is_none() && game.log.table().seat_of(&me).is_none();
        notes.abandoned = false;
        game.status = saved::status(&game.log, notes, game.pending.is_none());
        self.save_and_show(game).await
    }

    pub(super) fn on_lobby_message(&mut self, from: PlayerKey, message: LobbyMessage) -> Result<(), Problem> {
        let reply = match message {
            // Only the game on screen is shown, and only to the local network and to known opponents.
            LobbyMessage::List => {
                let route = self.network()?.linked.get(&from).cloned().unwrap_or_default();
                let is_known = self.surroundings.borrow().opponents.contains(&from);
                let is_near = |standing: &&Standing| {
                    !route.is_relayed
                        && (standing.online.is_none() || route.address.as_ref().is_some_and(is_private))
                };
                let standing = self.open_handle().ok().map(|game| &game.standing);
                let hosted = standing
                    .filter(|standing| is_known || is_near(standing))
                    .and_then(|standing| standing.hosted.clone());
                LobbyMessage::Listings { listings: hosted.into_iter().map(|(_, listing)| listing).collect() }
            }
            LobbyMessage::Find { secret } => {
                let mut hosted = self.games.values().filter_map(|game| game.standing.hosted.as_ref());
                let listing =
                    hosted.find(|(ours, _)| ours.matches(&secret)).map(|(_, listing)| listing.clone());
                LobbyMessage::Found { secret, listing }
            }
            LobbyMessage::Listings { listings } => {
                self.on_listings(from, listings);
                return Ok(());
            }
            LobbyMessage::Found { secret, listing } => return self.on_found(from, secret, listing),
            LobbyMessage::Rejected { .. } | LobbyMessage::Unknown => return Ok(()),
        };
        self.network()?.send(from, &Message::Lobby(reply));
        Ok(())
    }

    pub(super) fn on_listings(&mut self, from: PlayerKey, mut listings: Vec<Listing>) {
        let Some(nearby) = self.network.as_mut().and_then(|network| network.lobby.nearby.as_mut()) else {
            return;
        };
        listings.truncate(MAX_LISTINGS);
        listings.retain(|listing| check(listing, from).is_ok());
        let before =
            if listings.is_empty() { nearby.remove(&from) } else { nearby.insert(from, listings.clone()) };
        if before.unwrap_or_default() != listings {
            self.emit_nearby();
        }
    }

    fn on_found(
        &mut self,
        from: PlayerKey,
        secret: uttt_protocol::Secret,
        listing: Option<Listing>,
    ) -> Result<(), Problem> {
        let lobby = &mut self.network()?.lobby;
        let is_answer = |(invite, _): &&mut (Invite, _)| invite.host == from && invite.secret == secret;
        let Some((_, known)) = lobby.invited.as_mut().filter(is_answer) else { return Ok(()) };
        let problem = match listing.map(|listing| check(&listing, from).map(|()| listing)) {
            Some(Ok(listing)) => {
                let is_first = lobby.unanswered_since.take().is_some();
                if known.replace(listing.clone()).as_ref() != Some(&listing) || is_first {
                    self.events.emit(Event::Invitation { lobby: Some(self.lobby_view(from, &listing)) });
                }
                return Ok(());
            }
            Some(Err(fault)) => problems::of_halt(uttt_protocol::Halt { fault, reported: false }, 0),
            None => Code::InviteExpired.into(),
        };
        lobby.give_up_on(from);
        Err(problem)
    }

    pub(super) async fn emit_matches(&self) -> Result<(), Problem> {
        if self.network.as_ref().is_some_and(|network| network.lobby.is_browsing()) {
            let mut games = Vec::new();
            for id in self.db.latest(saved::UNFINISHED, true, MAX_BACKGROUND).await? {
                games.extend(self.db.game(id).await.ok().map(|game| game.summary()));
            }
            self.events.emit(Event::Matches { games });
        }
        Ok(())
    }

    fn emit_nearby(&self) {
        let nearby = self.network.iter().flat_map(|network| network.lobby.nearby.iter().flatten());
        let games = nearby
            .flat_map(|(host, listings)| listings.iter().map(|listing| self.lobby_view(*host, listing)));
        self.events.emit(Event::Nearby { games: games.collect() });
    }

    fn lobby_view(&self, host: PlayerKey, listing: &Listing) -> LobbyView {
        let id = listing.header.id();
        LobbyView {
            game: id.to_string(),
            settings: listing.header.settings,
            opening: listing.header.opening.clone(),
            host_name: listing.host_name.as_str().to_owned(),
            free_seats: listing.free_seats,
            known: self.surroundings.borrow().opponents.contains(&host),
            joined: self.games.get(&id).is_some_and(|game| game.standing.is_seated),
            host_away: false,
        }
    }
}
