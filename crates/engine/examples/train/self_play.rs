//! Games of the engine against itself, with the score to be expected from each position.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use uttt_engine::{
    Limits,
    tuned::{Budget, Move, Position, Searcher, Variant, network::Network},
};

const LONGEST_RANDOM_OPENING: usize = 8;
/// A search evaluates mostly positions after bad moves, so the games must have some.
const RANDOM_MOVE_RATE: f32 = 0.05;
const NOISE: f32 = 0.02;
/// How much of a target comes from the rest of the game rather than from the position's own search.
const HINDSIGHT: f32 = 0.8;

pub struct Turn {
    pub played: Move,
    pub best: Move,
    /// The expected score of the player in turn.
    pub target: f32,
    /// Whether the rest of the game says anything about this position.
    learns_from_later: bool,
}

pub type Game = Box<[Turn]>;

pub fn games(variant: Variant, network: &Network, count: usize, nodes: u64, rng: &mut Rng) -> Vec<Game> {
    let mut searcher = Searcher::default();
    let stop = AtomicBool::new(false);
    let budget = Budget::start(Limits::nodes(nodes), &stop);
    (0..count).map(|_| game(variant, network, &mut searcher, &budget, rng)).collect()
}

fn game(
    variant: Variant,
    network: &Network,
    searcher: &mut Searcher,
    budget: &Budget,
    rng: &mut Rng,
) -> Game {
    let opening = rng.usize(1..=LONGEST_RANDOM_OPENING);
    let mut position = Position::start(variant);
    let mut turns = Vec::new();
    // The search never evaluates a position that can be won at once.
    while !position.can_win_now()
        && let Some(verdict) = searcher.search(network, &position, budget, NOISE, rng)
    {
        let is_random = turns.len() < opening || rng.f32() < RANDOM_MOVE_RATE;
        let random = if is_random { rng.choice(position.moves().collect::<Vec<_>>()) } else { None };
        let played = random.unwrap_or(verdict.best);
        let learns_from_later = played == verdict.best && verdict.proof(0).is_none();
        turns.push(Turn { played, best: verdict.best, target: verdict.chance(), learns_from_later });
        position = position.after(played);
    }
    let mut later_target = None;
    for turn in turns.iter_mut().rev() {
        if let Some(opponents) = later_target
            && turn.learns_from_later
        {
            turn.target += HINDSIGHT * (1.0 - opponents - turn.target);
        }
        later_target = Some(turn.target);
    }
    turns.into()
}
