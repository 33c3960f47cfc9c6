//! A game that is only looked at, and so need not be loaded.

use uttt_api::{Challenged, GameCard};

use crate::{
    device::Device,
    driver::Io,
    game::{Game, status},
    saved::{Facts, StoredGame},
};

pub(crate) enum FoundGame<'a> {
    Loaded(&'a Game, i64),
    Stored(Box<StoredGame>, i64),
}

impl FoundGame<'_> {
    pub fn facts(&self) -> Facts<'_> {
        match self {
            Self::Loaded(game, date) => game.facts(*date),
            Self::Stored(game, date) => game.facts(*date),
        }
    }

    pub fn card(&self, device: &Device, io: &Io) -> GameCard {
        let facts = self.facts();
        let status = match self {
            Self::Loaded(game, _) => game.status(device, io),
            Self::Stored(..) => status::of_stored(&facts, device, io.now),
        };
        let membership = &facts.metadata.membership;
        let opponent = if membership.was_declined { membership.challenged } else { facts.challenged() };
        let challenged = opponent.map(|key| Challenged {
            person: key.to_string(),
            name: device.people.name(&key).to_owned(),
            has_declined: membership.was_declined,
        });
        GameCard { challenged, ..facts.card(status) }
    }

    /// How many clicks and entries had to be replayed to find it.
    pub fn cost(&self) -> usize {
        match self {
            Self::Loaded(..) => 0,
            Self::Stored(game, _) => game.log.entries().len() + game.log.header().opening.len(),
        }
    }
}
