//! The requests about the app as a whole: preferences, pausing, and the connection report.

use serde_json::{Map, Value};
use uttt_api::Event;

use crate::{
    driver::{Effect, Handled},
    games::Shared,
};

pub(super) fn prefer(changes: &Map<String, Value>, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let name_before = device.prefs.name();
    let online_before = device.prefs.online().clone();
    let outcome = device.prefs.replace_fields(changes, io);
    if device.prefs.name() != name_before {
        games.rename_soon(device, io);
    }
    if *device.prefs.online() != online_before {
        games.waiting.on_online_changed();
        games.each_match(|game| game.commit_or_report(device, io));
    }
    Ok(outcome?)
}

pub(super) fn pause(shared: &mut Shared) -> Handled {
    set_paused(true, shared);
    let Shared { device, io, .. } = shared;
    device.prefs.flush(io)?;
    io.best_effort(|storage| storage.checkpoint());
    io.emit(Event::Flushed);
    Ok(())
}

pub(super) fn resume(shared: &mut Shared) {
    set_paused(false, shared);
    wake(shared);
}

/// The device has slept, or its network has changed, so its sockets may be dead.
pub(super) fn wake(shared: &mut Shared) {
    let Shared { device, io, .. } = shared;
    device.network.wake(io);
    device.mailboxes.wake(io);
}

fn set_paused(is_paused: bool, shared: &mut Shared) {
    let Shared { games, device, io, .. } = shared;
    device.activity.set_paused(is_paused, io.now.uptime);
    if let Ok(game) = games.open_mut() {
        game.on_paused_or_resumed(device, io);
    }
}

pub(super) fn connection_report(shared: &mut Shared) {
    let Shared { games, device, io, .. } = shared;
    device.network.trace();
    device.mailboxes.trace();
    games.each_match(|game| game.trace(io.now.date));
    io.effect(Effect::Report);
}
