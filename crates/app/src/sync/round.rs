//! One round of the post for every waiting match, a batch at a time.

use std::{collections::BTreeSet, time::Duration};

use uttt_api::{Event, GameCard, GameId, Problem};
use uttt_protocol::Digest;
use uttt_store::Query;

use crate::{
    games::Games, io::Io, library::needs_player, lifecycle::WAITING, requests::NotDone,
    surroundings::Surroundings, turns::MATCHES_PER_TURN,
};

/// For one batch.
const PATIENCE: Duration = Duration::from_secs(10);
const MOST_MATCHES: u32 = 1024;

#[derive(Default)]
pub(crate) struct Syncing {
    batch: Vec<Digest>,
    /// `None` before the first batch.
    gives_up_at: Option<Duration>,
    /// Whether the batch is so new that its mail has yet to be asked for.
    is_new: bool,
    taken: BTreeSet<Digest>,
    games: Vec<GameCard>,
    news: Vec<GameId>,
    failed: Vec<GameId>,
}

impl Syncing {
    pub fn deadline(&self) -> Option<Duration> {
        if self.is_new { Some(Duration::ZERO) } else { self.gives_up_at }
    }

    /// The post has been told of the batch.
    pub fn on_followed(&mut self) {
        self.is_new = false;
    }

    /// Gives the answer once every match has had its turn.
    pub fn go_on(
        &mut self,
        games: &mut Games,
        around: &mut Surroundings,
        io: &mut Io,
    ) -> Result<Event, NotDone> {
        let has_time = self.gives_up_at.is_some_and(|due| io.now.uptime < due);
        if self.is_new || has_time && !around.post.is_at_rest() {
            return Err(NotDone::Waiting);
        }
        for id in std::mem::take(&mut self.batch) {
            self.take_stock(id, games, around, io);
        }
        // The mail may have brought a rematch, so the list is read again.
        self.batch = waiting(io)?.filter(|id| !self.taken.contains(id)).take(MATCHES_PER_TURN).collect();
        if self.batch.is_empty() && self.gives_up_at.is_some() {
            let Self { games, news, failed, .. } = std::mem::take(self);
            return Ok(Event::Synced { games, news, failed });
        }
        for &id in &self.batch {
            self.taken.insert(id);
            if let Err(problem) = games.load(id, around, io) {
                tracing::warn!(game = %id, code = ?problem.code, "a match could not be loaded");
            }
        }
        self.gives_up_at = Some(io.now.uptime + PATIENCE);
        self.is_new = true;
        Err(NotDone::Waiting)
    }

    fn take_stock(&mut self, id: Digest, games: &Games, around: &Surroundings, io: &Io) {
        let Some(game) = games.loaded(id) else { return self.failed.push(id.to_string()) };
        let scene = game.scene(around, io);
        if scene.is_post_overdue() {
            self.failed.push(id.to_string());
        }
        let card = scene.facts.card();
        if needs_player(&card) && !scene.facts.notes.deleted {
            self.news.extend(game.has_had_mail().then(|| card.id.clone()));
            self.games.push(card);
        }
    }
}

pub(crate) fn waiting_query() -> Query {
    Query { statuses: WAITING.into(), network_only: true, limit: MOST_MATCHES, ..Query::default() }
}

fn waiting(io: &mut Io) -> Result<impl Iterator<Item = Digest> + use<>, Problem> {
    let listed = io.storage(|storage| storage.list(&waiting_query()))?;
    Ok(listed.into_iter().filter_map(|game| game.id.parse().ok()))
}
