//! What the player is told apart from any page.

use uttt_api::{Code, Problem};

use super::store::{Store, singleton};
use crate::text::words;

#[derive(Clone, PartialEq)]
pub struct Toast {
    pub text: String,
    /// Tells a repeat of the same text from the one before.
    at: f64,
}

#[derive(Clone, Default, PartialEq)]
pub struct Shown {
    pub toast: Option<Toast>,
    /// It stays until it is closed.
    pub serious: Option<String>,
    /// Why nothing can be done. It takes the place of the page.
    pub unavailable: Option<Problem>,
}

#[derive(Default)]
pub struct Notices {
    pub shown: Store<Shown>,
}

pub fn notices() -> &'static Notices {
    singleton()
}

impl Notices {
    pub fn say(&self, text: String) {
        self.shown.update(|shown| shown.toast = Some(Toast { text, at: js_sys::Date::now() }));
    }

    pub fn report(&self, problem: &Problem) {
        if self.shown.get().unavailable.as_ref() == Some(problem) {
            return;
        }
        let text = words().problem(problem);
        match problem.code {
            Code::DiskFull
            | Code::Unwritable
            | Code::DatabaseKeptAside
            | Code::DatabaseDamaged
            | Code::BrowserFull
            | Code::BrowserRefuses
            | Code::BrowserDamaged
            | Code::PartMissing => {
                self.shown.update(|shown| shown.serious = Some(text));
            }
            _ => self.say(text),
        }
    }

    pub fn set_unavailable(&self, problem: Option<Problem>) {
        self.shown.update(|shown| shown.unavailable = problem);
    }

    pub fn end_toast(&self) {
        self.shown.update(|shown| shown.toast = None);
    }

    pub fn close_serious(&self) {
        self.shown.update(|shown| shown.serious = None);
    }
}
