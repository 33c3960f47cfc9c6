//! What a match takes in from its links, and what its session sends out on them.

use tracing::debug;
use uttt_address::Route;
use uttt_api::Code;
use uttt_protocol::{
    Act, Output, PlayerKey,
    wire::{MatchMessage, Message},
};

use super::{context::host_of, copies, messages, metadata_updates, model::GameModel, timing};
use crate::{device::Device, driver::Io};

pub(super) fn link_all(game: &mut GameModel, device: &Device, io: &Io) {
    for (peer, route) in device.network.links() {
        link(game, *peer, route, device, io);
    }
}

pub(super) fn link(game: &mut GameModel, peer: PlayerKey, route: &Route, device: &Device, io: &Io) {
    if game.is_without_seat() || game.metadata.lineage.unconfirmed_after.is_some() {
        return;
    }
    if !device.network.speaks_for(game.key()) {
        return;
    }
    game.links.on_link_changed(&peer);
    game.messages.on_link_changed(&peer);
    if host_of(&game.session) == Some(peer) {
        game.obstacle = None;
        if game.session.is_linked_to(&peer) {
            game.links.begin_handover(io.now.uptime + device.config.silence / 2);
        }
        metadata_updates::host_is_at(&mut game.metadata, route.address.clone());
    }
    game.session.connected(peer, io.now.uptime);
}

pub(super) fn unlink(game: &mut GameModel, peer: PlayerKey, io: &Io) {
    game.links.on_link_changed(&peer);
    game.messages.on_link_changed(&peer);
    game.session.disconnected(peer, io.now.uptime);
}

pub(super) fn listens_to(game: &GameModel, peer: &PlayerKey, device: &Device) -> bool {
    let is_blocked = device.people.blocks(peer) && game.session.log().table().seat_of(peer).is_none();
    !game.is_without_seat() && device.network.speaks_for(game.key()) && !is_blocked
}

pub(super) fn receive(
    game: &mut GameModel,
    from: PlayerKey,
    message: MatchMessage,
    device: &Device,
    io: &mut Io,
) {
    match message {
        MatchMessage::Mailboxes { mailboxes, author }
            if game.session.log().table().seat_of(&from).is_some() =>
        {
            game.metadata.mail.writers.entry(from).or_default().author = Some(author);
            if host_of(&game.session) == Some(from) {
                metadata_updates::host_posts_to(&mut game.metadata, mailboxes, device);
            }
        }
        MatchMessage::Addresses { addresses } if host_of(&game.session) == Some(from) => {
            metadata_updates::host_has_moved(&mut game.metadata, addresses, device);
        }
        MatchMessage::Takeover(signed) => copies::on_takeover(game, from, signed, device, io),
        MatchMessage::Messages(batch) => game.messages.on_batch(from, batch, &game.session, io),
        MatchMessage::Clock(time) => timing::on_told_time(game, from, time, device, io),
        message => {
            if let MatchMessage::Refused { reason } = message {
                debug!(game = %game.id(), ?reason, "a peer refused");
            }
            game.messages.on_greeting(from, &message, &game.session);
            timing::check_clock(game, device, io);
            game.session.receive(from, message, io.now.uptime);
        }
    }
}

pub(super) fn send_outputs(game: &mut GameModel, device: &Device, io: &mut Io) {
    let id = game.id();
    while let Some(output) = game.session.poll_output() {
        match output {
            Output::Send(to, mut body) => {
                game.messages.add_to_greeting(&mut body, to, &game.session);
                io.send(to, &Message::Match { id, body });
            }
            Output::Lapsed(_) if game.metadata.flags.abandoned => {}
            // The player did not ask for that, and is shown how the game ended.
            Output::Lapsed(Act::Flag | Act::Dispute) => {}
            Output::Lapsed(_) if game.screen.is_some() => io.problem(Code::Overtaken),
            Output::Lapsed(_) => {
                game.metadata.flags.overtaken = true;
                game.save_at = Some(io.now.uptime);
            }
            Output::Reaction { seat, reaction } => {
                messages::on_unsigned_reaction(game, seat, reaction, device, io)
            }
        }
    }
}
