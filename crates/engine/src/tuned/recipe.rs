//! The first player's forced win under `classic` (Bertholon and others, arXiv:2006.02353).
//!
//! 1. Take the centre of the centre board, then that of every board you are sent to, until the centre
//!    board is full.
//! 2. One board's centre is then missing. Call that board `near`, and the one opposite `far`.
//! 3. Wherever you are sent, or in `far` if that is full, play the cell `near`, or else the cell `far`.
//!
//! The recipe is trusted only where it has been played out against every reply. So it also serves in
//! games that did not follow it from the start, and any other move may replace its own if the recipe
//! still wins afterwards. That is how the play varies: the recipe itself has no choices, not even between
//! symmetries.

use std::collections::HashMap;

use fastrand::Rng;
use uttt_rules::{GameState, Owner};

use super::{Budget, Move, Position, Variant};
use crate::Proof;

const CENTRE: usize = 4;
/// Several times what the empty board needs.
const MOST_POSITIONS: usize = 100_000;

/// A win that the recipe guarantees to the player who started.
pub(crate) struct ForcedWin {
    pub proof: Proof,
    /// A move that keeps it, if that player is in turn.
    pub step: Option<Move>,
}

/// `position` is that of `state`. Only a stop cuts this short, since a slow device must not lose the win.
pub(crate) fn forced_win(
    state: &GameState,
    position: &Position,
    budget: &Budget,
    rng: &mut Rng,
) -> Option<ForcedWin> {
    if position.variant != Variant::Classic {
        return None;
    }
    let seat = state.settings().first();
    let winner = Owner::Player(seat);
    let has_centre =
        |board| Move::new(board, CENTRE).tile().and_then(|cell| state.owner(cell)) == Some(winner);
    let centres = (0..9).fold(0, |mask, board| mask | u16::from(has_centre(board)) << board);
    let mut trial = Trial { winner, budget, known: HashMap::new() };
    if state.turn() != seat {
        return Some(ForcedWin {
            proof: Proof { winner, moves: trial.against_every_reply(position, centres)? },
            step: None,
        });
    }

    let mut best = recipe(position, centres)?;
    let mut moves = trial.starting_with(best, position, centres)?;
    let mut steps: Vec<_> = position.moves().collect();
    rng.shuffle(&mut steps);
    for step in steps {
        if let Some(needed) = trial.starting_with(step, position, centres).filter(|&needed| needed <= moves) {
            best = step;
            moves = needed;
        }
    }
    Some(ForcedWin { proof: Proof { winner, moves }, step: Some(best) })
}

/// `centres` are the boards whose centre the recipe's player has.
fn recipe(position: &Position, centres: u16) -> Option<Move> {
    let sent_to = position.focus.is_power_of_two().then_some(position.focus.trailing_zeros() as usize);
    let play = |board: usize, cell: usize| {
        let is_legal = position.focus >> board & position.empty_cells(board) >> cell & 1 == 1;
        is_legal.then_some(Move::new(board, cell))
    };
    if position.empty_cells(CENTRE) != 0 {
        return play(sent_to.unwrap_or(CENTRE), CENTRE);
    }
    let near = (0..9).find(|board| centres >> board & 1 == 0)?;
    let far = 8 - near;
    let board = sent_to.unwrap_or(far);
    play(board, near).or(play(board, far))
}

/// Plays the recipe out. Its functions give the most moves that the win needs, or `None` if it is not sure.
struct Trial<'a> {
    winner: Owner,
    budget: &'a Budget<'a>,
    known: HashMap<(u64, u16), Option<u32>>,
}

impl Trial<'_> {
    fn starting_with(&mut self, step: Move, position: &Position, centres: u16) -> Option<u32> {
        let centres = centres | u16::from(step.cell() == CENTRE) << step.board();
        Some(1 + self.against_every_reply(&position.after(step), centres)?)
    }

    fn against_every_reply(&mut self, position: &Position, centres: u16) -> Option<u32> {
        if position.is_over() {
            return self.at_the_end(position);
        }
        let key = (position.key(), centres);
        if let Some(&moves) = self.known.get(&key) {
            return moves;
        }
        if self.known.len() >= MOST_POSITIONS || self.budget.is_stopped() {
            return None;
        }
        let moves = position.moves().map(|reply| position.after(reply)).try_fold(0, |most, next| {
            let moves = if next.is_over() {
                self.at_the_end(&next)
            } else {
                self.starting_with(recipe(&next, centres)?, &next, centres)
            };
            Some(most.max(moves?))
        });
        self.known.insert(key, moves);
        moves
    }

    fn at_the_end(&self, position: &Position) -> Option<u32> {
        (position.winner() == Some(self.winner)).then_some(0)
    }
}
