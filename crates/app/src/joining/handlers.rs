//! Finding a match, and joining it.

use uttt_api::{Code, Event, Problem};
use uttt_protocol::{Digest, Invite};

use super::{Outcome, opening::save_and_show};
use crate::{
    driver::LinkSupport, library, lifecycle::Kind, lobby::Found, notes::Notes, parts::Parts, problems,
    stored::Stored,
};

const MAX_MATCHES_LISTED: u32 = 32;

pub(super) fn browse(parts: &mut Parts) -> Outcome {
    parts.around.network.require(&mut parts.io)?;
    parts.lobby.browse(&parts.games, &parts.around, &mut parts.io);
    Ok(list_matches(parts)?)
}

pub(crate) fn list_matches(parts: &mut Parts) -> Result<(), Problem> {
    let Parts { games, io, .. } = parts;
    let ids = library::unfinished_matches(MAX_MATCHES_LISTED, io)?;
    let games = ids.iter().filter_map(|id| Some(games.find(id, io).ok()?.facts().summary())).collect();
    io.emit(Event::Matches { games });
    Ok(())
}

pub(super) fn inspect(text: &str, lan_only: bool, parts: &mut Parts) -> Outcome {
    let Parts { lobby, around, io, .. } = parts;
    lobby.forget_invite();
    if text.is_empty() {
        return Ok(());
    }
    let invite: Invite = text.parse().map_err(problems::of_invite)?;
    if around.config.links == LinkSupport::None && invite.mailboxes.is_empty() {
        return Err(Code::InviteNotByPost.into());
    }
    if lan_only && invite.online {
        return Err(Code::OnlineInvite.into());
    }
    if invite.host == around.network.require(io)? {
        return Err(Code::OwnInvite.into());
    }
    lobby.look_up(invite, around, io);
    Ok(())
}

pub(super) fn join(id: Digest, watch: bool, parts: &mut Parts) -> Outcome {
    join_found(id, parts.lobby.find(id), watch, parts)
}

/// Joining again keeps the log and the seat, and brings the ways to the host up to date.
pub(super) fn join_found(id: Digest, found: Option<Found>, watch: bool, parts: &mut Parts) -> Outcome {
    let Parts { games, around, io, .. } = parts;
    let mut game = match (games.copy_of(id, io), &found) {
        (Err(problem), Some(found)) if problem.code == Code::NoSuchGame => {
            let notes = Notes { names: vec![found.listing.host_name.clone()], ..Notes::default() };
            Stored::new(found.listing.header.clone(), notes, io.now.date)?
        }
        (Ok(saved), None) if saved.notes.deleted => return Err(Code::NoSuchGame.into()),
        (saved, _) => saved?,
    };
    if matches!(Kind::of(&game.log, &game.notes), Kind::OnePhone | Kind::Hosted) {
        return Err(Code::WrongKindOfGame.into());
    }
    let me = around.network.require(io)?;
    let notes = &mut game.notes;
    if let Some(found) = found {
        found.note(notes, around);
    }
    notes.me = Some(me);
    let only_watches = watch && game.log.table().seat_of(&me).is_none();
    // A request for a seat that was taken back is not renewed by coming to watch.
    game.pending.take_if(|_| only_watches && notes.abandoned);
    notes.watch = only_watches && game.pending.is_none();
    notes.post.joins = notes.post.joins.saturating_add(std::mem::take(&mut notes.abandoned).into());
    notes.deleted = false;
    notes.delivered &= game.log.table().ending().is_some();
    game.dates.last_act = io.now.date;
    save_and_show(game, parts)
}
