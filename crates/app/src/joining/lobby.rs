//! Before a match is shared: games nearby, looking up an invite, and joining.

use std::time::Duration;

use tracing::debug;
use uttt_address::is_circuit;
use uttt_api::{Code, Event, LobbyView};
use uttt_mail::{ChannelId, ChannelPlan};
use uttt_protocol::{
    Act, Digest, Fault, Halt, Invite, Log, Mailbox, PlayerKey, Secret,
    mail::{Letter, News},
    wire::{Listing, LobbyMessage, MAX_LISTINGS, Message},
};
use uttt_sorted::SortedMap;

use crate::{
    device::{ChannelPlans, Device},
    driver::{Io, Plan},
    game::invite,
    games::{Games, Shared},
    problems,
    saved::{Marks, Metadata},
};

/// How often hosts are asked for their games.
const POLL: Duration = Duration::from_secs(1);
/// After this, a game is offered on its invite's word, so that the join can be saved.
const HOST_TIMEOUT: Duration = Duration::from_secs(3);
/// While browsing, this many of the latest opponents are tried at their last addresses. Discovery finds the rest.
const OPPONENTS_DIALLED: usize = 32;

#[derive(Default)]
pub(crate) struct Lobby {
    /// `Some` while browsing.
    nearby: Option<SortedMap<PlayerKey, Vec<Listing>>>,
    invited: Option<Invited>,
    poll_at: Duration,
}

/// The invite being looked up.
struct Invited {
    invite: Invite,
    listing: Option<Listing>,
    /// When the invite was opened, until its host answers.
    unanswered_since: Option<Duration>,
}

/// A game that can be joined, and the invite to it if there is one.
pub(crate) struct FoundLobby {
    pub listing: Listing,
    pub invite: Option<Invite>,
}

impl FoundLobby {
    /// Records the terms that are outside the header, and the ways to the host.
    pub fn save_into(self, metadata: &mut Metadata, device: &Device) {
        metadata.membership.host_mark = self.listing.host_mark;
        metadata.options.no_help = self.listing.no_help;
        if let Some(invite) = self.invite {
            metadata.mail.mailboxes =
                Mailbox::merged(invite.mailboxes.into_iter().chain(metadata.mail.mailboxes.clone()));
            metadata.membership.secret = Some(invite.secret);
            metadata.routes.online |= invite.online;
            metadata.routes.addresses = invite.addresses;
            return;
        }
        let route = self.listing.header.host().and_then(|host| device.network.links().get(&host));
        metadata.routes.addresses = route.and_then(|route| route.address.clone()).into_iter().collect();
        metadata.routes.online |= metadata.routes.addresses.iter().any(is_circuit);
    }
}

impl Lobby {
    fn is_browsing(&self) -> bool {
        self.nearby.is_some()
    }

    pub fn is_searching(&self) -> bool {
        self.is_browsing() || self.invited.is_some()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.is_searching().then_some(self.poll_at)
    }

    pub fn browse(&mut self, shared: &mut Shared) {
        self.nearby.get_or_insert_default();
        self.poll(&shared.device, &mut shared.io);
        self.emit_nearby(shared);
    }

    pub fn stop_browsing(&mut self) {
        self.nearby = None;
    }

    pub fn look_up(&mut self, invite: Invite, device: &Device, io: &mut Io) {
        self.invited = Some(Invited { invite, listing: None, unanswered_since: Some(io.now.uptime) });
        self.poll(device, io);
        io.emit(Event::Invitation { lobby: None });
    }

    pub fn forget_invite(&mut self) {
        self.invited = None;
    }

    pub fn find(&self, id: Digest) -> Option<FoundLobby> {
        if let Some(Invited { invite, listing: Some(listing), .. }) = &self.invited
            && listing.header.id() == id
        {
            return Some(FoundLobby { listing: listing.clone(), invite: Some(invite.clone()) });
        }
        let listing = self.nearby.as_ref()?.values().flatten().find(|listing| listing.header.id() == id)?;
        Some(FoundLobby { listing: listing.clone(), invite: None })
    }

