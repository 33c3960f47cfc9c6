//! The network that scores a position and guesses its best moves. It has one hidden layer, which is kept up
//! to date move by move.

use std::sync::LazyLock;

use fearless_simd::Simd;

use super::{
    Move, Position, Variant,
    features::{self, BOARD_WORDS, FEATURES, SITUATIONS, WHOLE_BOARD},
    row::{self, Row},
};
use crate::bits::ones;

pub use super::row::{NEURON_ONE, WIDTH};

/// A weight of 1, in the rows after the features'.
pub const OUTPUT_ONE: i16 = 64;
/// A score is the log-odds of the mover's expected result, times this. So is a move's prior.
pub const SCORE_ONE: i32 = 256;
/// The weight of a kind of move counts this many times.
pub const KIND_SCALE: i32 = 8;
pub(super) const MAX_EVALUATION: i32 = 10 * SCORE_ONE;
/// What a weighted sum of neurons is divided by to give a score.
const SUM_PER_SCORE: i32 = NEURON_ONE as i32 * NEURON_ONE as i32 * OUTPUT_ONE as i32 / SCORE_ONE;

/// There is a row of weights for each feature, each situation and each cell, and then one for the kinds of move.
pub const FIRST_SITUATION: usize = FEATURES;
pub const FIRST_CELL: usize = FIRST_SITUATION + SITUATIONS;
pub const KINDS: usize = FIRST_CELL + 81;
pub const ROWS: usize = KINDS + 1;
/// The rows in order, as signed bytes.
pub type WeightBytes = [u8; ROWS * WIDTH];

pub struct Network {
    /// Padded to a power of two, so that a mask can take the place of a check of bounds.
    rows: Box<[Row; PADDED_ROWS]>,
}

const PADDED_ROWS: usize = ROWS.next_power_of_two();

/// The hidden layer's sums over the boards of a position, from one seat's side.
#[derive(Clone)]
pub(super) struct View {
    sums: Row,
    words: [u64; BOARD_WORDS],
}

impl View {
    pub const BLANK: Self = Self { sums: Row::ZEROS, words: [0; _] };
}

/// Some features. No word has more than 20, and no move changes more than two words.
struct FeatureList {
    features: [u16; 64],
    len: usize,
}

impl FeatureList {
    const EMPTY: Self = Self { features: [0; _], len: 0 };

    #[inline(always)]
    fn push_word(&mut self, index: usize, word: u64) {
        for bit in ones(word) {
            self.features[self.len % 64] = (index * 64 + bit) as u16;
            self.len += 1;
        }
    }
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
        let mut rows = vec![Row::ZEROS; PADDED_ROWS];
        for (row, bytes) in rows.iter_mut().zip(bytes.as_chunks::<WIDTH>().0) {
            *row = Row(bytes.map(|byte| byte.cast_signed().into()));
        }
        let Ok(rows) = rows.try_into() else { unreachable!("the length was given just above") };
        Self { rows }
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &Row {
        &self.rows[index % PADDED_ROWS]
    }

    #[inline(always)]
    fn rows_of<'a>(&'a self, list: &'a FeatureList) -> impl Iterator<Item = &'a Row> + Clone {
        list.features[..list.len].iter().map(|&feature| self.row(feature.into()))
    }

    /// Summed from nothing, as only the root of a search needs.
    pub(super) fn view(&self, position: &Position, seat: usize) -> View {
        let mut view = View::BLANK;
        for index in 0..BOARD_WORDS {
            view.words[index] = features::board_word(position, index, seat);
            for bit in ones(view.words[index]) {
                let weights = &self.row(index * 64 + bit).0;
                view.sums.0.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            }
        }
        view
    }

