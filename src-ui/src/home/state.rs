//! What the main screen lists: the game to continue, and the matches that need the player.

use std::rc::Rc;

use uttt_api::{GameCard, GameId, GameSummary, Progress};

use crate::{navigator::Navigator, notices::Notices, route::Page, store::Store, summary};

pub struct Home {
    pub unfinished: Store<Option<Box<GameSummary>>>,
    /// `None` until the app has answered.
    pub inbox: Store<Option<Vec<Rc<GameCard>>>>,
    navigator: Rc<Navigator>,
    notices: Rc<Notices>,
}

impl Home {
    pub fn new(navigator: Rc<Navigator>, notices: Rc<Notices>) -> Self {
        Self { unfinished: Store::default(), inbox: Store::default(), navigator, notices }
    }

    /// Says what is new, unless it is in the match `on_screen`, or the inbox itself is on screen.
    pub fn on_inbox(&self, cards: Vec<GameCard>, on_screen: Option<&GameId>) {
        let news = self.inbox.get().as_ref().and_then(|before| {
            let card = cards.iter().find(|card| Some(&card.id) != on_screen && is_news(card, before))?;
            Some(format!("{} · {}", summary::title(card), summary::standing(card)))
        });
        self.inbox.set(Some(cards.into_iter().map(Rc::new).collect()));
        if let Some(news) = news.filter(|_| self.navigator.page() != Page::Home) {
            self.notices.say(news);
        }
    }
}

fn is_news(card: &GameCard, before: &[Rc<GameCard>]) -> bool {
    // A lobby is open by the player's own doing.
    card.progress != Progress::Lobby
        && !before.iter().any(|old| old.id == card.id && old.progress == card.progress)
}
