//! The network in floating point, fitted by Adam to the cross-entropy of its expected score and of its best move.

use std::array;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use uttt_engine::tuned::{
    Variant,
    features::FEATURES,
    network::{KINDS, NEURON_ONE, OUTPUT_ONE, ROWS, WIDTH, WeightBytes},
};

use crate::{
    gradient::{Gradient, Row},
    self_play::Game,
};

const WEIGHT_DECAY: f32 = 0.015;

pub struct Model {
    variant: Variant,
    weights: Vec<Row>,
    momentum: Vec<Row>,
    variance: Vec<Row>,
    gradient: Gradient,
}

/// What stands for a weight of 1 in a row of the weights file.
fn one_in(row: usize) -> f32 {
    if row < FEATURES { NEURON_ONE.into() } else { OUTPUT_ONE.into() }
}

impl Model {
    pub fn random(variant: Variant, rng: &mut Rng) -> Self {
        let mut weights: Vec<Row> =
            (0..ROWS).map(|_| Row(array::from_fn(|_| (rng.f32() - 0.47) * 0.15))).collect();
        weights[KINDS] = Row::ZEROS;
        let zeros = vec![Row::ZEROS; ROWS];
        Self { variant, weights, momentum: zeros.clone(), variance: zeros, gradient: Gradient::default() }
    }

    pub fn to_bytes(&self) -> WeightBytes {
        array::from_fn(|index| {
            let (row, neuron) = (index / WIDTH, index % WIDTH);
            ((self.weights[row].0[neuron] * one_in(row)).round() as i8).cast_unsigned()
        })
    }

    /// One step of descent on games that are each seen under a symmetry. It gives the mean squared error of the
    /// expected score before the step.
    pub fn learn(&mut self, batch: &[(&Game, u8)], rate: f32) -> f32 {
        dispatch!(Level::new(), _ => {
            let mut error = 0.0;
            for &(game, symmetry) in batch {
                error += self.gradient.add_game(&self.weights, self.variant, game, symmetry);
            }
            self.descend(rate);
            error / batch.iter().map(|(game, _)| game.len()).sum::<usize>() as f32
        })
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        for row in 0..ROWS {
            let largest = f32::from(i8::MAX) / one_in(row);
            let gradient = std::mem::replace(&mut self.gradient.rows[row], Row::ZEROS).0;
            let (weights, momentum, variance) =
                (&mut self.weights[row].0, &mut self.momentum[row].0, &mut self.variance[row].0);
            for neuron in 0..WIDTH {
                // The small constants keep unused features' moments from becoming slow subnormal numbers.
                momentum[neuron] += 0.1 * (gradient[neuron] + 1e-20 - momentum[neuron]);
                variance[neuron] += 0.005 * (gradient[neuron] * gradient[neuron] + 1e-8 - variance[neuron]);
                let step = momentum[neuron] / variance[neuron].sqrt() + WEIGHT_DECAY * weights[neuron];
                weights[neuron] = (weights[neuron] - rate * step).max(-largest).min(largest);
            }
        }
    }
}
