//! Writes the games from a database of version 1 again in the current form: packed, and with labels.

use std::time::Duration;

use tracing::warn;
use uttt_api::Problem;
use uttt_store::{GameRow, Query};

use crate::{
    driver::Io,
    games::{Games, SLICE},
    saved::{StoredGame, lifecycle},
};

const GAMES_PER_STEP: u32 = 64;
/// Leaves the core and the disk to the player for most of the time.
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct Repacking {
    next_at: Option<Duration>,
    /// The order of the last game looked at, so that a damaged one is passed.
    reached: Option<i64>,
    has_written: bool,
}

impl Default for Repacking {
    /// The first step is due at once.
    fn default() -> Self {
        Self { next_at: Some(Duration::ZERO), reached: None, has_written: false }
    }
}

impl Repacking {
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
        let query = Query {
            statuses: lifecycle::listed(),
            unlabelled_only: true,
            before: self.reached,
            limit: GAMES_PER_STEP,
            ..Query::default()
        };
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
