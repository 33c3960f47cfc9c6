//! Keeping house: preferences, pausing, and the connection report.

use uttt_api::{Event, Problem};

use super::Outcome;
use crate::{driver::Effect, io::Io, parts::Parts, preferences::Prefs};

pub(super) fn change_preferences(
    parts: &mut Parts,
    change: impl FnOnce(&mut Prefs, &mut Io) -> Result<(), Problem>,
) -> Outcome {
    let Parts { games, around, io, .. } = parts;
    let (name, online) = (around.prefs.name(), around.prefs.online().clone());
    let outcome = change(&mut around.prefs, io);
    if around.prefs.name() != name {
        games.rename_soon(around, io);
    }
    if *around.prefs.online() != online {
        games.each_match(|game| game.settle(around, io));
    }
    Ok(outcome?)
}

pub(super) fn pause(parts: &mut Parts) -> Outcome {
    set_paused(true, parts);
    parts.around.prefs.flush(&mut parts.io)?;
    parts.io.upkeep(|storage| storage.fold_log());
    parts.io.emit(Event::Flushed);
    Ok(())
}

pub(super) fn resume(parts: &mut Parts) {
    set_paused(false, parts);
    parts.around.network.wake(&mut parts.io);
    parts.around.post.wake(&parts.io);
}

fn set_paused(is_paused: bool, parts: &mut Parts) {
    let Parts { games, around, io, .. } = parts;
    around.phone.set_paused(is_paused, io.now.uptime);
    if let Ok(game) = games.open_mut() {
        game.on_paused_or_resumed(around, io);
    }
}

pub(super) fn report(parts: &mut Parts) {
    let Parts { games, around, io, .. } = parts;
    around.network.trace();
    around.post.trace();
    games.each_match(|game| game.trace(io.now.date));
    io.effect(Effect::Report);
}
