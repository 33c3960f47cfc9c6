//! The list of people as a front end sees it. It is sent again whenever it changes.

use std::collections::BTreeMap;

use uttt_api::{Event, Person, Problem, Results};

use super::results::tallied;
use crate::{challenges, games::Games, io::Io, lobby, people::Known, surroundings::Surroundings};

#[derive(Default)]
pub(crate) struct Roll {
    is_watched: bool,
    /// By key. `None` when they must be counted again.
    results: Option<BTreeMap<String, Results>>,
    /// What the list was last made from, with whether challenges were ignored.
    made_from: Option<(Vec<Known>, bool)>,
    sent: Option<Vec<Person>>,
}

impl Roll {
    pub fn watch(&mut self) {
        *self = Self { is_watched: true, ..Self::default() };
    }

    pub fn count_again(&mut self) {
        self.results = None;
    }

    pub fn refresh(&mut self, games: &Games, around: &Surroundings, io: &mut Io) -> Result<(), Problem> {
        let (all, ignores) = (around.people.all(), around.prefs.get().ignore_challenges);
        let is_same =
            self.made_from.as_ref().is_some_and(|from| (from.0.as_slice(), from.1) == (all, ignores));
        if !self.is_watched || is_same && self.results.is_some() {
            return Ok(());
        }
        self.made_from = Some((all.to_vec(), ignores));
        if self.results.is_none() {
            // After a failure, the next ending tries again.
            self.results = Some(BTreeMap::new());
            self.results = Some(tallied(io)?.into_iter().collect());
        }
        let people: Vec<Person> = all.iter().map(|known| self.person(known, games, around, io)).collect();
        if self.sent.as_ref() != Some(&people) {
            self.sent = Some(people.clone());
            io.emit(Event::People { people });
        }
        Ok(())
    }

    fn person(
        &self,
        Known { key, about }: &Known,
        games: &Games,
        around: &Surroundings,
        io: &mut Io,
    ) -> Person {
        let mut person = Person::default();
        person.id = key.to_string();
        person.name = about.name.as_str().to_owned();
        person.blocked = about.is_blocked;
        if let Some(results) = self.results.as_ref().and_then(|results| results.get(&person.id)) {
            (person.wins, person.draws, person.losses) = (results.wins, results.draws, results.losses);
            // Release 1 kept no names but those in its games.
            if person.name.is_empty() {
                person.name.clone_from(&results.name);
            }
        }
        let challenge = about.challenge.as_ref().filter(|_| !around.prefs.get().ignore_challenges);
        if let Some((_, mut listing)) = challenge.and_then(|challenge| challenges::terms(challenge, *key)) {
            listing.host_name = person.name.as_str().into();
            person.challenge = Some(lobby::view(*key, &listing, games, around, io));
        }
        person
    }
}