    pub fn add_to_plan(&self, plan: &mut Plan, device: &Device) {
        plan.browse = self.is_browsing();
        plan.discover |= self.is_searching();
        if let Some(Invited { invite, .. }) = &self.invited {
            plan.add_dial(invite.host, invite.addresses.clone());
            if invite.online {
                plan.find.insert(invite.host, invite.secret);
            }
        }
        if self.is_browsing() {
            for known in device.people.unblocked().take(OPPONENTS_DIALLED) {
                let mut addresses = known.about.addresses.clone();
                addresses.retain(|address| !device.prefs.online().is_empty() || !is_circuit(address));
                plan.add_dial(known.key, addresses);
            }
        }
    }

    pub fn add_channel_plans(&self, plans: &mut ChannelPlans, device: &Device) {
        let Some(Invited { invite, .. }) = &self.invited else { return };
        let mailboxes = device.prefs.online().usable(&invite.mailboxes);
        if !mailboxes.is_empty() {
            let members = [(invite.host, None)].into();
            plans.insert(
                channel_of(invite),
                ChannelPlan { mailboxes, members, is_open: true, ..ChannelPlan::default() },
            );
        }
    }

    /// The host's letter stands in for its answer, while there is no link to ask it on.
    pub fn on_mail(&mut self, channel: ChannelId, shared: &mut Shared) {
        let Some(Invited { invite, .. }) = &self.invited else { return };
        let (host, secret) = (invite.host, invite.secret);
        if channel != channel_of(invite) || shared.device.network.links().contains_key(&host) {
            return;
        }
        let letter = shared.device.mailboxes.letters(channel).find(|(from, _)| **from == host);
        let Some(Letter::News(news)) = letter.map(|(_, received)| &received.letter) else { return };
        if news.entries.iter().any(|action| action.act == Act::Resign) {
            return self.on_found(host, secret, None, shared);
        }
        if let Some(listing) = listing_in(news, invite) {
            self.on_found(host, secret, Some(listing), shared);
        }
    }

    pub fn tick(&mut self, games: &Games, device: &Device, io: &mut Io) {
        if self.deadline().is_none_or(|due| io.now.uptime < due) {
            return;
        }
        self.poll(device, io);
        if let Some(Invited { invite, listing: listing @ None, unanswered_since: Some(since) }) =
            &mut self.invited
            && let Some(stated) = Listing::of_invite(invite)
            && io.now.uptime >= *since + HOST_TIMEOUT
        {
            let listing = listing.insert(stated);
            let lobby = LobbyView { host_away: true, ..invited_view(invite, listing, games, device) };
            io.emit(Event::Invitation { lobby: Some(lobby) });
        }
    }

    fn poll(&mut self, device: &Device, io: &mut Io) {
        self.poll_at = io.now.uptime + POLL;
        for &peer in device.network.links().keys() {
            self.ask(peer, io);
        }
    }

    /// Asks a peer for what is being looked for.
    pub fn ask(&self, peer: PlayerKey, io: &mut Io) {
        if self.is_browsing() {
            io.send(peer, &Message::Lobby(LobbyMessage::List));
        }
        if let Some(Invited { invite, .. }) = &self.invited
            && invite.host == peer
        {
            io.send(peer, &Message::Lobby(LobbyMessage::Find { secret: invite.secret }));
        }
    }

    pub fn on_incompatible(&mut self, peer: PlayerKey, io: &mut Io) {
        if self.invited.take_if(|invited| invited.invite.host == peer).is_some() {
            io.problem(Code::PeerNewer);
        }
    }

    pub fn on_message(&mut self, from: PlayerKey, message: LobbyMessage, shared: &mut Shared) {
        let Shared { games, device, io, .. } = shared;
        match message {
            _ if device.people.blocks(&from) => {}
            LobbyMessage::List => {
                let listings =
                    games.open().and_then(|game| invite::listing_for(&game.context(device, io), from));
                io.send(
                    from,
                    &Message::Lobby(LobbyMessage::Listings { listings: listings.into_iter().collect() }),
                );
            }
            LobbyMessage::Find { secret } => {
                let mut hosted = games.all().filter_map(|game| invite::listing(&game.context(device, io)));
                let listing = hosted.find(|(ours, _)| ours.matches(&secret)).map(|(_, listing)| listing);
                // The match may be waiting for its turn to be loaded, and the guest asks again.
                if listing.is_some() || games.waiting.are_all_loaded() {
                    io.send(from, &Message::Lobby(LobbyMessage::Found { secret, listing }));
                }
            }
            LobbyMessage::Listings { listings } => self.on_listings(from, listings, shared),
            LobbyMessage::Found { secret, listing } => self.on_found(from, secret, listing, shared),
            LobbyMessage::Rejected { reason } => debug!(?reason, "a peer rejected a message"),
            LobbyMessage::Note(_) | LobbyMessage::Unknown => {}
        }
    }

