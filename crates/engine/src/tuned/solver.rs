//! Exact answers about short wins. Unlike the search, it guesses nothing: a win that it does not find is not there.

use std::collections::HashMap;

use uttt_rules::Owner;

use super::{
    Move, Position, Variant, grid,
    ordering::{MoveList, plain_priority},
};
use crate::bits::ones;

/// The solver has looked at as many positions as it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfWork;

/// Finds the wins of one seat. Lengths are in plies, since under `classic` the loser's own move can end a game.
pub struct Solver {
    seat: usize,
    work_left: u64,
    known: HashMap<Position, Known>,
}

#[derive(Clone, Copy, Default)]
struct Known {
    too_few: u32,
    enough: Option<u32>,
    /// The move that decided it last time.
    best: Option<Move>,
}

impl Solver {
    /// It gives up after `work` positions in all.
    pub fn new(seat: usize, work: u64) -> Self {
        Self { seat, work_left: work, known: HashMap::new() }
    }

    /// The plies that the quickest win takes against the longest defence, if they are at most `most`.
    pub fn shortest_win(&mut self, position: &Position, most: u32) -> Result<Option<u32>, OutOfWork> {
        for plies in 0..=most {
            if self.wins_within(position, plies)? {
                return Ok(Some(plies));
            }
        }
        Ok(None)
    }

    /// The moves after which the win takes at most `plies`, that move included.
    pub fn winning_moves(&mut self, position: &Position, plies: u32) -> Result<Vec<Move>, OutOfWork> {
        let mut winning = Vec::new();
        for step in position.moves() {
            if plies > 0 && self.wins_within(&position.after(step), plies - 1)? {
                winning.push(step);
            }
        }
        Ok(winning)
    }

    /// The reply that puts off longest a win that takes at most `plies`. `None` once the game is over.
    pub fn longest_defence(&mut self, position: &Position, plies: u32) -> Result<Option<Move>, OutOfWork> {
        let mut longest: Option<(Move, u32)> = None;
        for step in position.moves() {
            let length = self.shortest_win(&position.after(step), plies.saturating_sub(1))?.unwrap_or(plies);
            if longest.is_none_or(|(_, most)| length > most) {
                longest = Some((step, length));
            }
        }
        Ok(longest.map(|(step, _)| step))
    }

    /// Whether the seat wins within `plies`, whatever the other does.
    pub fn wins_within(&mut self, position: &Position, plies: u32) -> Result<bool, OutOfWork> {
        if position.is_over() {
            return Ok(position.winner() == Some(Owner::Player(self.seat as u8)));
        }
        let is_in_turn = position.turn() == self.seat;
        if plies > 0 && position.can_win_now() {
            return Ok(is_in_turn);
        }
        if plies == 0 || !self.has_line_in_reach(position, plies) {
            return Ok(false);
        }
        let mut known = self.known.get(position).copied().unwrap_or_default();
        if plies <= known.too_few || known.enough.is_some_and(|enough| plies >= enough) {
            return Ok(plies > known.too_few);
        }

        // One win decides for the seat, and one escape against it.
        let mut wins = !is_in_turn;
        let mut moves = MoveList::EMPTY;
        moves.fill(
            position,
            |step| if Some(step) == known.best { 100 } else { plain_priority(position, step) },
        );
        for tried in 0..moves.len() {
            self.work_left = self.work_left.checked_sub(1).ok_or(OutOfWork)?;
            let step = moves.pick(tried);
            if self.wins_within(&position.after(step), plies - 1)? == is_in_turn {
                wins = is_in_turn;
                known.best = Some(step);
                break;
            }
        }
        if wins {
            known.enough = Some(plies);
        } else {
            known.too_few = plies;
        }
        self.known.insert(*position, known);
        Ok(wins)
    }

    /// Whether the seat has moves enough to complete some line, if nobody hindered it.
    fn has_line_in_reach(&self, position: &Position, plies: u32) -> bool {
        let own_moves = if position.turn() == self.seat { plies.div_ceil(2) } else { plies / 2 };
        let fewest_moves = |board: usize| {
            let may_tie = u32::from(grid::count(position.empty_cells(board))) <= plies;
            if position.variant == Variant::Classic && may_tie {
                0
            } else {
                2 - u32::from(position.takeable[self.seat] >> board & 1)
            }
        };
        let lost = position.owned() & !position.held(self.seat);
        grid::LINES
            .into_iter()
            .filter(|line| line & lost == 0)
            .any(|line| ones(line & !position.owned()).map(fewest_moves).sum::<u32>() <= own_moves)
    }
}
