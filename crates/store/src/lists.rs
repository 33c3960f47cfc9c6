//! Queries over many games.

use crate::{Status, Store, StoreError};

/// The games against one opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub latest_game: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Store {
    /// The ids of the games played last with one of `statuses`, the latest first.
    pub fn latest(
        &mut self,
        statuses: &[Status],
        network_only: bool,
        limit: u32,
    ) -> Result<Vec<String>, StoreError> {
        let games = self.played_before(i64::MAX, statuses, network_only, limit)?;
        Ok(games.into_iter().map(|(_, id)| id).collect())
    }

    /// The same for those whose `order` is below `before`, each with its own.
    pub fn played_before(
        &mut self,
        before: i64,
        statuses: &[Status],
        network_only: bool,
        limit: u32,
    ) -> Result<Vec<(i64, String)>, StoreError> {
        self.run(|db| {
            // One indexed query a status: a single `IN` would sort every game that matches.
            let mut query = db.prepare_cached(
                "SELECT played, id FROM games WHERE status = ? AND played < ? AND network >= ?
                 ORDER BY played DESC LIMIT ?",
            )?;
            let mut games: Vec<(i64, String)> = Vec::new();
            for &status in statuses {
                let values = (<&str>::from(status), before, network_only, limit);
                for game in query.query_map(values, |row| row.try_into())? {
                    games.push(game?);
                }
            }
            games.sort_unstable();
            Ok(games.into_iter().rev().take(limit as usize).collect())
        })
    }

    /// Against the opponents met last, the latest first.
    pub fn tallies(&mut self, limit: u32) -> Result<Vec<Tally>, StoreError> {
        self.run(|db| {
            // SQLite takes `id` from the row that has the maximum.
            let mut query = db.prepare_cached(
                "SELECT id, sum(points = 2), sum(points = 1), sum(points = 0), max(played) AS last
                 FROM games WHERE opponent IS NOT NULL GROUP BY opponent ORDER BY last DESC LIMIT ?",
            )?;
            let tally = |row: &rusqlite::Row<'_>| {
                Ok(Tally {
                    latest_game: row.get(0)?,
                    wins: row.get(1)?,
                    draws: row.get(2)?,
                    losses: row.get(3)?,
                })
            };
            query.query_map([limit], tally)?.collect()
        })
    }
}
