//! Whether a player can force the taking of a board, under any settings, by trying every click on the reducer.

use uttt_engine::tuned::OutOfWork;
use uttt_rules::{GameState, Owner, TileId};

use crate::tactics::after;

/// Positions, for all the questions about one capture. That is some milliseconds.
const WORK: u32 = 60_000;

/// The player is to get whichever of the boards is decided first.
pub(crate) struct Capture<'a> {
    seat: u8,
    boards: &'a [TileId],
    work_left: u32,
}

impl<'a> Capture<'a> {
    /// With the whole board, it is about winning the game.
    pub fn new(seat: u8, boards: &'a [TileId]) -> Self {
        Self { seat, boards, work_left: WORK }
    }

    fn first_owner(&self, state: &GameState) -> Option<Owner> {
        self.boards.iter().find_map(|&board| state.owner(board))
    }

    /// The fewest clicks of the player's own that force it, up to `most`, and a line against the longest defence.
    pub fn quickest(
        &mut self,
        state: &GameState,
        most: u32,
    ) -> Result<Option<(u32, Vec<TileId>)>, OutOfWork> {
        let Some(fewest) = self.fewest_clicks(state, most)? else { return Ok(None) };
        let mut line = Vec::new();
        let (mut state, mut clicks_left) = (state.clone(), fewest);
        while self.first_owner(&state).is_none() {
            let is_own = state.turn() == self.seat;
            let mut options = Vec::new();
            for click in state.legal_clicks() {
                let needed = self.fewest_clicks(&after(&state, click), clicks_left - u32::from(is_own))?;
                options.extend(needed.map(|needed| (needed, click)));
            }
            let chosen = if is_own { options.into_iter().min() } else { options.into_iter().max() };
            let Some((needed, click)) = chosen else { return Ok(None) };
            line.push(click);
            state = after(&state, click);
            clicks_left = needed;
        }
        Ok(Some((fewest, line)))
    }

    fn fewest_clicks(&mut self, state: &GameState, most: u32) -> Result<Option<u32>, OutOfWork> {
        for clicks in 0..=most {
            if self.is_forced(state, clicks)? {
                return Ok(Some(clicks));
            }
        }
        Ok(None)
    }

    /// Within that many `clicks` of the player's own, whatever the others do.
    pub fn is_forced(&mut self, state: &GameState, clicks: u32) -> Result<bool, OutOfWork> {
        if let Some(owner) = self.first_owner(state) {
            return Ok(owner == Owner::Player(self.seat));
        }
        if clicks == 0 || state.winner().is_some() {
            return Ok(false);
        }
        // One success decides for the player, and one escape against them.
        let is_own = state.turn() == self.seat;
        for click in state.legal_clicks() {
            if is_own && clicks == 1 && !self.boards.iter().any(|board| board.contains(click)) {
                continue;
            }
            self.work_left = self.work_left.checked_sub(1).ok_or(OutOfWork)?;
            if self.is_forced(&after(state, click), clicks - u32::from(is_own))? == is_own {
                return Ok(is_own);
            }
        }
        Ok(!is_own)
    }
}
