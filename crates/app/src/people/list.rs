//! The list of people as a front end sees it. It is sent again whenever it changes.

use std::collections::BTreeMap;

use uttt_api::{Event, Person, Problem, Results};
use uttt_protocol::Digest;

use super::challenges;
use crate::{
    device::{Device, KnownPerson},
    driver::Io,
    games::Games,
    joining::lobby,
    library::results::tallied,
};

#[derive(Default)]
pub(crate) struct PeopleList {
    is_watched: bool,
    /// By key. `None` when they must be counted again.
    results: Option<BTreeMap<String, Results>>,
    /// What the list was last made from, with whether challenges were ignored.
    made_from: Option<(Vec<KnownPerson>, bool)>,
    sent: Option<Vec<Person>>,
}

impl PeopleList {
    pub fn watch(&mut self) {
        *self = Self { is_watched: true, ..Self::default() };
    }

    pub fn count_again(&mut self) {
        self.results = None;
    }

    pub fn refresh(&mut self, games: &Games, device: &Device, io: &mut Io) -> Result<(), Problem> {
        let (all, ignores) = (device.people.all(), device.prefs.get().ignore_challenges);
        let is_same =
            self.made_from.as_ref().is_some_and(|from| (from.0.as_slice(), from.1) == (all, ignores));
        if !self.is_watched || is_same && self.results.is_some() {
            return Ok(());
        }
        let has_other_keys = self
            .made_from
            .as_ref()
            .is_some_and(|from| !from.0.iter().map(|known| known.key).eq(all.iter().map(|known| known.key)));
        if has_other_keys && all.iter().any(|known| !known.about.former_keys.is_empty()) {
            self.results = None;
        }
        self.made_from = Some((all.to_vec(), ignores));
        if self.results.is_none() {
            // After a failure, the next ending tries again.
            self.results = Some(BTreeMap::new());
            self.results = Some(tallied(&device.people, io)?.into_iter().collect());
        }
        let people: Vec<Person> = all.iter().map(|known| self.person(known, games, device, io)).collect();
        if self.sent.as_ref() != Some(&people) {
            self.sent = Some(people.clone());
            io.emit(Event::People { people });
        }
        Ok(())
    }

    fn person(&self, known: &KnownPerson, games: &Games, device: &Device, io: &mut Io) -> Person {
        let KnownPerson { key, about } = known;
        let mut person = Person {
            id: key.to_string(),
            name: about.name.as_str().to_owned(),
            blocked: about.is_blocked,
            ..Person::default()
        };
        if let Some(results) = self.results.as_ref().and_then(|results| results.get(&person.id)) {
            person.wins = results.wins;
            person.draws = results.draws;
            person.losses = results.losses;
            // A database of version 1 has no names but those in its games.
            if person.name.is_empty() {
                person.name.clone_from(&results.name);
            }
        }
        if !device.prefs.get().ignore_challenges
            && let Some(challenge) = &about.challenge
            && !gives_way(challenge.game, known, games, io)
            && let Some((invite, mut listing)) = challenges::terms(challenge, *key)
        {
            listing.host_name = person.name.as_str().into();
            person.challenge = Some(lobby::invited_view(&invite, &listing, games, device));
        }
        person
    }
}

/// Of two challenges that have crossed, only the one with the lower id is shown, so that only one is accepted.
/// Theirs is held back only once they are known to be showing ours.
fn gives_way(theirs: Digest, known: &KnownPerson, games: &Games, io: &mut Io) -> bool {
    known.about.received.is_some_and(|ours| {
        ours < theirs
            && games
                .find(&ours.to_string(), io)
                .is_ok_and(|lobby| lobby.facts().challenged() == Some(known.key))
    })
}
