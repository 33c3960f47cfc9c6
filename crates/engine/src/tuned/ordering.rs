//! Which moves the search tries first.

use super::{Move, Position};
use crate::bits::ones;

const HISTORY_LIMIT: i32 = 1 << 13;

/// How well each seat's moves have been doing in the search.
pub(super) struct History([[i16; 256]; 2]);

impl History {
    pub const BLANK: Self = Self([[0; 256]; 2]);

    /// What it adds to the move's prior.
    #[inline]
    pub fn of(&self, seat: usize, step: Move) -> i32 {
        i32::from(self.0[seat][usize::from(step.0)]) * 38 / 1024
    }

    /// Scores near the limit move less, so that old results fade.
    pub fn reward(&mut self, seat: usize, step: Move, bonus: i32) {
        let score = &mut self.0[seat][usize::from(step.0)];
        *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}

/// The moves of one position, each in the low byte of its priority.
pub(super) struct MoveList {
    ranked: [i32; 81],
    len: usize,
}

impl MoveList {
    pub const EMPTY: Self = Self { ranked: [0; 81], len: 0 };

    /// Moves with a greater `priority` are picked sooner.
    #[inline(always)]
    pub fn fill(&mut self, position: &Position, mut priority: impl FnMut(Move) -> i32) {
        let mut len = 0;
        for board in ones(position.focus) {
            for cell in ones(position.empty_cells(board)) {
                let step = Move::new(board, cell);
                self.ranked[len] = priority(step) << 8 | i32::from(step.0);
                len += 1;
            }
        }
        self.len = len;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The move to try after `tried` others. Sorting is lazy because most lists are cut short.
    #[inline]
    pub fn pick(&mut self, tried: usize) -> Move {
        let mut best = self.ranked[tried];
        for other in &mut self.ranked[tried + 1..self.len] {
            let rank = *other;
            *other = best.min(rank);
            best = best.max(rank);
        }
        self.ranked[tried] = best;
        Move(best as u8)
    }

    /// That of a move already picked.
    #[inline]
    pub fn priority(&self, tried: usize) -> i32 {
        self.ranked[tried] >> 8
    }

    pub fn picked(&self, count: usize) -> impl Iterator<Item = Move> {
        self.ranked[..count].iter().map(|&ranked| Move(ranked as u8))
    }
}

/// A guess at a move's worth that needs no network.
#[inline]
pub(super) fn plain_priority(position: &Position, step: Move) -> i32 {
    let (own, other) = (position.turn(), position.turn() ^ 1);
    let has = |cells: u16| i32::from(cells >> step.cell() & 1);
    8 * has(position.winning_cells(step.board(), own)) + 3 * has(position.winning_cells(step.board(), other))
        - 4 * has(position.takeable[other])
        - 8 * has(!position.playable)
        - 40 * has(position.fatal_cells())
}
