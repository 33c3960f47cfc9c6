//! Writes the games that a release saved again in the current form: packed, and with all their labels.

use std::time::Duration;

use tracing::warn;
use uttt_api::{Opponent, Problem};
use uttt_store::{GameRow, Query};

use crate::{
    driver::Io,
    games::{Games, SLICE},
    saved::{FINISHED, StoredGame, labels, lifecycle},
};

const GAMES_PER_STEP: u32 = 64;
/// Leaves the core and the disk to the player for most of the time.
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct Repacking {
    /// The games that may be in an older form.
    query: Query,
    next_at: Option<Duration>,
    /// The order of the last game looked at, so that a damaged one is passed.
    reached: Option<i64>,
    has_written: bool,
}

impl Default for Repacking {
    /// Of the games from a database of version 1.
    fn default() -> Self {
        Self::of(Query { statuses: lifecycle::listed(), unlabelled_only: true, ..Query::default() })
    }
}

impl Repacking {
    /// The first step is due at once.
    fn of(query: Query) -> Self {
        Self { query, next_at: Some(Duration::ZERO), reached: None, has_written: false }
    }

    /// Of the games with that person, whose labels in release 2 did not say who of those at one phone had won.
    pub fn of_games_with(person: &Opponent) -> Self {
        let labels = labels::of(None, std::slice::from_ref(person), None);
        Self::of(Query { statuses: FINISHED.into(), labels, ..Query::default() })
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.next_at
    }

    /// Does a little of it, if that is due, and gives the rows written. After a
    /// failure the rest waits for the next launch.
    pub fn step(&mut self, games: &Games, io: &mut Io) -> Vec<GameRow> {
        if self.next_at.take_if(|due| *due <= io.now.uptime).is_none() {
            return Vec::new();
        }
        self.rewrite_some(games, io).unwrap_or_else(|problem| {
            warn!(code = ?problem.code, "old games stay as they are for now");
            Vec::new()
        })
    }

    fn rewrite_some(&mut self, games: &Games, io: &mut Io) -> Result<Vec<GameRow>, Problem> {
        let query = Query { before: self.reached, limit: GAMES_PER_STEP, ..self.query.clone() };
        let listed = io.storage(|storage| storage.list(&query))?;
        if listed.is_empty() {
            if self.has_written {
                io.storage(|storage| storage.shrink())?;
            }
            return Ok(Vec::new());
        }
        let (mut writes, mut cost) = (Vec::new(), 0);
        for game in listed {
            if cost > SLICE {
                break;
            }
            self.reached = Some(game.order);
            // A loaded game writes itself.
            if !games.is_loaded(&game.id)
                && !io.storage(|storage| storage.row(&game.id))?.is_some_and(|row| is_current(&row))
                && let Ok(stored) = StoredGame::read(&game.id, io)
            {
                cost += stored.log.entries().len();
                writes.extend(stored.write(io.now.date));
            }
        }
        if !writes.is_empty() {
            io.write(&writes)?;
            self.has_written = true;
        }
        self.next_at = Some(io.now.uptime + PAUSE);
        Ok(writes.into_iter().map(|write| write.row).collect())
    }
}

/// Whether the row alone shows that there is nothing to write.
fn is_current(row: &GameRow) -> bool {
    row.network && !row.labels.is_empty() || row.labels.iter().any(|label| labels::is_personal(label))
}
