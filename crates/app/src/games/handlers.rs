//! What a player does in the open game.

use uttt_api::{Action, Code, OfferKind};

use super::{
    Outcome,
    opening::{home, latest_of_series, open, put_on_screen},
};
use crate::{notes::Notes, parts::Parts};

pub(super) fn dispatch(game: Option<&str>, action: Action, parts: &mut Parts) -> Outcome {
    let facts = parts.games.open_facts(&parts.io)?;
    let id = facts.log.id();
    if game.is_some_and(|game| game != id.to_string()) {
        return Err(Code::NoOpenGame.into());
    }
    if action == (Action::Offer { kind: OfferKind::Rematch }) && facts.table().rematch_agreed() {
        let latest = latest_of_series(id, parts)?;
        return if latest == id { Err(Code::NoSuchGame.into()) } else { open(latest, parts) };
    }
    Ok(parts.games.open_mut()?.act(action, &parts.around, &mut parts.io)?)
}

pub(super) fn abandon(parts: &mut Parts) -> Outcome {
    let Parts { games, around, io, .. } = parts;
    let facts = games.open_facts(io)?;
    let original = facts.notes.moved_from;
    if facts.phase.is_unfinished() {
        games.open_mut()?.change_notes(|notes| notes.abandoned = true, None, around, io)?;
    }
    games.close(around, io);
    let is_kept = |id: &_| {
        games.find(&ToString::to_string(id), io).is_ok_and(|game| game.facts().phase.is_unfinished())
    };
    let original = original.filter(is_kept);
    home(parts);
    if let Some(original) = original {
        put_on_screen(original, parts)?;
    }
    Ok(())
}

pub(super) fn go_online(parts: &mut Parts) -> Outcome {
    let Parts { games, around, io, .. } = parts;
    around.prefs.check_way_online()?;
    let game = games.open_mut()?;
    if !game.is_match() {
        return Err(Code::WrongKindOfGame.into());
    }
    let go_online = |notes: &mut Notes| {
        notes.began_nearby |= !notes.online;
        notes.online = true;
    };
    Ok(game.change_notes(go_online, None, around, io)?)
}
