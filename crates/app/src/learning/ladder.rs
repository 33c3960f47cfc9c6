//! The computer's levels as steps, under each rule set.

use serde::{Deserialize, Serialize};
use uttt_api::Rung;
use uttt_protocol::Act;

use crate::saved::{Facts, labels};

/// The step that a game climbs: a whole game on the usual board, won against the computer.
pub(super) fn climbed_in(game: &Facts<'_>) -> Option<Rung> {
    let (settings, level) = (game.settings(), game.metadata.options.computers.iter().flatten().next()?);
    if (settings.size(), settings.depth()) != (3, 2) || game.tallied()? != (labels::tallied_level(*level), 2)
    {
        return None;
    }
    let has_undone =
        game.log.entries().iter().any(|entry| matches!(entry.action.act, Act::Undo | Act::Reopen));
    Some(Rung {
        rules: settings.rules(),
        level: *level,
        has_star: !has_undone && game.metadata.help.is_unaided,
    })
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