    /// Makes `after` the view that `seat` has of `position`, from its view `before` the `step` that led there.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(
        &self,
        simd: S,
        before: &View,
        after: &mut View,
        position: &Position,
        step: Move,
        seat: usize,
    ) {
        let (mut added, mut removed) = (FeatureList::EMPTY, FeatureList::EMPTY);
        after.words = before.words;
        let is_owned = position.owned() >> step.board() & 1 == 1;
        for &index in &[step.board(), WHOLE_BOARD][..1 + usize::from(is_owned)] {
            let (old, new) = (before.words[index], features::board_word(position, index, seat));
            after.words[index] = new;
            added.push_word(index, new & !old);
            removed.push_word(index, old & !new);
        }
        row::sum(simd, &before.sums, self.rows_of(&added), self.rows_of(&removed), &mut after.sums);
    }

    /// The score of an unfinished position for the player in turn, whose `view` it is. It fills in the `neurons`.
    #[inline(always)]
    pub(super) fn evaluate<S: Simd>(
        &self,
        simd: S,
        view: &View,
        position: &Position,
        neurons: &mut Row,
    ) -> i32 {
        let mut choice = FeatureList::EMPTY;
        let [whereabouts, tactics, empty_cells] = features::choice_words(position);
        choice.push_word(BOARD_WORDS, whereabouts);
        choice.push_word(BOARD_WORDS + 1, tactics);
        choice.push_word(BOARD_WORDS + 2, empty_cells);
        row::activate(simd, &view.sums, self.rows_of(&choice), neurons);
        let sum = row::dot(simd, neurons, self.row(FIRST_SITUATION + features::situation(position)));
        (sum / SUM_PER_SCORE).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// How likely `step` is to be the best move, as a logarithm that only means something beside the others'.
    #[inline(always)]
    pub(super) fn prior<S: Simd>(&self, simd: S, neurons: &Row, position: &Position, step: Move) -> i32 {
        let liking = i32::from(self.row(KINDS).0[usize::from(features::kind(position, step))]);
        row::dot(simd, neurons, self.row(FIRST_CELL + step.index())) / SUM_PER_SCORE
            + liking * (KIND_SCALE * SCORE_ONE / i32::from(OUTPUT_ONE))
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    /// The network as the training program sees it: summed from nothing, with no rounding or wrapping.
    fn plain_output(network: &Network, position: &Position, output: usize) -> f64 {
        let words = features::words(position);
        let term = |neuron: usize| {
            let weight = |row: usize| f64::from(network.rows[row].0[neuron]);
            let active =
                words.iter().zip(0..).flat_map(|(&word, index)| ones(word).map(move |bit| index * 64 + bit));
            let sum: f64 = active.map(weight).sum();
            (sum / f64::from(NEURON_ONE)).clamp(0.0, 1.0).powi(2) * weight(output) / f64::from(OUTPUT_ONE)
        };
        (0..WIDTH).map(term).sum::<f64>() * f64::from(SCORE_ONE)
    }

    fn check_games<S: Simd>(simd: S) {
        let mut rng = fastrand::Rng::with_seed(1);
        for variant in [Variant::Classic, Variant::Standard].repeat(10) {
            let network = Network::trained(variant);
            let mut position = Position::start(variant);
            let mut views = [0, 1].map(|seat| network.view(&position, seat));
            let mut neurons = Row::ZEROS;
            while let Some(step) = rng.choice(position.moves().collect::<Vec<_>>()) {
                let plain =
                    plain_output(network, &position, FIRST_SITUATION + features::situation(&position));
                let score = network.evaluate(simd, &views[position.turn()], &position, &mut neurons);
                assert!(
                    (score - (plain as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)).abs() <= 1,
                    "{position:?}"
                );

                let liking = f64::from(network.rows[KINDS].0[usize::from(features::kind(&position, step))]);
                let plain = plain_output(network, &position, FIRST_CELL + step.index())
                    + liking / f64::from(OUTPUT_ONE) * f64::from(KIND_SCALE * SCORE_ONE);
                assert!((network.prior(simd, &neurons, &position, step) - plain as i32).abs() <= 1);

                position = position.after(step);
                for (seat, view) in views.iter_mut().enumerate() {
                    network.advance(simd, &view.clone(), view, &position, step, seat);
                }
            }
        }
    }

    #[test]
    fn updating_move_by_move_equals_the_plain_sum_with_the_widest_and_narrowest_vectors() {
        dispatch!(Level::new(), simd => check_games(simd));
        dispatch!(Level::baseline(), simd => check_games(simd));
    }
}
