//! The computer's levels as steps, under each rule set.

use serde::{Deserialize, Serialize};
use uttt_api::Rung;

use super::computer_game::{ComputerGame, WIN};

pub(super) fn climbed_in(game: &ComputerGame) -> Option<Rung> {
    (game.points == WIN).then_some(Rung { rules: game.rules, level: game.level, has_star: game.is_unaided })
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Ladder(pub Vec<Rung>);

impl Ladder {
    /// Returns whether that is new. A star is never taken away.
    pub fn add(&mut self, rung: Rung) -> bool {
        match self.0.iter_mut().find(|known| (known.rules, known.level) == (rung.rules, rung.level)) {
            Some(known) if known.has_star || !rung.has_star => return false,
            Some(known) => known.has_star = true,
            None => self.0.push(rung),
        }
        true
    }
}
