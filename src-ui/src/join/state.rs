//! Finding a game to join: nearby, or by its invite.

use uttt_api::{Code, LobbyView, Problem, Request};

use crate::{
    client::{Dialog, Page, Store, navigator, requests, singleton},
    onboarding::consent,
    platform::links,
};

#[derive(Clone, Default, PartialEq)]
pub enum Invitation {
    #[default]
    None,
    /// The invite is for online play, which the player has not agreed to yet.
    AwaitingConsent(String),
    Reaching,
    Failed(Problem),
}

#[derive(Default)]
pub struct JoinState {
    pub nearby: Store<Vec<LobbyView>>,
    pub invitation: Store<Invitation>,
    /// The game whose rules are being shown before a seat is taken.
    pub lobby: Store<Option<LobbyView>>,
    /// The invite that was last looked up, as the address has it.
    pub invite: Store<String>,
}

pub fn joining() -> &'static JoinState {
    singleton()
}

impl JoinState {
    pub fn start(&self) {
        requests().send(Request::Browse { on: true });
    }

    pub fn stop(&self) {
        self.nearby.set(Vec::new());
        self.invite.set(String::new());
        self.invitation.set(Invitation::None);
        requests().send(Request::inspect(""));
        requests().send(Request::Browse { on: false });
    }

    /// Looks up the invite in `text`, on the Friend page.
    pub fn open_invite(&'static self, text: String) {
        // It stays in the address, so that a reload, or a chat app's "Open in browser", keeps it.
        let in_address = links::invite_for_address(&text);
        self.invite.set(in_address.clone());
        navigator().open_at(Page::Friend, &in_address);
        let request = Request::Inspect { text: text.clone(), lan_only: !consent().is_given() };
        if requests().awaits(&request) {
            return;
        }
        self.invitation.set(Invitation::Reaching);
        requests().ask(request, move |problem| {
            if let Some(problem) = problem {
                self.on_refused(text, problem);
            }
        });
    }

    pub fn follow_address(&'static self, invite: String) {
        if !invite.is_empty() && invite != *self.invite.get() {
            self.open_invite(invite);
        }
    }

    pub fn show_lobby(&self, lobby: LobbyView) {
        self.lobby.set(Some(lobby));
        navigator().show_dialog(Some(Dialog::Lobby));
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
        if !is_about_invite || navigator().page() != Page::Friend {
            return false;
        }
        navigator().show_dialog(None);
        self.invitation.set(Invitation::Failed(problem.clone()));
        true
    }

    fn on_refused(&'static self, text: String, problem: Problem) {
        if navigator().page() != Page::Friend {
            return;
        }
        if problem.code == Code::OnlineInvite && !consent().is_given() {
            self.invitation.set(Invitation::AwaitingConsent(text.clone()));
            consent().then(move || self.open_invite(text));
        } else {
            self.invitation.set(Invitation::Failed(problem));
        }
    }
}
