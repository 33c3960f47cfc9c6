//! One page of games, asked for once.

use std::time::Duration;

use uttt_api::{Event, GameSummary};
use uttt_store::Query;

use super::{SLICE, recent::Recent};
use crate::{
    games::Games,
    io::Io,
    lifecycle::{FINISHED, PLAYING},
    requests::NotDone,
};

pub(super) const GAMES_PER_PAGE: u32 = 20;

/// The page that a request is waiting for, as far as it has been read.
#[derive(Default)]
pub(crate) struct Page {
    games: Vec<GameSummary>,
    looked_at: u32,
    /// The order of the last game looked at.
    reached: Option<i64>,
}

impl Page {
    pub fn deadline(&self) -> Option<Duration> {
        self.reached.map(|_| Duration::ZERO)
    }

    pub fn read(
        &mut self,
        finished: bool,
        after: Option<i64>,
        recent: &mut Recent,
        games: &Games,
        io: &mut Io,
    ) -> Result<(), NotDone> {
        let mut page = std::mem::take(self);
        let wanted = GAMES_PER_PAGE - page.looked_at;
        let query = Query {
            statuses: if finished { FINISHED.into() } else { PLAYING.into() },
            before: page.reached.or(after),
            limit: wanted + 1,
            ..Query::default()
        };
        let listed = io.storage(|storage| storage.list(&query))?;
        let mut cost = 0;
        for game in listed.iter().take(wanted as usize) {
            if cost > SLICE {
                *self = page;
                return Err(NotDone::Waiting);
            }
            if let Some(found) = recent.find_or_tell(&game.id, games, io)? {
                cost += found.cost();
                page.games.push(found.facts().summary());
            }
            page.looked_at += 1;
            page.reached = Some(game.order);
        }
        let next = if listed.len() > wanted as usize { page.reached } else { None };
        io.emit(Event::Games { finished, after, games: page.games, next });
        Ok(())
    }
}
