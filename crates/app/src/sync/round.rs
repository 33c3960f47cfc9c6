//! One round of fetching and posting for every waiting match.

use std::time::Duration;
use uttt_api::Progress;
use uttt_sorted::SortedSet;

use uttt_api::{Code, Event, GameCard, GameId, Unposted};
use uttt_mail::Trouble;
use uttt_protocol::Digest;

use crate::{
    device::Device,
    driver::{Io, NotDone},
    game::letters,
    games::Games,
    library::lists::needs_player,
    saved::queries,
};

/// The round ends once no further channel has been settled for this long.
const TIMEOUT: Duration = Duration::from_secs(10);
/// A background check tries its mailboxes two at a time, so it has time for a second pair.
const BACKGROUND_TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Default)]
pub(crate) struct SyncRound {
    /// `None` until it has begun.
    gives_up_at: Option<Duration>,
    most_settled: usize,
    /// As the round began. The mail may finish some, and bring rematches.
    matches: Vec<GameId>,
    games: Vec<GameCard>,
    news: Vec<GameId>,
    failed: Vec<GameId>,
    unposted: Vec<Unposted>,
}

impl SyncRound {
    pub fn deadline(&self) -> Option<Duration> {
        self.gives_up_at
    }

    /// Gives the answer once the mail of every match is at rest, or has stopped getting on.
    pub fn advance(&mut self, games: &mut Games, device: &mut Device, io: &mut Io) -> Result<Event, NotDone> {
        let now = io.now.uptime;
        let timeout = if device.config.is_background_check { BACKGROUND_TIMEOUT } else { TIMEOUT };
        let Some(gives_up_at) = &mut self.gives_up_at else {
            self.matches = waiting(io)?;
            self.gives_up_at = Some(now + timeout);
            games.waiting.follow();
            return Err(NotDone::Waiting);
        };
        let settled = device.mailboxes.settled_count();
        if settled > self.most_settled {
            self.most_settled = settled;
            *gives_up_at = now + timeout;
        }
        if games.waiting.is_loading(now) || now < *gives_up_at && !device.mailboxes.is_at_rest() {
            return Err(NotDone::Waiting);
        }
        let mut seen = SortedSet::new();
        for id in std::mem::take(&mut self.matches).into_iter().chain(waiting(io)?) {
            if let Ok(id) = id.parse()
                && seen.insert(id)
            {
                self.record_result(id, games, device, io);
            }
        }
        let Self { games, news, failed, unposted, .. } = std::mem::take(self);
        Ok(Event::Synced { games, news, failed, unposted })
    }

    fn record_result(&mut self, id: Digest, games: &mut Games, device: &mut Device, io: &mut Io) {
        let has_had_mail = games.has_had_mail(id);
        let game = match games.load(id, device, io) {
            Ok(game) => game,
            // It was hidden, and has gone for good now that its ending is delivered.
            Err(problem) if problem.code == Code::NoSuchGame => return,
            Err(problem) => {
                tracing::warn!(game = %id, code = ?problem.code, "a match could not be loaded");
                return self.failed.push(id.to_string());
            }
        };
        let context = game.context(device, io);
        match letters::unsettled_status(&context) {
            Some(status) if status.reached > 0 && status.has_read => {
                let refusal =
                    if let Some(Trouble::Refused(reason)) = status.trouble { Some(reason) } else { None };
                if !status.is_held && letters::is_any_due(&context, io.now) {
                    self.unposted.push(Unposted { game: id.to_string(), refusal });
                }
            }
            Some(_) => self.failed.push(id.to_string()),
            None => {}
        }
        let card = context.facts.card(game.status(device, io));
        if needs_player(&card) && !context.facts.metadata.flags.deleted {
            let is_news = has_had_mail
                || card.status.due.is_some_and(|due| due.is_near)
                || matches!(card.status.progress, Progress::CanClaim { .. });
            self.news.extend(is_news.then(|| card.id.clone()));
            self.games.push(card);
        } else if card.status.progress == Progress::CatchingUp {
            self.games.push(card);
        }
    }
}

fn waiting(io: &mut Io) -> Result<Vec<GameId>, NotDone> {
    Ok(io.storage(|storage| queries::ids(storage, &queries::waiting()))?)
}
