//! The network in floating point, fitted by Adam to the cross-entropy of its expected score.

use std::array;

use fastrand::Rng;
use uttt_engine::tuned::{
    features::{self, FEATURES},
    network::{NEURON_ONE, OUTPUT_ONE, ROWS, WIDTH, WeightBytes},
};

use crate::self_play::Sample;

type Row = [f32; WIDTH];

/// Keeps the engine's 16-bit arithmetic from overflowing.
const LARGEST_WEIGHT: f32 = 1.98;
const WEIGHT_DECAY: f32 = 0.01;

pub struct Model {
    weights: Vec<Row>,
    momentum: Vec<Row>,
    variance: Vec<Row>,
    /// By symmetry, then by feature.
    turned: [Vec<usize>; 8],
}

/// One position's way through the network.
struct Pass {
    features: Vec<[usize; 2]>,
    neurons: [Row; 2],
    first_output: usize,
    chance: f32,
}

impl Pass {
    fn new() -> Self {
        Self { features: Vec::new(), neurons: [[0.0; WIDTH]; 2], first_output: 0, chance: 0.0 }
    }
}

impl Model {
    pub fn random(rng: &mut Rng) -> Self {
        Self {
            weights: (0..ROWS).map(|_| array::from_fn(|_| (rng.f32() - 0.47) * 0.15)).collect(),
            momentum: vec![[0.0; WIDTH]; ROWS],
            variance: vec![[0.0; WIDTH]; ROWS],
            turned: array::from_fn(|symmetry| {
                (0..FEATURES).map(|feature| features::turned(feature, symmetry as u8)).collect()
            }),
        }
    }

    pub fn to_bytes(&self) -> WeightBytes {
        let mut bytes = [0; _];
        for (index, pair) in bytes.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let (row, neuron) = (index / WIDTH, index % WIDTH);
            let one = if row < FEATURES { NEURON_ONE } else { OUTPUT_ONE };
            *pair = ((self.weights[row][neuron] * f32::from(one)).round() as i16).to_le_bytes();
        }
        bytes
    }

    /// The mean squared error of the expected score.
    pub fn error(&self, samples: &[Sample]) -> f32 {
        let mut pass = Pass::new();
        let errors = samples.iter().map(|sample| {
            self.forward(sample, 0, &mut pass);
            (pass.chance - sample.target).powi(2)
        });
        errors.sum::<f32>() / samples.len() as f32
    }

    /// One step of descent on samples that are each seen under a symmetry.
    pub fn learn(&mut self, batch: &[(Sample, u8)], rate: f32) {
        let mut gradient = vec![[0.0; WIDTH]; ROWS];
        let mut pass = Pass::new();
        for (sample, symmetry) in batch {
            self.forward(sample, *symmetry, &mut pass);
            self.backward(&pass, pass.chance - sample.target, &mut gradient);
        }
        let moments = self.momentum.as_flattened_mut().iter_mut().zip(self.variance.as_flattened_mut());
        let weights = self.weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((weight, gradient), (momentum, variance)) in weights.zip(moments) {
            // The small constants keep unused features' moments from becoming slow subnormal numbers.
            *momentum += 0.1 * (gradient + 1e-20 - *momentum);
            *variance += 0.005 * (gradient * gradient + 1e-8 - *variance);
            let step = *momentum / variance.sqrt() + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }

    fn forward(&self, sample: &Sample, symmetry: u8, pass: &mut Pass) {
        let turned = &self.turned[usize::from(symmetry)];
        pass.features.clear();
        features::active(&sample.position)
            .for_each(|views| pass.features.push(views.map(|view| turned[view])));
        pass.first_output = FEATURES + 2 * features::phase(&sample.position);
        let mut terms = [0.0; WIDTH];
        for view in 0..2 {
            let mut sums = [0.0; WIDTH];
            pass.features.iter().for_each(|views| add(&mut sums, &self.weights[views[view]]));
            let neurons = sums.map(|sum| sum.clamp(0.0, 1.0));
            let outputs = &self.weights[pass.first_output + view];
            add(&mut terms, &array::from_fn(|index| neurons[index] * neurons[index] * outputs[index]));
            pass.neurons[view] = neurons;
        }
        pass.chance = 1.0 / (1.0 + (-terms.iter().sum::<f32>()).exp());
    }

    fn backward(&self, pass: &Pass, error: f32, gradient: &mut [Row]) {
        for (view, neurons) in pass.neurons.iter().enumerate() {
            let outputs = &self.weights[pass.first_output + view];
            add(&mut gradient[pass.first_output + view], &neurons.map(|neuron| error * neuron * neuron));
            let slopes = array::from_fn(|index| {
                if neurons[index] < 1.0 { 2.0 * error * outputs[index] * neurons[index] } else { 0.0 }
            });
            pass.features.iter().for_each(|views| add(&mut gradient[views[view]], &slopes));
        }
    }
}

#[inline(always)]
fn add(sums: &mut Row, terms: &Row) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
