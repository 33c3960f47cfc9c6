//! One round of fetching and posting for every waiting match, a batch at a time.

use std::{collections::BTreeSet, time::Duration};

use uttt_api::{Event, GameCard, GameId};
use uttt_protocol::Digest;

use crate::{
    device::Device,
    driver::{Io, NotDone},
    game::letters,
    games::{Games, rotation::BATCH_SIZE},
    library::lists::needs_player,
    saved::queries,
};

/// For one batch.
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct SyncRound {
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

impl SyncRound {
    pub fn deadline(&self) -> Option<Duration> {
        if self.is_new { Some(Duration::ZERO) } else { self.gives_up_at }
    }

    /// The mail client has been told of the batch's channels.
    pub fn on_mail_planned(&mut self) {
        self.is_new = false;
    }

    /// Gives the answer once every match has had its turn.
    pub fn advance(&mut self, games: &mut Games, device: &mut Device, io: &mut Io) -> Result<Event, NotDone> {
        let has_time = self.gives_up_at.is_some_and(|due| io.now.uptime < due);
        if self.is_new || has_time && !device.mailboxes.is_at_rest() {
            return Err(NotDone::Waiting);
        }
        for id in std::mem::take(&mut self.batch) {
            self.record_result(id, games, device, io);
        }
        // The mail may have brought a rematch, so the list is read again.
        let waiting = io.storage(|storage| storage.list(&queries::waiting()))?;
        let ids = waiting.iter().filter_map(|game| game.id.parse().ok());
        self.batch = ids.filter(|id| !self.taken.contains(id)).take(BATCH_SIZE).collect();
        if self.batch.is_empty() && self.gives_up_at.is_some() {
            let Self { games, news, failed, .. } = std::mem::take(self);
            return Ok(Event::Synced { games, news, failed });
        }
        for &id in &self.batch {
            self.taken.insert(id);
            if let Err(problem) = games.load(id, device, io) {
                tracing::warn!(game = %id, code = ?problem.code, "a match could not be loaded");
            }
        }
        self.gives_up_at = Some(io.now.uptime + TIMEOUT);
        self.is_new = true;
        Err(NotDone::Waiting)
    }

    fn record_result(&mut self, id: Digest, games: &Games, device: &Device, io: &Io) {
        let Some(game) = games.loaded(id) else { return self.failed.push(id.to_string()) };
        let context = game.context(device, io);
        if letters::is_overdue(&context) {
            self.failed.push(id.to_string());
        }
        let card = context.facts.card();
        if needs_player(&card) && !context.facts.metadata.flags.deleted {
            self.news.extend(game.has_had_mail().then(|| card.id.clone()));
            self.games.push(card);
        }
    }
}
