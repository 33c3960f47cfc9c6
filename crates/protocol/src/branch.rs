//! One side of a match that has forked. Two players who swap theirs both find the last position that they share.

use serde::{Deserialize, Serialize};
use uttt_rules::TileId;

use crate::Log;

/// So that it fits in a letter.
const MAX_CLICKS: usize = 200;

/// The latest clicks on its sender's board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    /// How many earlier clicks are left out.
    pub skipped: u32,
    pub clicks: Vec<TileId>,
}

impl Branch {
    /// It stops at the clicks that are known to be `shared`, so that all who read it come to the same number.
    pub(crate) fn of(log: &Log, shared: Option<u32>) -> Self {
        let clicks = log.table().clicks().take(shared.map_or(usize::MAX, |shared| shared as usize));
        let skipped = clicks.len().saturating_sub(MAX_CLICKS);
        Self { skipped: skipped as u32, clicks: clicks.skip(skipped).collect() }
    }

    /// How many of the clicks on `log`'s board it has too. Those left out are taken to be the same.
    pub(crate) fn clicks_shared_with(&self, log: &Log) -> u32 {
        let skipped = log.table().clicks().len().min(self.skipped as usize);
        let pairs = log.table().clicks().skip(skipped).zip(&self.clicks);
        (skipped + pairs.take_while(|(ours, theirs)| ours == *theirs).count()) as u32
    }
}
