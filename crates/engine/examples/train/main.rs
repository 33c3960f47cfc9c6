//! Trains an evaluation from nothing, by self-play. `docs/engine.md` says how to run it.

mod model;
mod self_play;

use std::{collections::VecDeque, error::Error, f32::consts::PI, time::Instant};

use fastrand::Rng;
use uttt_engine::tuned::{Variant, network::Network};

use model::Model;

const USAGE: &str = "usage: train classic|standard GENERATIONS SEED FILE";
const GAMES_A_GENERATION: usize = 5_000;
/// A move's search grows from the first to the second as the evaluation gets worth searching with.
const NODES: (f32, f32) = (100.0, 1_000.0);
const BATCHES_A_GENERATION: usize = 1_200;
const BATCH: usize = 1_024;
const LEARNING_RATE: (f32, f32) = (2e-3, 3e-5);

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
    let mut model = Model::random(&mut rng);
    let mut samples = VecDeque::new();
    for generation in 1..=generations {
        let progress = generation as f32 / generations as f32;
        let nodes = (NODES.0 + (NODES.1 - NODES.0) * progress) as u64;
        let network = Network::from_bytes(&model.to_bytes());
        let fresh = self_play::games(variant, &network, GAMES_A_GENERATION, nodes, &mut rng);
        let unseen_error = model.error(&fresh);
        // The oldest samples, from the weakest play, make way at a third of the rate that new ones come.
        samples.drain(..samples.len().min(fresh.len() / 3));
        samples.extend(fresh);

        let rate =
            LEARNING_RATE.1 + (LEARNING_RATE.0 - LEARNING_RATE.1) * (1.0 + (PI * progress).cos()) / 2.0;
        for _ in 0..BATCHES_A_GENERATION {
            let batch: Vec<_> =
                (0..BATCH).map(|_| (samples[rng.usize(..samples.len())], rng.u8(..8))).collect();
            model.learn(&batch, rate);
        }
        std::fs::write(file, model.to_bytes())?;
        println!(
            "generation {generation}: {} samples, squared error {unseen_error:.5} on the new ones, {:.0?}",
            samples.len(),
            started.elapsed()
        );
    }
    Ok(())
}
