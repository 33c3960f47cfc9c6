//! The requests that start the game which the form has drafted.

use uttt_api::{GameOptions, PersonId, Preferences, Request};

pub fn local_request(preferences: &Preferences) -> Request {
    let mut options = preferences.draft.clone();
    // Days may have been chosen for a match.
    options.clock.take_if(|clock| !clock.is_live());
    let mut names = preferences.names.clone();
    for (name, computer) in names.iter_mut().zip(&options.computers) {
        if computer.is_some() {
            name.clear();
        }
    }
    Request::NewLocal { options, names }
}

/// The mark may have been chosen at a larger table.
pub fn host_seat(preferences: &Preferences) -> u8 {
    if preferences.host_seat < preferences.draft.settings.players() { preferences.host_seat } else { 0 }
}

/// A match gets only the options that its form shows, and none of the switches for one phone.
pub fn host_request(preferences: &Preferences, online: bool, opponent: Option<PersonId>) -> Request {
    let GameOptions { settings, clock, fair_start, .. } = preferences.draft;
    let options = GameOptions { clock, fair_start, ..settings.into() };
    Request::Host { options, seat: host_seat(preferences), online, opponent }
}
