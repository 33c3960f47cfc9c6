//! The player is asked for a name once, before their first match.

use std::{cell::RefCell, rc::Rc};

use crate::{navigator::Navigator, preferences::Echo, route::Dialog};

pub struct Naming {
    /// What the player asked for, and gets once they have answered.
    waiting: RefCell<Option<Box<dyn FnOnce()>>>,
    preferences: Rc<Echo>,
    navigator: Rc<Navigator>,
}

impl Naming {
    pub fn new(preferences: Rc<Echo>, navigator: Rc<Navigator>) -> Self {
        Self { waiting: RefCell::default(), preferences, navigator }
    }

    /// Closes any dialog and calls `go_on`: now, or once the player has answered.
    pub fn then(&self, go_on: impl FnOnce() + 'static) {
        *self.waiting.borrow_mut() = Some(Box::new(go_on));
        if self.is_due() {
            self.navigator.show_dialog(Some(Dialog::Name));
        } else {
            self.go_on();
        }
    }

    /// An empty `name` is an answer too.
    pub fn answer(&self, name: &str) {
        self.preferences.change(|all| {
            all.name = name.trim().to_owned();
            all.was_asked_name = true;
        });
        self.go_on();
    }

    fn is_due(&self) -> bool {
        let preferences = self.preferences.current.get();
        !preferences.was_asked_name && preferences.name.trim().is_empty()
    }

    fn go_on(&self) {
        self.navigator.show_dialog(None);
        if let Some(go_on) = self.waiting.take() {
            go_on();
        }
    }
}
