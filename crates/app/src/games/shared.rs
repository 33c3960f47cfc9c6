//! The state that the handlers of every feature work on.

use uttt_api::Problem;

use super::{Games, recent::Recent};
use crate::{device::Device, driver::Io, saved::StoredGame};

pub(crate) struct Shared {
    pub games: Games,
    pub recent: Recent,
    pub device: Device,
    pub io: Io,
}

impl Shared {
    /// Saves a new or changed game, and puts it on screen.
    pub fn save_and_show(&mut self, mut game: StoredGame) -> Result<(), Problem> {
        let Self { games, device, io, .. } = self;
        let id = game.log.id();
        game.save(io)?;
        games.put(game, device, io)?;
        games.show(id, device, io)
    }
}
