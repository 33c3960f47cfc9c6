//! Standing down for another device that holds the same key, and taking the seats back.

use uttt_api::{Code, Problem};
use uttt_protocol::{PlayerKey, Takeover};

use super::{Games, Shared};
use crate::{
    device::Device,
    driver::{Handled, Io},
    game::Game,
};

/// One match has learnt that another device has taken `key` over, which holds for them all.
pub(super) fn stand_down(
    key: PlayerKey,
    other: Takeover,
    games: &mut Games,
    device: &mut Device,
    io: &mut Io,
) {
    let is_news = !device.takeovers.has_stood_down(Some(key));
    device.takeovers.stand_down(key, other, io);
    games.each_match(|game| game.stand_down_if_due(device, io));
    games.waiting.on_online_changed();
    // A match on screen says so itself.
    if is_news && !games.open().is_some_and(Game::has_stood_down) {
        io.problem(Code::SeatsMoved);
    }
}

/// This device has taken over, so the matches that had stood down go on.
pub(crate) fn resume(games: &mut Games, device: &mut Device, io: &mut Io) -> Result<(), Problem> {
    let open = games.open().filter(|game| game.has_stood_down()).map(Game::id);
    let stood_down: Vec<_> = games.all().filter(|game| game.has_stood_down()).map(Game::to_stored).collect();
    for stored in stood_down {
        games.put(stored, device, io)?;
    }
    games.waiting.on_online_changed();
    open.map_or(Ok(()), |id| games.show(id, device, io))
}

pub(crate) fn take_seats_back(shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    device.takeovers.take_back(io)?;
    Ok(resume(games, device, io)?)
}
