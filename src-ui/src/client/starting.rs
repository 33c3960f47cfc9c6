//! Starting a match or taking a seat in one, after the questions that come first.

use std::rc::Rc;

use uttt_api::{Code, GameId, HostOptions, Preferences, Request};

use super::{consent::Consent, naming::Naming};
use crate::{app::App, notices::Notices};

/// The match that the player has drafted in New game.
pub fn drafted(preferences: &Preferences) -> HostOptions {
    let mut options = HostOptions::default();
    options.settings = preferences.settings;
    options.online = preferences.online.chosen;
    options.fair_start = preferences.fair_start;
    // The mark may have been chosen at a larger table.
    if preferences.host_seat < preferences.settings.players() {
        options.seat = preferences.host_seat;
    }
    options
}

pub struct Starting {
    app: Rc<App>,
    notices: Rc<Notices>,
    naming: Rc<Naming>,
    consent: Rc<Consent>,
}

impl Starting {
    pub fn new(app: Rc<App>, notices: Rc<Notices>, naming: Rc<Naming>, consent: Rc<Consent>) -> Self {
        Self { app, notices, naming, consent }
    }

    pub fn host(&self, options: HostOptions) {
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

    pub fn accept_challenge(self: &Rc<Self>, game: GameId) {
        let starting = self.clone();
        self.naming.then(move || starting.send_acceptance(Request::AnswerChallenge { game, accept: true }));
    }

    /// Only the app knows whether a challenge is to an online match.
    fn send_acceptance(self: Rc<Self>, request: Request) {
        if self.app.awaits(&request) {
            return;
        }
        self.app.clone().ask(request.clone(), move |problem| match problem {
            Some(problem) if problem.code == Code::OnlineInvite && !self.consent.is_given() => {
                self.consent.clone().then(move || self.send_acceptance(request));
            }
            Some(problem) => self.notices.report(&problem),
            None => {}
        });
    }
}
