//! The one live list: a shelf of My games, or the running games for the main screen.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use uttt_api::{GameCard, GameId, ListFilter, ListView, Opponent, Request, Results, Shelf, Standing};

use crate::client::{Store, requests, singleton};

/// The list as the core last told it.
#[derive(PartialEq, Eq)]
pub struct Listing {
    pub filter: ListFilter,
    pub rows: Vec<Rc<GameCard>>,
    /// Whether there are games beyond these rows.
    pub more: bool,
    pub opponents: Vec<Opponent>,
}

pub fn is_narrowed(filter: &ListFilter) -> bool {
    filter.opponent.is_some() || filter.rules.is_some() || filter.result.is_some()
}

fn whole(shelf: Shelf) -> ListFilter {
    ListFilter { shelf, ..ListFilter::default() }
}

#[derive(Default)]
pub struct GameList {
    /// What the player has chosen in My games.
    pub filter: Store<ListFilter>,
    /// These two are `None` until the core has answered.
    pub listing: Store<Option<Rc<Listing>>>,
    pub results: Store<Option<Vec<Results>>>,
    pub standings: Store<Vec<Standing>>,
    /// How far My games is scrolled, in pixels.
    pub place: Cell<i32>,
    /// What the core has been asked to show.
    shown: RefCell<Option<ListFilter>>,
    /// An event has only the cards that the one before it lacked.
    cards: RefCell<BTreeMap<GameId, Rc<GameCard>>>,
    is_growing: Cell<bool>,
}

pub fn game_list() -> &'static GameList {
    singleton()
}

impl GameList {
    /// Shows My games as the player left it.
    pub fn show_my_games(&self) {
        let filter = self.filter.get().clone();
        self.show(filter);
    }

    pub fn show_running(&self) {
        self.show(whole(Shelf::Playing));
    }

    pub fn show_whole_shelf(&self, shelf: Shelf) {
        self.shown.take();
        self.narrow(whole(shelf));
    }

    pub fn narrow(&self, filter: ListFilter) {
        // Under another filter of the same shelf, the old rows stay until the new ones come.
        if filter.shelf != self.filter.get().shelf {
            self.listing.set(None);
        }
        self.filter.set(filter.clone());
        self.show(filter);
    }

    /// The shelf that My games opens on, unless it is open already.
    pub fn prefer_shelf(&self, shelf: Shelf) {
        self.prefer(whole(shelf));
    }

    pub fn prefer(&self, filter: ListFilter) {
        if self.shown.borrow().is_none() {
            self.filter.set(filter);
        }
    }

    pub fn show_more(&'static self) {
        let has_more = self.listing.get().as_ref().is_some_and(|listing| listing.more);
        if !has_more || self.is_growing.replace(true) {
            return;
        }
        requests().send_or_else(Request::ShowMore, || self.is_growing.set(false));
    }

    pub fn show_again(&self) {
        if let Some(filter) = self.shown.take() {
            self.show(filter);
        }
    }

    pub fn hide(&self) {
        if self.shown.take().is_none() {
            return;
        }
        requests().send(Request::HideList);
        self.listing.set(None);
        self.results.set(None);
        self.filter.update(|filter| *filter = whole(filter.shelf));
    }

    pub fn on_list(&self, list: ListView) {
        let mut known = self.cards.take();
        for card in list.cards {
            known.insert(card.id.clone(), Rc::new(card));
        }
        let mut rows = Vec::new();
        for id in &list.games {
            if let Some(card) = known.remove(id) {
                self.cards.borrow_mut().insert(id.clone(), card.clone());
                rows.push(card);
            }
        }
        if self.shown.borrow().as_ref() != Some(&list.filter) {
            return;
        }
        let is_arriving = rows.len() < list.games.len();
        self.is_growing.set(is_arriving);
        let more = list.more || is_arriving;
        self.listing.set(Some(Rc::new(Listing {
            filter: list.filter,
            rows,
            more,
            opponents: list.opponents,
        })));
    }

    fn show(&self, filter: ListFilter) {
        if self.shown.replace(Some(filter.clone())).as_ref() != Some(&filter) {
            self.place.set(0);
            requests().send_or_else(Request::ShowList { filter }, || drop(game_list().shown.take()));
        }
    }
}
