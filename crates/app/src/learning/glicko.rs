//! Glicko-2, against opponents and puzzles whose ratings are fixed.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

/// About how well a level's matches have measured it.
const FIXED_DEVIATION: f64 = 30.0;
const VOLATILITY: f64 = 0.06;
const LOWEST: f64 = 100.0;
/// While a rating is unsure, one loss to a weaker opponent would take it to far below that opponent's.
const LARGEST_FALL: f64 = 300.0;

pub(super) fn estimate(rating: f64, deviation: f64) -> Glicko2Rating {
    Glicko2Rating { rating, deviation, volatility: VOLATILITY }
}

pub(super) fn after(player: &Glicko2Rating, opponent: u16, outcome: Outcomes) -> Glicko2Rating {
    let opponent = estimate(opponent.into(), FIXED_DEVIATION);
    let (rated, _) = glicko2(player, &opponent, &outcome, &Glicko2Config::new());
    Glicko2Rating { rating: rated.rating.max(player.rating - LARGEST_FALL).max(LOWEST), ..rated }
}

pub(super) fn rounded(player: &Glicko2Rating) -> u16 {
    player.rating.round() as u16
}
