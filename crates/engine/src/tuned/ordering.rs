//! Which moves the search tries first.

use super::{Move, Position, grid};
use crate::bits::ones;

const HISTORY_LIMIT: i32 = 1 << 13;

/// How well each seat's moves have been doing in the search.
pub(super) struct History([[i16; 256]; 2]);

impl History {
    pub const BLANK: Self = Self([[0; 256]; 2]);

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

    #[inline]
    pub fn fill(&mut self, position: &Position, first: Option<Move>, history: &History) {
        let (own, other) = (position.turn(), position.turn() ^ 1);
        let gifts = position.takeable[other];
        let fatal = position.match_points(other);
        let mut len = 0;
        for board in ones(position.focus) {
            let is_open = position.owned() >> board & 1 == 0;
            let winning =
                |seat: usize| if is_open { grid::completing(position.marks[board][seat]) } else { 0 };
            let (taking, blocking) = (winning(own), winning(other));
            for cell in ones(position.empty_cells(board)) {
                let step = Move::new(board, cell);
                let has = |mask: u16| i32::from(mask >> cell & 1);
                let priority = i32::from(history.0[own][usize::from(step.0)])
                    + 4_000 * has(taking)
                    + 1_500 * has(blocking)
                    - 2_000 * has(gifts)
                    - 4_000 * has(!position.playable)
                    - 20_000 * has(if fatal == 0 { 0 } else { fatal | !position.playable })
                    + 100_000 * i32::from(Some(step) == first);
                self.ranked[len] = priority << 8 | i32::from(step.0);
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

    pub fn picked(&self, count: usize) -> impl Iterator<Item = Move> {
        self.ranked[..count].iter().map(|&ranked| Move(ranked as u8))
    }
}
