//! How the error on a game changes with each weight.
//!
//! Two positions in a row with the same player in turn share most of their features. So the sums go forward
//! through a game by their differences, as in the search, and the slopes come back in the same way.

use uttt_engine::tuned::{
    Move, Position, Variant,
    features::{self, WORDS},
    network::{FIRST_CELL, FIRST_SITUATION, KIND_SCALE, KINDS, ROWS, WIDTH},
};

use crate::self_play::Game;

/// How much the guess at the best move counts, beside the score.
const MOVE_WEIGHT: f32 = 0.02;
/// In a game that is decided, any move may be the search's best.
const UNDECIDED: std::ops::Range<f32> = 0.01..0.995;
const LANES: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZEROS: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, factor: f32, other: &Self) {
        *self = Self(std::array::from_fn(
            #[inline(always)]
            |index| self.0[index] + factor * other.0[index],
        ));
    }

    /// The order of the additions is fixed, so that every processor gives the same result.
    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; LANES];
        for start in (0..WIDTH).step_by(LANES) {
            for (lane, sum) in sums.iter_mut().enumerate() {
                *sum += self.0[start + lane] * other.0[start + lane];
            }
        }
        sums.iter().sum()
    }
}

pub struct Gradient {
    pub rows: Vec<Row>,
    /// For each turn of the game at hand, the slope of its error at each neuron's sum.
    slopes: Vec<Row>,
    changes: Vec<Change>,
    guesses: Vec<Guess>,
}

/// A feature that came, with a sign of 1, or went, with -1, since the same player's last turn.
struct Change {
    turn: usize,
    feature: usize,
    sign: f32,
}

struct Guess {
    step: Move,
    kind: usize,
    odds: f32,
}

impl Default for Gradient {
    fn default() -> Self {
        Self { rows: vec![Row::ZEROS; ROWS], slopes: Vec::new(), changes: Vec::new(), guesses: Vec::new() }
    }
}

impl Gradient {
    /// Gives the sum of the squared errors of the game's expected scores.
    #[inline(always)]
    pub fn add_game(&mut self, weights: &[Row], variant: Variant, game: &Game, symmetry: u8) -> f32 {
        self.slopes.clear();
        self.changes.clear();
        let mut position = Position::start(variant);
        let mut seats = [(Row::ZEROS, [0; WORDS]); 2];
        let mut squared_error = 0.0;
        for (number, turn) in game.iter().enumerate() {
            let (sums, last_words) = &mut seats[number % 2];
            let first_change = self.changes.len();
            self.list_changes(number, last_words, features::words(&position));
            for change in &self.changes[first_change..] {
                sums.add(change.sign, &weights[change.feature]);
            }
            let mut neurons = *sums;
            for neuron in &mut neurons.0 {
                *neuron = neuron.clamp(0.0, 1.0).powi(2);
            }

            let mut slopes = Row::ZEROS;
            let output = FIRST_SITUATION + features::situation(&position);
            let error = 1.0 / (1.0 + (-neurons.dot(&weights[output])).exp()) - turn.target;
            squared_error += error * error;
            slopes.add(error, &weights[output]);
            self.rows[output].add(error, &neurons);
            if UNDECIDED.contains(&turn.target) {
                self.add_best_move(weights, &position, turn.best.turned(symmetry), &neurons, &mut slopes);
            }
            for (slope, &sum) in slopes.0.iter_mut().zip(&sums.0) {
                *slope *= if sum < 1.0 { 2.0 * sum.max(0.0) } else { 0.0 };
            }
            self.slopes.push(slopes);
            position = position.after(turn.played.turned(symmetry));
        }
        // A change bears on its own turn, and on all the later ones of that player.
        for number in (2..game.len()).rev() {
            let later = self.slopes[number];
            self.slopes[number - 2].add(1.0, &later);
        }
        for change in &self.changes {
            self.rows[change.feature].add(change.sign, &self.slopes[change.turn]);
        }
        squared_error
    }

    #[inline(always)]
    fn list_changes(&mut self, turn: usize, last_words: &mut [u64; WORDS], words: [u64; WORDS]) {
        for (index, (last, word)) in last_words.iter().zip(words).enumerate() {
            let mut changed = last ^ word;
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                let sign = if word >> bit & 1 == 1 { 1.0 } else { -1.0 };
                self.changes.push(Change { turn, feature: index * 64 + bit, sign });
            }
        }
        *last_words = words;
    }

    #[inline(always)]
    fn add_best_move(
        &mut self,
        weights: &[Row],
        position: &Position,
        best: Move,
        neurons: &Row,
        slopes: &mut Row,
    ) {
        self.guesses.clear();
        for step in position.moves() {
            let kind = usize::from(features::kind(position, step));
            let prior =
                neurons.dot(&weights[FIRST_CELL + step.index()]) + KIND_SCALE as f32 * weights[KINDS].0[kind];
            self.guesses.push(Guess { step, kind, odds: prior.exp() });
        }
        let total: f32 = self.guesses.iter().map(|guess| guess.odds).sum();
        for guess in &self.guesses {
            let error = MOVE_WEIGHT * (guess.odds / total - f32::from(guess.step == best));
            let row = FIRST_CELL + guess.step.index();
            slopes.add(error, &weights[row]);
            self.rows[row].add(error, neurons);
            self.rows[KINDS].0[guess.kind] += error;
        }
    }
}
