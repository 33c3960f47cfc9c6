//! Finding a game to join: nearby, or by its invite.

use std::rc::Rc;

use uttt_api::{Code, LobbyView, Problem, Request};

use super::consent::Consent;
use crate::{
    app::App,
    navigator::Navigator,
    route::{Dialog, Page},
    store::Store,
};

#[derive(Clone, Default, PartialEq)]
pub enum Invitation {
    #[default]
    None,
    Reaching,
    Failed(Problem),
}

pub struct Joining {
    pub nearby: Store<Vec<LobbyView>>,
    pub invitation: Store<Invitation>,
    /// The game whose rules are being shown before a seat is taken.
    pub lobby: Store<Option<LobbyView>>,
    app: Rc<App>,
    navigator: Rc<Navigator>,
    consent: Rc<Consent>,
}

impl Joining {
    pub fn new(app: Rc<App>, navigator: Rc<Navigator>, consent: Rc<Consent>) -> Self {
        let (nearby, invitation, lobby) = Default::default();
        Self { nearby, invitation, lobby, app, navigator, consent }
    }

    pub fn start(&self) {
        self.app.request(Request::Browse { on: true });
    }

    pub fn stop(&self) {
        self.nearby.set(Vec::new());
        self.invitation.set(Invitation::None);
        self.app.request(Request::inspect(""));
        self.app.request(Request::Browse { on: false });
    }

    /// Looks up the invite in `text`, on the Join page.
    pub fn open_invite(self: &Rc<Self>, text: String) {
        self.navigator.open(Page::Join);
        let request = Request::Inspect { text: text.clone(), lan_only: !self.consent.is_given() };
        if self.app.awaits(&request) {
            return;
        }
        self.invitation.set(Invitation::Reaching);
        let joining = self.clone();
        self.app.ask(request, move |problem| {
            if let Some(problem) = problem {
                joining.on_refused(text, problem);
            }
        });
    }

    pub fn show_lobby(&self, lobby: LobbyView) {
        self.lobby.set(Some(lobby));
        self.navigator.show_dialog(Some(Dialog::Lobby));
    }

    pub fn on_invitation(&self, lobby: LobbyView) {
        let is_shown = self.lobby.get().as_ref().is_some_and(|shown| shown.game == lobby.game);
        if *self.invitation.get() == Invitation::Reaching {
            self.invitation.set(Invitation::None);
            self.show_lobby(lobby);
        } else if is_shown {
            // News of its seats must not bring back a sheet that the player has closed.
            self.lobby.set(Some(lobby));
        }
    }

    /// Takes a problem that says what the host has made of the invite, which comes after the request's answer.
    pub fn takes(&self, problem: &Problem) -> bool {
        let is_about_invite = matches!(problem.code, Code::InviteExpired | Code::PeerNewer | Code::PeerFault);
        if !is_about_invite || self.navigator.destination().page != Page::Join {
            return false;
        }
        self.navigator.show_dialog(None);
        self.invitation.set(Invitation::Failed(problem.clone()));
        true
    }

    fn on_refused(self: Rc<Self>, text: String, problem: Problem) {
        if self.navigator.destination().page != Page::Join {
            return;
        }
        if problem.code == Code::OnlineInvite && !self.consent.is_given() {
            self.invitation.set(Invitation::None);
            self.consent.clone().then(move || self.open_invite(text));
        } else {
            self.invitation.set(Invitation::Failed(problem));
        }
    }
}
