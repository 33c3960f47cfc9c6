//! Starting a game: from the options that a player chose, or from a game that came before.

pub(crate) mod carry_on;
pub(crate) mod fair_start;
pub(crate) mod handlers;
mod new_game;
