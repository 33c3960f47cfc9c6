//! Starting a match or taking a seat in one, after the questions that come first.

use std::rc::Rc;

use uttt_api::{GameId, HostOptions, Level, Preferences, Request};
use uttt_rules::RuleSet;

use super::{consent::Consent, naming::Naming};
use crate::{app::App, browser, play::usual_settings};

/// The match that the player has drafted in New game.
pub fn drafted(preferences: &Preferences) -> HostOptions {
    let mut options = HostOptions::default();
    options.settings = preferences.settings;
    options.online = preferences.online.chosen;
    options.fair_start = preferences.fair_start;
    options.clock = preferences.clock;
    // The mark may have been chosen at a larger table.
    if preferences.host_seat < preferences.settings.players() {
        options.seat = preferences.host_seat;
    }
    options
}

/// A game for a step of the ladder. The player has the first move.
pub fn ladder_game(rules: RuleSet, level: Level) -> Request {
    let computers = vec![None, Some(level)];
    Request::NewLocal { settings: usual_settings(rules), names: Vec::new(), computers, fair_start: false }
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

    pub fn host(&self, mut options: HostOptions) {
        // Nobody nearby can dial a browser.
        options.online |= browser::is_in_one();
        let (app, consent) = (self.app.clone(), self.consent.clone());
        self.naming.then(move || {
            if options.online {
                consent.then(move || app.request_once(Request::HostWith { options }));
            } else {
                app.request_once(Request::HostWith { options });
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
