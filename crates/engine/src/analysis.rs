use serde::{Deserialize, Serialize};
use uttt_rules::{Owner, TileId};

/// What the engine makes of a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// `None` once the game is over.
    pub best: Option<TileId>,
    /// The expected score of each seat. A draw is shared equally, so they sum to 1.
    pub chances: Vec<f32>,
    pub proof: Option<Proof>,
}

/// A win that no reply can prevent, or a draw that neither side can better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    pub winner: Owner,
    /// The winner needs at most this many clicks of their own. It is 0 for a draw.
    pub moves: u32,
}

/// An analysis, and how far the search for it went.
#[derive(Clone, Debug, PartialEq)]
pub struct Thought {
    pub analysis: Analysis,
    pub depth: u32,
    /// Positions on the tuned path, and playouts elsewhere.
    pub nodes: u64,
}

impl Analysis {
    pub(crate) fn proven(best: Option<TileId>, proof: Proof, players: u8) -> Self {
        let chances = (0..players).map(|seat| score(proof.winner, seat, players)).collect();
        Self { best, chances, proof: Some(proof) }
    }
}

/// What a finished game is worth to `seat`.
pub(crate) fn score(winner: Owner, seat: u8, players: u8) -> f32 {
    match winner {
        Owner::Player(player) => f32::from(player == seat),
        Owner::Tied => 1.0 / f32::from(players),
    }
}
