//! The requests that look for a match, and join one.

use uttt_api::{Code, GameOptions};
use uttt_protocol::{Digest, Invite};

use super::lobby::{FoundLobby, Lobby};
use crate::{
    driver::{Handled, LinkSupport},
    games::Shared,
    problems,
    saved::{Kind, Metadata, Phase, StoredGame},
};

pub(crate) fn browse(lobby: &mut Lobby, shared: &mut Shared) -> Handled {
    shared.device.require_network(&mut shared.io)?;
    lobby.browse(shared);
    Ok(())
}

pub(crate) fn inspect(text: &str, lan_only: bool, lobby: &mut Lobby, shared: &mut Shared) -> Handled {
    let Shared { device, io, .. } = shared;
    lobby.forget_invite();
    if text.is_empty() {
        return Ok(());
    }
    let invite: Invite = text.parse().map_err(problems::of_invite)?;
    if device.config.links == LinkSupport::None && invite.mailboxes.is_empty() {
        return Err(Code::InviteNotByPost.into());
    }
    if lan_only && invite.online {
        return Err(Code::OnlineInvite.into());
    }
    device.require_network(io)?;
    if device.keys.get(&invite.host).is_some() {
        return Err(Code::OwnInvite.into());
    }
    lobby.look_up(invite, device, io);
    Ok(())
}

/// Joining again keeps the log and the seat, and brings the ways to the host up to date.
pub(crate) fn join(id: Digest, found: Option<FoundLobby>, watch: bool, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let mut game = match (games.copy_of(id, io), &found) {
        (Err(problem), Some(found)) if problem.code == Code::NoSuchGame => {
            let metadata = Metadata::new(GameOptions::default(), vec![found.listing.host_name.clone()]);
            StoredGame::new(found.listing.header.clone(), metadata, io.now.date)?
        }
        (Ok(saved), None) if saved.metadata.flags.deleted => return Err(Code::NoSuchGame.into()),
        (saved, _) => saved?,
    };
    if matches!(Kind::of(&game.log, &game.metadata), Kind::OnePhone | Kind::Hosted) {
        return Err(Code::WrongKindOfGame.into());
    }
    device.require_network(io)?;
    let me = match device.keys.held(game.metadata.membership.me) {
        Some(me) => me,
        None => device.key_for_match_with(game.log.header().host(), io)?,
    };
    // The host may yet read this player's request for a seat, and a watcher posts no goodbye.
    let is_still_leaving = game.metadata.flags.abandoned
        && game.metadata.mail.has_asked
        && game.facts(io.now.date).phase == Phase::Undelivered;
    let metadata = &mut game.metadata;
    if let Some(found) = found {
        found.save_into(metadata, device);
    }
    let only_watches = watch && game.log.table().seat_of(&me).is_none();
    let can_watch =
        !is_still_leaving && device.allows_watching(game.log.header().host(), &metadata.routes.addresses);
    if only_watches && !can_watch {
        return Err(Code::CannotWatch.into());
    }
    if metadata.flags.abandoned {
        metadata.mail.joins = metadata.mail.joins.saturating_add(1);
        // A request for a seat that was taken back is not renewed by coming to watch.
        if only_watches {
            game.pending = None;
        }
    }
    metadata.membership.me = Some(me);
    metadata.membership.watch = only_watches && game.pending.is_none();
    metadata.membership.turned_away = None;
    metadata.flags.abandoned = false;
    metadata.flags.deleted = false;
    metadata.flags.delivered &= game.log.table().ending().is_some();
    game.timestamps.last_act = io.now.date;
    Ok(shared.save_and_show(game)?)
}
