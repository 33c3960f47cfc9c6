//! The requests that open a saved game, act in it, or leave it.

use uttt_api::{Action, Code, Event, OfferKind, Problem};
use uttt_protocol::Digest;

use super::{Games, shared::Shared};
use crate::{
    driver::{Handled, Io},
    saved::{Metadata, queries},
};

/// Ends the walk along a series whose metadata is damaged into a circle.
const LONGEST_SERIES: usize = 1000;

pub(crate) fn parse_id(id: &str) -> Result<Digest, Code> {
    id.parse().map_err(|_| Code::NoSuchGame)
}

pub(crate) fn home(shared: &mut Shared) {
    let Shared { games, recent, device, io } = shared;
    let unfinished = recent.unfinished(games, io).unwrap_or_else(|problem| {
        io.problem(problem);
        None
    });
    io.emit(Event::Home {
        unfinished: unfinished.map(|game| Box::new(game.facts().summary())),
        preferences: device.prefs.get().clone(),
        open: games.open().map(|game| game.id().to_string()),
        has_played: !recent.shown().is_empty(),
    });
}

pub(crate) fn open(id: Digest, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let game = games.load(id, device, io)?;
    if game.facts(io.now.date).metadata.flags.deleted {
        return Err(Code::NoSuchGame.into());
    }
    if game.is_match() {
        device.require_network(io)?;
    }
    Ok(games.show(id, device, io)?)
}

pub(crate) fn continue_game(or_latest: bool, shared: &mut Shared) -> Handled {
    let Shared { games, recent, io, .. } = shared;
    if or_latest && let Some(lobby) = recent.posted_lobby(games, io) {
        return open(lobby, shared);
    }
    let id = match recent.unfinished(games, io)? {
        Some(game) => game.facts().log.id(),
        None if or_latest => parse_id(&io.storage(queries::latest)?.ok_or(Code::NothingToContinue)?)?,
        None => return Err(Code::NothingToContinue.into()),
    };
    open(id, shared)
}

pub(crate) fn dispatch(game: Option<&str>, action: Action, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let facts = games.open_facts(io)?;
    let id = facts.log.id();
    if game.is_some_and(|game| game != id.to_string()) {
        return Err(Code::NoOpenGame.into());
    }
    if action == (Action::Offer { kind: OfferKind::Rematch }) && facts.table().rematch_agreed() {
        let latest = latest_of_series(id, games, io)?;
        if latest == id {
            return Err(Code::NoSuchGame.into());
        }
        return open(latest, shared);
    }
    Ok(games.open_mut()?.act(action, device, io)?)
}

/// The last game that is still saved, among `id` and those that came after it.
pub(crate) fn latest_of_series(id: Digest, games: &Games, io: &mut Io) -> Result<Digest, Problem> {
    let mut latest = id;
    let mut next = games.find(&id.to_string(), io)?.facts().next_game();
    for _ in 0..LONGEST_SERIES {
        let Some(id) = next else { break };
        let Ok(found) = games.find(&id.to_string(), io) else { break };
        latest = id;
        next = found.facts().next_game();
    }
    Ok(latest)
}

pub(crate) fn abandon(shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let facts = games.open_facts(io)?;
    let moved_from = facts.metadata.lineage.moved_from;
    // A lobby that looks closed may open again, if the host orders things otherwise. So a request for a seat is withdrawn.
    if facts.phase.is_unfinished() || facts.metadata.mail.has_asked {
        games.open_mut()?.change_metadata(|metadata| metadata.flags.abandoned = true, None, device, io)?;
    }
    games.close(device, io);
    home(shared);
    let Shared { games, device, io, .. } = shared;
    if let Some(original) = moved_from
        && games.find(&original.to_string(), io).is_ok_and(|game| game.facts().phase.is_unfinished())
    {
        games.show(original, device, io)?;
    }
    Ok(())
}

pub(crate) fn go_online(shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    device.prefs.check_way_online()?;
    let game = games.open_mut()?;
    if !game.is_match() {
        return Err(Code::WrongKindOfGame.into());
    }
    let go_online = |metadata: &mut Metadata| {
        metadata.routes.began_nearby |= !metadata.routes.online;
        metadata.routes.online = true;
    };
    Ok(game.change_metadata(go_online, None, device, io)?)
}
