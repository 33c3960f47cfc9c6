//! Trains an evaluation from nothing, by self-play. `docs/engine.md` says how to run it.

mod gradient;
mod model;
mod self_play;

use std::{collections::VecDeque, error::Error, time::Instant};

use fastrand::Rng;
use uttt_engine::tuned::{Variant, network::Network};

use model::Model;

const USAGE: &str = "usage: train classic|standard GENERATIONS SEED FILE";
const GAMES_A_GENERATION: usize = 4_000;
/// A move's search grows from the first to the second as the network gets worth searching with.
const NODES: (f32, f32) = (30.0, 120.0);
const BATCHES_A_GENERATION: usize = 550;
const GAMES_A_BATCH: usize = 64;
/// It falls evenly from this to nothing.
const LEARNING_RATE: f32 = 1.3e-3;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, generations, seed, file] = &arguments[..] else { return Err(USAGE.into()) };
    let variant = match rules.as_str() {
        "classic" => Variant::Classic,
        "standard" => Variant::Standard,
        _ => return Err(USAGE.into()),
    };
    let generations: usize = generations.parse().map_err(|_| USAGE)?;
    let mut rng = Rng::with_seed(seed.parse().map_err(|_| USAGE)?);

    let started = Instant::now();
    let mut model = Model::random(variant, &mut rng);
    let mut games = VecDeque::new();
    for generation in 0..generations {
        let progress = generation as f32 / generations as f32;
        let nodes = (NODES.0 + (NODES.1 - NODES.0) * progress) as u64;
        let network = Network::from_bytes(&model.to_bytes());
        // The oldest games, from the weakest play, make way at half the rate that new ones come.
        games.drain(..games.len().min(GAMES_A_GENERATION / 2));
        games.extend(self_play::games(variant, &network, GAMES_A_GENERATION, nodes, &mut rng));

        let mut error = 0.0;
        for _ in 0..BATCHES_A_GENERATION {
            let batch: Vec<_> =
                (0..GAMES_A_BATCH).map(|_| (&games[rng.usize(..games.len())], rng.u8(..8))).collect();
            error += model.learn(&batch, LEARNING_RATE * (1.0 - progress)) / BATCHES_A_GENERATION as f32;
        }
        std::fs::write(file, model.to_bytes())?;
        println!("generation {}: squared error {error:.5}, {:.0?}", generation + 1, started.elapsed());
    }
    Ok(())
}
