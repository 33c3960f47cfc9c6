//! What the player is told apart from any page.

use uttt_api::{Code, Problem};
use yew::Callback;

use super::store::{Store, singleton};
use crate::text::words;

#[derive(Clone, PartialEq)]
pub struct Toast {
    pub text: String,
    /// Takes back what the text reports.
    pub undo: Option<Callback<()>>,
    /// Tells a repeat of the same text from the one before.
    at: f64,
}

#[derive(Default)]
pub struct Notices {
    pub toast: Store<Option<Toast>>,
    /// It stays until it is closed.
    pub serious: Store<Option<Problem>>,
    /// Why nothing can be done. It takes the place of the page.
    pub unavailable: Store<Option<Problem>>,
}

pub fn notices() -> &'static Notices {
    singleton()
}

impl Notices {
    pub fn say(&self, text: String) {
        self.toast.set(Some(Toast { text, undo: None, at: js_sys::Date::now() }));
    }

    pub fn say_with_undo(&self, text: String, undo: Callback<()>) {
        self.toast.set(Some(Toast { text, undo: Some(undo), at: js_sys::Date::now() }));
    }

    pub fn withdraw_undo(&self) {
        self.toast.update(|toast| toast.take_if(|toast| toast.undo.is_some()));
    }

    pub fn report(&self, problem: &Problem) {
        if self.unavailable.get().as_ref() == Some(problem) {
            return;
        }
        match problem.code {
            Code::DiskFull
            | Code::Unwritable
            | Code::DatabaseKeptAside
            | Code::DatabaseDamaged
            | Code::BrowserFull
            | Code::BrowserRefuses
            | Code::BrowserDamaged
            | Code::BrowserCleared
            | Code::BrowserDisconnected
            | Code::PartMissing => self.serious.set(Some(problem.clone())),
            code if code.asks_for_update() => self.serious.set(Some(problem.clone())),
            _ => self.say(words().problem(problem)),
        }
    }

    pub fn on_writable(&self) {
        let is_about_room =
            self.serious.get().as_ref().is_some_and(|problem| problem.code == Code::BrowserFull);
        if is_about_room {
            self.serious.set(None);
        }
    }
}
