//! Scores, and what they prove.

use uttt_rules::Owner;

use super::{Move, network::SCORE_ONE};
use crate::Proof;

/// A win scores this, less the number of plies from the root to the end.
pub(super) const WIN: i32 = 30_000;
pub(super) const MAX_PLIES: usize = 81;
pub(super) const DECISIVE: i32 = WIN - 2 * MAX_PLIES as i32;

/// The result of a search, for the player in turn.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub best: Move,
    pub(super) score: i32,
    /// Whether the search saw every game to its end.
    pub(super) is_exhaustive: bool,
    pub depth: u32,
    pub nodes: u64,
}

impl Verdict {
    /// The expected score, from 0 to 1.
    pub fn chance(&self) -> f32 {
        1.0 / (1.0 + (-self.score as f32 / SCORE_ONE as f32).exp())
    }

    pub fn proof(&self, mover: u8) -> Option<Proof> {
        if self.score.abs() < DECISIVE {
            return self.is_exhaustive.then_some(Proof { winner: Owner::Tied, moves: 0 });
        }
        let plies = (WIN - self.score.abs()) as u32;
        let (winner, moves) =
            if self.score > 0 { (mover, plies.div_ceil(2)) } else { (mover ^ 1, plies / 2) };
        Some(Proof { winner: Owner::Player(winner), moves })
    }
}
