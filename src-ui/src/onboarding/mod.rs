//! Starting a match or taking a seat in one, after the questions that come first.

use std::rc::Rc;

use uttt_api::{GameId, GameOptions, Level, PersonId, Preferences, Request};
use uttt_rules::RuleSet;

use super::{consent::Consent, naming::Naming};
use crate::{app::App, browser, play::usual_settings};

/// The mark may have been chosen at a larger table.
pub fn host_seat(preferences: &Preferences) -> u8 {
    if preferences.host_seat < preferences.draft.settings.players() { preferences.host_seat } else { 0 }
}

/// The form for a match has no switch for `no_help`.
pub fn host_request(preferences: &Preferences, online: bool, opponent: Option<PersonId>) -> Request {
    let options = GameOptions { no_help: false, ..preferences.draft.clone() };
    Request::Host { options, seat: host_seat(preferences), online, opponent }
}

/// A game for a step of the ladder. The player has the first move.
pub fn ladder_game(rules: RuleSet, level: Level) -> Request {
    let options = GameOptions { computers: vec![None, Some(level)], ..usual_settings(rules).into() };
    Request::NewLocal { options, names: Vec::new() }
}

pub struct Starting {
    app: Rc<App>,
    naming: Rc<Naming>,
    consent: Rc<Consent>,
}

impl Starting {
    pub fn new(app: Rc<App>, naming: Rc<Naming>, consent: Rc<Consent>) -> Self {
        Self { app, naming, consent }
    }

    /// `request` is told whether the match is online.
    pub fn host(&self, wants_online: bool, request: impl FnOnce(bool) -> Request) {
        // Nobody nearby can dial a browser.
        let online = wants_online || browser::is_in_one();
        let request = request(online);
        let (app, consent) = (self.app.clone(), self.consent.clone());
        self.naming.then(move || {
            if online {
                consent.then(move || app.request_once(request));
            } else {
                app.request_once(request);
            }
        });
    }

    pub fn take_seat(&self, game: GameId) {
        let app = self.app.clone();
        self.naming.then(move || app.request_once(Request::Join { game, watch: false }));
    }

    pub fn accept_challenge(&self, game: GameId) {
        let app = self.app.clone();
        self.naming.then(move || app.request_once(Request::AnswerChallenge { game, accept: true }));
    }
}
