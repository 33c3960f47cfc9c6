//! Nothing contacts a public node until the player has agreed to that.

use std::{cell::RefCell, rc::Rc};

use crate::{navigator::Navigator, preferences::Echo, route::Dialog};

pub struct Consent {
    /// What the player asked for, and gets once they agree.
    waiting: RefCell<Option<Box<dyn FnOnce()>>>,
    preferences: Rc<Echo>,
    navigator: Rc<Navigator>,
}

impl Consent {
    pub fn new(preferences: Rc<Echo>, navigator: Rc<Navigator>) -> Self {
        Self { waiting: RefCell::default(), preferences, navigator }
    }

    pub fn is_given(&self) -> bool {
        let online = &self.preferences.current.get().online;
        online.agreed && online.agreed_to_mailboxes
    }

    /// Calls `go_online` now, or once the player has been asked and has agreed.
    pub fn then(&self, go_online: impl FnOnce() + 'static) {
        *self.waiting.borrow_mut() = Some(Box::new(go_online));
        if self.is_given() {
            self.agree();
        } else {
            self.navigator.show_dialog(Some(Dialog::Consent));
        }
    }

    pub fn agree(&self) {
        self.set(true);
        self.navigator.show_dialog(None);
        if let Some(go_online) = self.waiting.take() {
            go_online();
        }
    }

    pub fn withdraw(&self) {
        self.set(false);
    }

    fn set(&self, is_given: bool) {
        self.preferences.change(|all| {
            all.online.agreed = is_given;
            all.online.agreed_to_mailboxes = is_given;
            all.online.withdrawn = !is_given;
        });
    }
}
