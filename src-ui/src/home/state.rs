//! What the main screen lists: every running game, and which of them need the player.

use crate::platform::today;
use std::rc::Rc;

use uttt_api::{GameCard, GameId, GameSummary};

use crate::{
    client::{Page, Store, navigator, notices, singleton},
    library::{Listing, game_list, summary},
};

#[derive(Default)]
pub struct HomeState {
    pub unfinished: Store<Option<Box<GameSummary>>>,
    /// `None` until the core has answered.
    pub inbox: Store<Option<Vec<Rc<GameCard>>>>,
    pub lobbies: Store<Vec<Rc<GameCard>>>,
    /// As it was when the main screen last showed, so that coming back need not wait for the core.
    pub running: Store<Option<Rc<Listing>>>,
    pub has_played: Store<bool>,
}

pub fn home() -> &'static HomeState {
    singleton()
}

impl HomeState {
    pub fn on_list(&self) {
        let listing = game_list().listing.get().clone();
        if navigator().page() == Page::Home && listing.is_some() {
            self.running.set(listing);
        }
    }

    /// Says what is new, unless it is in the match `on_screen`, or the inbox itself is on screen.
    pub fn on_inbox(&self, cards: Vec<GameCard>, lobbies: Vec<GameCard>, on_screen: Option<&GameId>) {
        self.lobbies.set(lobbies.into_iter().map(Rc::new).collect());
        let news = self.inbox.get().as_ref().and_then(|before| {
            let card = cards.iter().find(|card| Some(&card.id) != on_screen && is_news(card, before))?;
            Some(format!("{} · {}", summary::title(card), summary::status(card, today())))
        });
        self.inbox.set(Some(cards.into_iter().map(Rc::new).collect()));
        if navigator().page() != Page::Home
            && let Some(news) = news
        {
            notices().say(news);
        }
    }
}

fn is_news(card: &GameCard, before: &[Rc<GameCard>]) -> bool {
    !before.iter().any(|old| {
        old.id == card.id
            && old.status.progress == card.status.progress
            && old.messages.unread >= card.messages.unread
    })
}