    pub fn on_listings(&mut self, from: PlayerKey, mut listings: Vec<Listing>, shared: &mut Shared) {
        let Some(nearby) = &mut self.nearby else { return };
        listings.truncate(MAX_LISTINGS);
        listings.retain(|listing| check(listing, from).is_ok());
        let before =
            if listings.is_empty() { nearby.remove(&from) } else { nearby.insert(from, listings.clone()) };
        if before.unwrap_or_default() != listings {
            self.emit_nearby(shared);
        }
    }

    fn on_found(&mut self, from: PlayerKey, secret: Secret, listing: Option<Listing>, shared: &mut Shared) {
        let Shared { games, device, io, .. } = shared;
        let Some(invited) = &mut self.invited else { return };
        if invited.invite.host != from || invited.invite.secret != secret {
            return;
        }
        let Some(listing) = listing else {
            self.forget_invite();
            return io.problem(Code::InviteExpired);
        };
        if let Err(fault) = check(&listing, from) {
            self.forget_invite();
            return io.problem(problems::of_halt(Halt { fault, reported: false }, 0));
        }
        if invited.unanswered_since.take().is_some() || invited.listing.as_ref() != Some(&listing) {
            io.emit(Event::Invitation {
                lobby: Some(invited_view(&invited.invite, &listing, games, device)),
            });
        }
        invited.listing = Some(listing);
    }

    fn emit_nearby(&self, shared: &mut Shared) {
        let Shared { games, device, io, .. } = shared;
        let mut views = Vec::new();
        for (host, listings) in self.nearby.iter().flatten() {
            views.extend(listings.iter().map(|listing| view(*host, listing, games, device)));
        }
        io.emit(Event::Nearby { games: views });
    }
}

fn channel_of(invite: &Invite) -> ChannelId {
    ChannelId::Match { secret: invite.secret, nonce: invite.secret.first_nonce() }
}

/// A letter has a listing only while seats are free.
fn listing_in(news: &News, invite: &Invite) -> Option<Listing> {
    if news.listing.is_some() {
        return news.listing.clone();
    }
    let stated = Listing::of_invite(invite)?;
    let free_seats = usize::from(stated.header.settings.players()).saturating_sub(news.seats.len()) as u8;
    Some(Listing { host_name: news.names.first().cloned().unwrap_or_default(), free_seats, ..stated })
}

/// A peer may list only its own games, and only ones that can be played.
fn check(listing: &Listing, from: PlayerKey) -> Result<(), Fault> {
    let is_playable = Log::new(listing.header.clone())?.table().ending().is_none();
    if is_playable && listing.header.host() == Some(from) { Ok(()) } else { Err(Fault::BadHeader) }
}

pub(crate) fn invited_view(invite: &Invite, listing: &Listing, games: &Games, device: &Device) -> LobbyView {
    let allows_watching = device.allows_watching(Some(invite.host), &invite.addresses);
    LobbyView { allows_watching, ..view(invite.host, listing, games, device) }
}

fn view(host: PlayerKey, listing: &Listing, games: &Games, device: &Device) -> LobbyView {
    let id = listing.header.id();
    let settings = listing.header.settings;
    LobbyView {
        game: id.to_string(),
        settings: Marks::new(settings, listing.host_mark).settings(settings),
        clock: listing.header.clock,
        no_help: listing.no_help,
        opening: listing.header.opening.clone(),
        host_name: listing.host_name.as_str().to_owned(),
        free_seats: listing.free_seats,
        known: device.people.knows(&host),
        joined: games.has_seat_in(id),
        host_away: false,
        allows_watching: device.allows_watching(Some(host), &[]),
    }
}
