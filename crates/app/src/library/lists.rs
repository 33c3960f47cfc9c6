//! The lists that a front end is showing. Each is sent again whenever it changes.

use crate::device::Device;
use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};
use uttt_api::GameStatus;

use uttt_api::{Code, Event, GameCard, GameId, ListFilter, ListView, Opponent, Problem, Progress, Shelf};
use uttt_store::{Query, Status};

use super::results;
use crate::{
    driver::Io,
    games::{Games, SLICE},
    saved::{FINISHED, PLAYING, labels, queries},
};

const GAMES_PER_PAGE: u32 = 20;
/// Of the matches that are waiting, and of the endings not seen, the inbox looks at this many of the latest.
const INBOX_REACH: u32 = 256;

#[derive(Default)]
pub(crate) struct Lists {
    /// Of the games in those lists. One is dropped when its game changes.
    cards: BTreeMap<GameId, GameCard>,
    inbox: Option<Inbox>,
    shown: Option<Shown>,
    is_stale: bool,
}

#[derive(Default)]
struct Inbox {
    sent: Option<Vec<GameCard>>,
}

#[derive(Default)]
struct Shown {
    filter: ListFilter,
    length: u32,
    /// The games last sent, and whether there were more.
    sent: Option<(Vec<GameId>, bool)>,
    /// Those whose cards the front end has as they are now.
    cards_sent: BTreeSet<GameId>,
    results_sent: Option<Event>,
}

impl Lists {
    pub fn watch_inbox(&mut self) {
        self.inbox = Some(Inbox::default());
        self.is_stale = true;
    }

    pub fn show(&mut self, filter: ListFilter) {
        self.shown = Some(Shown { filter, length: GAMES_PER_PAGE, ..Shown::default() });
        self.is_stale = true;
    }

    pub fn show_more(&mut self) {
        if let Some(shown) = &mut self.shown {
            shown.length = shown.length.saturating_add(GAMES_PER_PAGE).min(u32::MAX - 1);
            self.is_stale = true;
        }
    }

    pub fn hide(&mut self) {
        self.shown = None;
        self.is_stale = true;
    }

    /// A game has been made, changed or deleted.
    pub fn on_changed(&mut self, id: &str) {
        self.cards.remove(id);
        if let Some(shown) = &mut self.shown {
            shown.cards_sent.remove(id);
        }
        self.is_stale = true;
    }

    pub fn on_all_changed(&mut self) {
        self.cards.clear();
        if let Some(shown) = &mut self.shown {
            shown.cards_sent.clear();
        }
        self.is_stale = true;
    }

    /// Games have come or gone.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.is_stale.then_some(Duration::ZERO)
    }

    /// Sends what has changed. If many games must be read for that, it takes several calls.
    pub fn refresh(&mut self, games: &Games, device: &Device, io: &mut Io) -> Result<(), Problem> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        let for_inbox = if self.inbox.is_some() { inbox_candidates(io)? } else { Vec::new() };
        let (for_list, more) = match &self.shown {
            Some(shown) => shown.games(io)?,
            None => (Vec::new(), false),
        };
        let needed: BTreeSet<&GameId> = for_inbox.iter().chain(&for_list).collect();
        self.cards.retain(|id, _| needed.contains(id));
        let mut cost = 0;
        for id in needed {
            if self.cards.contains_key(id) {
                continue;
            }
            if cost > SLICE {
                self.is_stale = true;
                return Ok(());
            }
            let card = match games.find(id, io) {
                Ok(found) => {
                    cost += found.cost();
                    found.card(device, io)
                }
                Err(problem) if matches!(problem.code, Code::GameDamaged | Code::NoSuchGame) => {
                    damaged_card(id)
                }
                Err(problem) => return Err(problem),
            };
            self.cards.insert(id.clone(), card);
        }
        if let Some(inbox) = &mut self.inbox {
            inbox.send(for_inbox.iter().filter_map(|id| self.cards.get(id)), io);
        }
        match &mut self.shown {
            Some(shown) if shown.filter.shelf == Shelf::Results => shown.send_results(device, io),
            Some(shown) => shown.send(for_list, more, &self.cards, io),
            None => Ok(()),
        }
    }
}

