//! Counting the games that were played before there were ratings, a slice at a time.

use uttt_api::{GameId, TOP_LEVEL};
use uttt_store::Query;

use super::ratings::{GameScore, MOST_RESULTS, Ratings};
use crate::{
    driver::Io,
    games::{Games, SLICE},
    saved::{FINISHED, labels, queries},
};

pub(super) struct SavedResults {
    /// The earliest last.
    left: Vec<GameId>,
}

impl SavedResults {
    /// `None` if storage fails. The next launch tries again.
    pub fn list(io: &mut Io) -> Option<Self> {
        let query = Query {
            statuses: FINISHED.into(),
            any_labels: (1..=TOP_LEVEL).map(labels::tallied_level).collect(),
            by_date: true,
            limit: MOST_RESULTS as u32,
            ..Query::default()
        };
        Some(Self { left: io.storage(|storage| queries::ids(storage, &query)).ok()? })
    }

    pub fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    pub fn add_some(&mut self, ratings: &mut Ratings, games: &Games, io: &mut Io) {
        let mut cost = 0;
        while cost <= SLICE
            && let Some(id) = self.left.pop()
        {
            let Ok(found) = games.find(&id, io) else { continue };
            cost += found.cost();
            if let Some(score) = GameScore::of(&found.facts()) {
                ratings.add(score);
            }
        }
    }
}
