//! Routes what comes from other devices: the network's events, messages on links, and mail.

use tracing::debug;
use uttt_mail::ChannelId;
use uttt_protocol::{
    PlayerKey,
    wire::{LobbyMessage, Message},
};

use super::state::State;
use crate::{driver::NetEvent, games::Shared, people::challenges};

pub(super) fn on_net_event(event: NetEvent, state: &mut State) {
    let State { shared, lobby, challenges, .. } = state;
    let Shared { games, device, io, .. } = shared;
    device.network.on_event(&event, io);
    match event {
        NetEvent::Started(_)
        | NetEvent::OnlyMobileData(_)
        | NetEvent::LocalListener(_)
        | NetEvent::Servers { .. }
        | NetEvent::ClockWrong => {}
        NetEvent::Listening { .. } | NetEvent::Relays { .. } => {
            games.each_match(|game| game.commit_or_report(device, io));
        }
        NetEvent::Linked(peer, route) => {
            games.each_match(|game| game.on_linked(peer, &route, device, io));
            lobby.ask(peer, io);
            challenges.on_link_changed(&peer);
        }
        NetEvent::Unlinked(peer) => {
            games.each_match(|game| game.on_unlinked(peer, device, io));
            lobby.on_listings(peer, Vec::new(), shared);
            challenges.on_link_changed(&peer);
        }
        NetEvent::Incompatible(peer) => {
            games.each_match(|game| game.on_incompatible(peer, device, io));
            lobby.on_incompatible(peer, io);
        }
        NetEvent::Message(peer, bytes) => on_message(peer, &bytes, state),
    }
}

fn on_message(from: PlayerKey, bytes: &[u8], state: &mut State) {
    let State { shared, lobby, .. } = state;
    let Shared { games, device, io, .. } = shared;
    match Message::decode(bytes) {
        Ok(Message::Match { id, body }) => games.on_message(from, id, body, device, io),
        Ok(Message::Lobby(LobbyMessage::Note(note))) => {
            if let Some(to) = device.network.key() {
                challenges::on_note(from, to, note, shared);
            }
        }
        Ok(Message::Lobby(message)) => lobby.on_message(from, message, shared),
        Err(reason) => {
            debug!(?reason, "a peer's message is unreadable");
            io.send(from, &Message::Lobby(LobbyMessage::Rejected { reason }));
        }
    }
}

/// The channel has new letters, or its status has changed.
pub(super) fn on_mail(channel: ChannelId, state: &mut State) {
    let State { shared, lobby, challenges, .. } = state;
    if let ChannelId::Pair { own, other } = channel {
        return challenges.on_mail(own, other, shared);
    }
    let Shared { games, device, io, .. } = shared;
    games.on_mail(channel, device, io);
    lobby.on_mail(channel, shared);
}
