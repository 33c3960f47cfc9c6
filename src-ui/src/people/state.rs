//! The people that this phone has played, and their challenges.

use std::rc::Rc;

use uttt_api::{Person, PersonId};

use crate::{
    navigator::Navigator,
    notices::Notices,
    route::{Dialog, Page},
    store::Store,
    text::words,
};

pub struct People {
    pub all: Store<Vec<Person>>,
    /// Whom the sheet with Remove and Block is about.
    pub chosen: Store<Option<PersonId>>,
    navigator: Rc<Navigator>,
    notices: Rc<Notices>,
}

impl People {
    pub fn new(navigator: Rc<Navigator>, notices: Rc<Notices>) -> Self {
        Self { all: Store::default(), chosen: Store::default(), navigator, notices }
    }

    /// Tells of a new challenge, unless a page that lists it is on screen.
    pub fn on_people(&self, people: Vec<Person>) {
        let is_new =
            |person: &&Person| person.challenge.as_ref().is_some_and(|new| !self.is_challenge(&new.game));
        let is_listed = matches!(self.navigator.page(), Page::Home | Page::Opponents);
        if !is_listed && let Some(challenger) = people.iter().find(is_new) {
            self.notices.say(words().challenge(&challenger.name));
        }
        self.all.set(people);
    }

    /// Whether `game` is one that this phone has been challenged to, and has not answered.
    pub fn is_challenge(&self, game: &str) -> bool {
        self.all.get().iter().flat_map(|person| &person.challenge).any(|lobby| lobby.game == game)
    }

    pub fn choose(&self, person: PersonId) {
        self.chosen.set(Some(person));
        self.navigator.show_dialog(Some(Dialog::Person));
    }
}
