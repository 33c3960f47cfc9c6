//! One player on two devices, or on an old copy of one. A match catches up before it is played on, and stands down
//! once another device has taken its key over.

use uttt_api::Code;
use uttt_protocol::{
    PlayerKey, Session, SignedTakeover, Takeover,
    mail::{self, OwnLetters},
    wire::{MatchMessage, Message},
};

use super::{
    channel::MatchChannel,
    context::{GameContext, host_of},
    link_state::LinkState,
    model::GameModel,
};
use crate::{
    device::Device,
    driver::{Effect, Io},
    saved::Metadata,
};

/// Whether this device has taken over since it last compared the match's log with anyone's.
pub(super) fn is_unchecked(metadata: &Metadata, device: &Device) -> bool {
    metadata.copies.checked_for != device.takeovers.of(metadata.membership.me).id
}

/// Before any other input.
pub(super) fn restore(session: &mut Session, metadata: &Metadata, device: &Device, io: &Io) {
    session.restore_copy_state(metadata.copies.behind, is_unchecked(metadata, device), io.now.uptime);
    if device.takeovers.has_stood_down(metadata.membership.me) {
        session.stand_down(io.now.uptime);
    } else if let Some(shared_clicks) = metadata.copies.shared_clicks {
        session.restore_fork(shared_clicks, io.now.uptime);
    }
}

pub(super) fn first_link_state(metadata: &Metadata, device: &Device, io: &Io) -> LinkState {
    if is_unchecked(metadata, device) {
        LinkState::awaiting_first_link(io.now.uptime + device.config.silence / 2)
    } else {
        LinkState::default()
    }
}

pub(super) fn record(metadata: &mut Metadata, context: &GameContext<'_>) {
    let session = context.session;
    metadata.copies.behind = session.behind();
    metadata.copies.shared_clicks = session.shared_clicks().or(metadata.copies.shared_clicks);
    let is_level = match context.host() {
        Some(host) => session.is_level_with(&host),
        None => context.opponents().all(|guest| session.is_level_with(&guest)),
    };
    let has_read = context.channel().is_some_and(|channel| channel.status().is_listening);
    // A rematch that is saved with the entries just caught up on has yet to be checked itself.
    let is_settled = session.behind().is_none() && session.unsaved().is_none() && session.halt().is_none();
    if !session.log().table().has_started() || is_settled && (is_level || has_read) {
        metadata.copies.checked_for = context.device.takeovers.of(metadata.membership.me).id;
    }
}

pub(super) fn stand_down(game: &mut GameModel, io: &Io) {
    game.obstacle = Some(Code::SeatsMoved);
    game.session.stand_down(io.now.uptime);
}

/// This match stands down at once, and the device and its other matches after this input.
fn on_own_takeover(game: &mut GameModel, takeover: Takeover, device: &Device, io: &Io) {
    if let Some(me) = game.metadata.membership.me
        && takeover > device.takeovers.of(Some(me))
        && !game.has_stood_down()
    {
        stand_down(game, io);
        game.changes.get_or_insert_default().taken_over = Some((me, takeover));
    }
}

pub(super) fn on_takeover(
    game: &mut GameModel,
    from: PlayerKey,
    signed: SignedTakeover,
    device: &Device,
    io: &Io,
) {
    if game.session.log().table().seat_of(&from).is_none() || !signed.is_genuine() {
        return;
    }
    if Some(signed.key) == game.metadata.membership.me {
        return on_own_takeover(game, signed.takeover, device, io);
    }
    let known = &mut game.metadata.copies.takeovers;
    if signed.key == from && known.iter().all(|old| old.key != from || old.takeover < signed.takeover) {
        known.retain(|old| old.key != from);
        known.push(signed);
    }
}

/// Tells each linked player of this device's takeover, and of their own latest. It goes before the session's
/// messages, so that an old device stands down before it sends what it has signed.
pub(super) fn tell_takeovers(game: &mut GameModel, device: &Device, io: &mut Io) {
    let own = device.takeovers.of(game.metadata.membership.me);
    let has_any = own != Takeover::default() || !game.metadata.copies.takeovers.is_empty();
    let may_talk = game.obstacle.is_none()
        && game.metadata.lineage.unconfirmed_after.is_none()
        && game.session.seat().is_some();
    let Some(identity) = game.session.role().identity() else { return };
    if !has_any || !may_talk {
        return;
    }
    for &player in game.session.log().table().seats() {
        // A host waits for no greeting, which may be going to another copy of it.
        let is_reached = device.network.links_of(game.key()).contains_key(&player)
            && host_of(&game.session).is_none_or(|host| host == player);
        let theirs = game.metadata.copies.takeovers.iter().find(|signed| signed.key == player).copied();
        if !is_reached
            || !game.links.tell_takeovers(player, own, theirs.map(|it| it.takeover).unwrap_or_default())
        {
            continue;
        }
        let message = |signed| Message::Match { id: game.id(), body: MatchMessage::Takeover(signed) };
        if let Some(theirs) = theirs {
            io.effect(Effect::SendToEveryCopy(player, message(theirs).encode()));
        }
        if own != Takeover::default() {
            io.send(player, &message(own.sign(identity)));
        }
    }
}

/// Takes from the mail what only a copy that is behind, or has been taken over, finds there.
pub(super) fn catch_up_by_post(game: &mut GameModel, device: &Device, io: &Io) {
    game.session.set_unchecked(is_unchecked(&game.metadata, device));
    let is_shown = game.screen.is_some();
    let Some(channel) = MatchChannel::of(game.session.log(), &game.metadata, is_shown, device) else {
        return;
    };
    let found = channel.found_news();
    let takeover = found.map(|news| news.takeover).unwrap_or_default();
    if takeover > device.takeovers.of(game.metadata.membership.me) {
        return on_own_takeover(game, takeover, device, io);
    }
    let has_asked = channel.own_news().is_some_and(|news| news.is_stuck);
    let letters = channel.letters(game.session.log());
    let mut kept = game.metadata.copies.own_letter.clone();
    mail::catch_up(
        &mut game.session,
        &letters,
        OwnLetters { found, kept: &mut kept, has_asked },
        io.now.uptime,
    );
    game.metadata.copies.own_letter = kept;
}
