//! The evaluation: one hidden layer, kept up to date move by move, in 16-bit integers.
//!
//! The loops are plain, and of a fixed length, so that the compiler turns them into SSE2 or NEON. Their
//! arithmetic is written as wrapping because overflow checks would prevent that.

use std::{array, sync::LazyLock};

use super::{
    Move, Position, Variant,
    features::{self, FEATURES, PHASES, WHOLE_BOARD, Words},
};
use crate::bits::ones;

/// Neurons in each seat's view.
pub const WIDTH: usize = 128;
/// A neuron is clipped to this, which stands for 1, and then squared.
pub const NEURON_ONE: i16 = 255;
/// An output weight of 1. Twice this would overflow its product with a neuron.
pub const OUTPUT_ONE: i16 = 64;
/// A score is the log-odds of the mover's expected result, times this.
pub const SCORE_ONE: i32 = 256;
pub(super) const MAX_EVALUATION: i32 = 10 * SCORE_ONE;

/// A row for each feature, then for each phase the output weights of the mover's view and of the other.
pub const ROWS: usize = FEATURES + 2 * PHASES;
/// The rows in order, as little-endian 16-bit numbers.
pub type WeightBytes = [u8; ROWS * WIDTH * 2];

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

impl Row {
    /// A function of its own tells the compiler that the two rows do not overlap.
    #[inline(never)]
    fn combine(&mut self, other: &Self, operation: impl Fn(i16, i16) -> i16) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, &weight)| *sum = operation(*sum, weight));
    }
}

const ZEROS: Row = Row([0; WIDTH]);

pub struct Network {
    rows: Vec<Row>,
}

/// The hidden layer of one position in each seat's view, without its focus.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hidden {
    views: [Row; 2],
    words: Words,
}

impl Hidden {
    pub const BLANK: Self = Self { views: [ZEROS; 2], words: [0; _] };
}

impl Network {
    pub fn trained(variant: Variant) -> &'static Self {
        static CLASSIC: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("../../weights/classic.bin")));
        static STANDARD: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("../../weights/standard.bin")));
        match variant {
            Variant::Classic => &CLASSIC,
            Variant::Standard => &STANDARD,
        }
    }

    pub fn from_bytes(bytes: &WeightBytes) -> Self {
        let (numbers, _) = bytes.as_chunks::<2>();
        let (rows, _) = numbers.as_chunks::<WIDTH>();
        Self { rows: rows.iter().map(|row| Row(row.map(i16::from_le_bytes))).collect() }
    }

    pub(super) fn hidden(&self, position: &Position) -> Hidden {
        let mut hidden = Hidden::BLANK;
        (0..=WHOLE_BOARD).for_each(|index| self.update_word(&mut hidden, position, index));
        hidden
    }

    /// Brings `hidden` from the position before `step` to `position`, the one after it.
    #[inline]
    pub(super) fn update(&self, hidden: &mut Hidden, position: &Position, step: Move) {
        self.update_word(hidden, position, step.board());
        if position.owned() >> step.board() & 1 == 1 {
            self.update_word(hidden, position, WHOLE_BOARD);
        }
    }

    fn update_word(&self, hidden: &mut Hidden, position: &Position, index: usize) {
        let new = features::word(position, index);
        let old = std::mem::replace(&mut hidden.words[index], new);
        for bit in ones(new & !old) {
            self.combine(hidden, features::by_seat(index, bit), i16::wrapping_add);
        }
        for bit in ones(old & !new) {
            self.combine(hidden, features::by_seat(index, bit), i16::wrapping_sub);
        }
    }

    #[inline(always)]
    fn combine(&self, hidden: &mut Hidden, features: [usize; 2], operation: impl Fn(i16, i16) -> i16) {
        for (view, feature) in hidden.views.iter_mut().zip(features) {
            view.combine(&self.rows[feature], &operation);
        }
    }

    /// The score of an unfinished position for the player in turn.
    pub(super) fn evaluate(&self, hidden: &Hidden, position: &Position) -> i32 {
        let outputs = FEATURES + 2 * features::phase(position);
        let [own, other] = features::focus(position);
        let own = output(&hidden.views[position.turn()], &self.rows[own], &self.rows[outputs]);
        let other = output(&hidden.views[position.turn() ^ 1], &self.rows[other], &self.rows[outputs + 1]);
        let one = i32::from(NEURON_ONE).pow(2) * i32::from(OUTPUT_ONE);
        (own.wrapping_add(other) / (one / SCORE_ONE)).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

/// Inlined twice, it would run out of vector registers.
#[inline(never)]
fn output(Row(view): &Row, Row(focus): &Row, Row(weights): &Row) -> i32 {
    let neurons: [i16; WIDTH] =
        array::from_fn(|index| view[index].wrapping_add(focus[index]).clamp(0, NEURON_ONE));
    let weighted: [i16; WIDTH] = array::from_fn(|index| neurons[index].wrapping_mul(weights[index]));
    neurons.iter().zip(&weighted).fold(0, |sum: i32, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The network as the training program sees it: summed from nothing, with no rounding or wrapping.
    fn plain_score(network: &Network, position: &Position) -> f64 {
        let term = |view: usize, neuron: usize| {
            let weight = |row: usize| f64::from(network.rows[row].0[neuron]);
            let sum: f64 = features::active(position).map(|views| weight(views[view])).sum();
            let output = weight(FEATURES + 2 * features::phase(position) + view) / f64::from(OUTPUT_ONE);
            (sum / f64::from(NEURON_ONE)).clamp(0.0, 1.0).powi(2) * output
        };
        (0..WIDTH).map(|neuron| term(0, neuron) + term(1, neuron)).sum::<f64>() * f64::from(SCORE_ONE)
    }

    #[test]
    fn updating_move_by_move_equals_the_plain_sum() {
        let mut rng = fastrand::Rng::with_seed(1);
        for variant in [Variant::Classic, Variant::Standard].repeat(20) {
            let network = Network::trained(variant);
            let mut position = Position::start(variant);
            let mut hidden = network.hidden(&position);
            while let Some(step) = rng.choice(position.moves().collect::<Vec<_>>()) {
                let plain = (plain_score(network, &position) as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION);
                assert!((network.evaluate(&hidden, &position) - plain).abs() <= 1, "{position:?}");
                position = position.after(step);
                network.update(&mut hidden, &position, step);
            }
        }
    }
}
