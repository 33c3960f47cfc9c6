//! Several moves of one position, each with its own line and score.

use uttt_rules::TileId;

use crate::Proof;

/// Which moves a ranking is to give.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    Best(usize),
    /// All whose expected score is within `margin` of the best one's, and the move `also`.
    Near {
        margin: f32,
        also: TileId,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub click: TileId,
    /// The clicks that are expected after it.
    pub continuation: Vec<TileId>,
    /// The expected score of the player in turn.
    pub chance: f32,
    pub proof: Option<Proof>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranking {
    /// The best first. There are none once the game is over.
    pub lines: Vec<Line>,
    pub depth: u32,
    /// Positions on the tuned path, and playouts elsewhere.
    pub nodes: u64,
}

/// A longer continuation would be mostly guesswork.
pub(crate) const LONGEST_CONTINUATION: usize = 11;

impl Wanted {
    /// `lines` have the best first.
    pub(crate) fn narrow(self, mut lines: Vec<Line>) -> Vec<Line> {
        match self {
            Self::Best(count) => lines.truncate(count),
            Self::Near { margin, also } => {
                let best = lines.first().map_or(0.0, |line| line.chance);
                lines.retain(|line| line.click == also || line.chance >= best - margin);
            }
        }
        lines
    }
}
