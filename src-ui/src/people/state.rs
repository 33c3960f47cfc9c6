//! The people that this phone has played, and their challenges.

use uttt_api::{Person, PersonId};

use crate::{
    client::{Dialog, Page, Store, navigator, notices, singleton},
    text::words,
};

#[derive(Default)]
pub struct People {
    pub all: Store<Vec<Person>>,
    /// Whom the sheet with Remove and Block is about.
    pub chosen: Store<Option<PersonId>>,
}

pub fn people() -> &'static People {
    singleton()
}

impl People {
    /// Tells of a new challenge, unless a page that lists it is on screen.
    pub fn on_people(&self, people: Vec<Person>) {
        let is_new =
            |person: &&Person| person.challenge.as_ref().is_some_and(|new| !self.is_challenge(&new.game));
        let is_listed = matches!(navigator().page(), Page::Home | Page::Friend);
        if !is_listed && let Some(challenger) = people.iter().find(is_new) {
            notices().say(words().challenge(&challenger.name));
        }
        self.all.set(people);
    }

    /// Whether `game` is one that this phone has been challenged to, and has not answered.
    pub fn is_challenge(&self, game: &str) -> bool {
        self.all.get().iter().flat_map(|person| &person.challenge).any(|lobby| lobby.game == game)
    }

    pub fn choose(&self, person: PersonId) {
        self.chosen.set(Some(person));
        navigator().show_dialog(Some(Dialog::Person));
    }
}