fn damaged_card(id: &str) -> GameCard {
    GameCard {
        id: id.to_owned(),
        summary: None,
        status: GameStatus { progress: Progress::Damaged, ..GameStatus::default() },
        unseen: false,
        messages: Default::default(),
        can_delete: true,
        challenged: None,
    }
}

fn inbox_candidates(io: &mut Io) -> Result<Vec<GameId>, Problem> {
    let query = Query { network_only: true, limit: INBOX_REACH, ..Query::default() };
    let waiting =
        Query { statuses: vec![Status::Lobby, Status::Unfinished, Status::Settling], ..query.clone() };
    let unseen = Query { statuses: vec![Status::Finished, Status::Abandoned], unseen_only: true, ..query };
    io.storage(|storage| Ok([queries::ids(storage, &waiting)?, queries::ids(storage, &unseen)?].concat()))
}

pub(crate) fn needs_player(card: &GameCard) -> bool {
    card.unseen
        || card.messages.unread > 0
        || card.status.progress.is_up_to_player()
        || card.status.progress == Progress::Stopped
}

/// The lowest comes first: the move whose days are up soonest.
fn urgency(card: &GameCard) -> i64 {
    match card.status.due {
        Some(due) if card.status.progress.is_up_to_player() => due.at,
        _ => i64::MAX,
    }
}

impl Inbox {
    fn send<'a>(&mut self, candidates: impl Iterator<Item = &'a GameCard>, io: &mut Io) {
        let mut games: Vec<GameCard> = candidates
            .filter(|card| needs_player(card) || card.status.progress == Progress::Lobby)
            .cloned()
            .collect();
        games.sort_by_key(|card| {
            (urgency(card), std::cmp::Reverse(card.summary.as_ref().map(|summary| summary.played)))
        });
        if self.sent.as_ref() != Some(&games) {
            self.sent = Some(games.clone());
            let (games, lobbies) = games.into_iter().partition(needs_player);
            io.emit(Event::Inbox { games, lobbies });
        }
    }
}

impl Shown {
    /// As many as have been asked for, and whether there are more.
    fn games(&self, io: &mut Io) -> Result<(Vec<GameId>, bool), Problem> {
        let query = Query {
            statuses: match self.filter.shelf {
                Shelf::Playing => PLAYING.into(),
                Shelf::Finished => FINISHED.into(),
                Shelf::Results => Vec::new(),
            },
            network_only: self.filter.matches_only,
            by_date: true,
            limit: self.length + 1,
            ..labels::query(&self.filter)
        };
        let mut games = io.storage(|storage| queries::ids(storage, &query))?;
        let more = games.len() > self.length as usize;
        games.truncate(self.length as usize);
        Ok((games, more))
    }

    fn send(
        &mut self,
        mut games: Vec<GameId>,
        more: bool,
        cards: &BTreeMap<GameId, GameCard>,
        io: &mut Io,
    ) -> Result<(), Problem> {
        games.sort_by_key(|id| cards.get(id).map(urgency));
        let new = games.iter().filter(|id| !self.cards_sent.contains(*id));
        let cards: Vec<GameCard> = new.filter_map(|id| cards.get(id).cloned()).collect();
        if cards.is_empty() && self.sent.as_ref().is_some_and(|sent| sent.0 == games && sent.1 == more) {
            return Ok(());
        }
        let labels = io.storage(|storage| storage.labels())?;
        let opponents: BTreeSet<Opponent> =
            labels.iter().filter_map(|label| labels::opponent_in(label)).collect();
        let list = ListView {
            filter: self.filter.clone(),
            games: games.clone(),
            cards,
            more,
            opponents: opponents.into_iter().collect(),
        };
        self.cards_sent = games.iter().cloned().collect();
        self.sent = Some((games, more));
        io.emit(Event::List { list: Box::new(list) });
        Ok(())
    }

    fn send_results(&mut self, device: &Device, io: &mut Io) -> Result<(), Problem> {
        let opponents =
            results::tallied(&device.people, io)?.into_iter().map(|(_, results)| results).collect();
        let event = Event::Results { opponents, standings: results::standings(io)? };
        if self.results_sent.as_ref() != Some(&event) {
            self.results_sent = Some(event.clone());
            io.emit(event);
        }
        Ok(())
    }
}
