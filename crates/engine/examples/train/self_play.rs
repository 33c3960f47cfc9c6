//! Games of the engine against itself, as positions with the score to be expected from each.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use uttt_engine::{
    Limits,
    tuned::{Budget, Position, Searcher, Variant, network::Network},
};

const LONGEST_RANDOM_OPENING: usize = 8;
/// A search evaluates mostly positions after bad moves, so the games must have some.
const RANDOM_MOVE_RATE: f32 = 0.05;
const NOISE: f32 = 0.03;
/// How much of a target comes from the rest of the game rather than from the position's own search.
const HINDSIGHT: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Position,
    /// The expected score of the player in turn.
    pub target: f32,
}

pub fn games(variant: Variant, network: &Network, count: usize, nodes: u64, rng: &mut Rng) -> Vec<Sample> {
    let mut searcher = Searcher::default();
    let stop = AtomicBool::new(false);
    let budget = Budget::start(Limits::nodes(nodes), &stop);
    (0..count).flat_map(|_| game(variant, network, &mut searcher, &budget, rng)).collect()
}

fn game(
    variant: Variant,
    network: &Network,
    searcher: &mut Searcher,
    budget: &Budget,
    rng: &mut Rng,
) -> Vec<Sample> {
    let opening = rng.usize(1..=LONGEST_RANDOM_OPENING);
    let mut position = Position::start(variant);
    let mut turns = Vec::new();
    // The search never evaluates a position that can be won at once.
    while !position.can_win_now()
        && let Some(verdict) = searcher.search(network, &position, budget, NOISE, rng)
    {
        let is_random = turns.len() < opening || rng.f32() < RANDOM_MOVE_RATE;
        let is_proven = verdict.proof(0).is_some();
        turns.push((Sample { position, target: verdict.chance() }, !is_random && !is_proven));
        let random = if is_random { rng.choice(position.moves().collect::<Vec<_>>()) } else { None };
        position = position.after(random.unwrap_or(verdict.best));
    }
    let mut later_target = None;
    for (sample, learns_from_later) in turns.iter_mut().rev() {
        if let Some(opponents) = later_target
            && *learns_from_later
        {
            sample.target += HINDSIGHT * (1.0 - opponents - sample.target);
        }
        later_target = Some(sample.target);
    }
    turns.into_iter().map(|(sample, _)| sample).collect()
}
