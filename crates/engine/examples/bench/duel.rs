//! A match on the usual board, in pairs of games that share a random opening and swap sides.

use std::{
    fmt,
    time::{Duration, Instant},
};

use uttt_engine::Engine;
use uttt_rules::{RuleSet, Settings, TileId, initialize_game_manager, settings::SettingKey};

use crate::{Result, players::Player};

const OPENING_MOVES: usize = 4;

/// From the first player's side.
#[derive(Default)]
pub struct Outcome {
    names: [String; 2],
    /// Games by the half-points they gave: losses, draws and wins.
    games: [u32; 3],
    pair_scores: Vec<f64>,
    clocks: [Clock; 2],
}

#[derive(Default)]
struct Clock {
    moves: u32,
    total: Duration,
    longest: Duration,
}

pub fn play(mut players: [&mut dyn Player; 2], rules: RuleSet, games: u32) -> Result<Outcome> {
    let mut outcome = Outcome { names: [players[0].name(), players[1].name()], ..Outcome::default() };
    let settings = Settings::from_values([(SettingKey::Rules, rules.into())])?;
    for seed in 0..games.div_ceil(2).max(2) {
        let opening = opening(settings, seed.into())?;
        let mut half_points = 0;
        for seat in 0..2 {
            let result = game(&mut players, settings, seat, &opening, &mut outcome.clocks)?;
            outcome.games[result] += 1;
            half_points += result;
        }
        outcome.pair_scores.push(half_points as f64 / 4.0);
    }
    Ok(outcome)
}

fn opening(settings: Settings, seed: u64) -> Result<Vec<TileId>> {
    match settings.rules() {
        // Four random clicks often give the first board away, and with it the game.
        RuleSet::Pick => Ok(Vec::new()),
        // From any other start, the top level may have the forced win.
        RuleSet::Classic => Ok(Engine::new(seed).fair_start(settings).ok_or("there is no fair start")?),
        RuleSet::Standard => {
            let mut state = initialize_game_manager(settings);
            let mut rng = fastrand::Rng::with_seed(seed);
            let clicks = std::iter::from_fn(|| {
                rng.choice(state.legal_clicks()).filter(|&click| state.click(click).is_ok())
            });
            Ok(clicks.take(OPENING_MOVES).collect())
        }
    }
}

/// The half-points of the first player, who has `seat`.
fn game(
    players: &mut [&mut dyn Player; 2],
    settings: Settings,
    seat: u8,
    opening: &[TileId],
    clocks: &mut [Clock; 2],
) -> Result<usize> {
    let mut state = initialize_game_manager(settings);
    let mut clicks = Vec::new();
    players.iter_mut().try_for_each(|player| player.new_game())?;
    loop {
        if let Some(winner) = state.winner() {
            return Ok(winner.player().map_or(1, |winner| if winner == seat { 2 } else { 0 }));
        }
        let click = if let Some(&click) = opening.get(clicks.len()) {
            click
        } else {
            let side = usize::from(state.turn() != seat);
            let started = Instant::now();
            let click = players[side].click(&state, &clicks)?;
            clocks[side].add(started.elapsed());
            click
        };
        state.click(click).map_err(|refusal| format!("{click} after {clicks:?}: {refusal}"))?;
        clicks.push(click);
    }
}

impl Clock {
    fn add(&mut self, time: Duration) {
        self.moves += 1;
        self.total += time;
        self.longest = self.longest.max(time);
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The two games of a pair are not independent, so the interval is over pairs.
        let pairs = self.pair_scores.len() as f64;
        let mean = self.pair_scores.iter().sum::<f64>() / pairs;
        let variance =
            self.pair_scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (pairs - 1.0);
        let margin = 1.96 * (variance / pairs).sqrt();
        let [score, low, high] =
            [mean, mean - margin, mean + margin].map(|score| 100.0 * score.clamp(0.0, 1.0));
        let [first, second] = &self.names;
        let [lost, drawn, won] = self.games;
        write!(f, "{first} against {second}: {score:.1}% (95% interval {low:.1} to {high:.1}), ")?;
        write!(f, "{won} won, {drawn} drawn, {lost} lost")?;
        for (name, clock) in self.names.iter().zip(&self.clocks) {
            let [mean, longest] = [clock.total / clock.moves.max(1), clock.longest];
            write!(f, "\n    {name} took {mean:.1?} a move, and at most {longest:.1?}")?;
        }
        Ok(())
    }
}
