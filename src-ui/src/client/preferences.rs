//! The preferences are the app's. The pages keep an echo, so that a change shows before it is answered.

use std::{cell::Cell, rc::Rc};

use serde_json::{Map, Value};
use uttt_api::{Preferences, Request};
use uttt_rules::{RuleSet, settings::SettingKey};

use crate::{app::App, notices::Notices, route::Page, store::Store};

pub struct Echo {
    pub current: Store<Preferences>,
    unanswered: Cell<u32>,
    app: Rc<App>,
    notices: Rc<Notices>,
}

fn fields(preferences: &Preferences) -> Map<String, Value> {
    match serde_json::to_value(preferences) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

impl Echo {
    pub fn new(app: Rc<App>, notices: Rc<Notices>) -> Self {
        Self { current: Store::default(), unanswered: Cell::new(0), app, notices }
    }

    pub fn change(self: &Rc<Self>, change: impl FnOnce(&mut Preferences)) {
        let before = fields(&self.current.get());
        self.current.update(change);
        self.send_changes_since(&before);
    }

    pub fn choose_rules(self: &Rc<Self>, rules: RuleSet) {
        self.change(|all| {
            let changed = all.draft.settings.changed([(SettingKey::Rules, rules.into())]);
            all.draft.settings = changed.map_or(all.draft.settings, |(new, _)| new);
        });
    }

    /// Notes the page for the next launch. The player did not ask for that, so a failure is no news.
    pub fn remember_page(&self, page: Page) {
        let changes = Map::from_iter([("page".to_owned(), <&str>::from(page).into())]);
        self.app.ask(Request::Prefer { changes }, drop);
    }

    /// Takes the app's word, unless it has yet to hear of a change.
    pub fn on_told(&self, preferences: Preferences) {
        if self.unanswered.get() == 0 {
            self.current.update(|current| *current = preferences);
        }
    }

    fn send_changes_since(self: &Rc<Self>, before: &Map<String, Value>) {
        let mut changes = fields(&self.current.get());
        changes.retain(|name, value| before.get(name) != Some(value));
        if changes.is_empty() {
            return;
        }
        self.unanswered.set(self.unanswered.get() + 1);
        let echo = self.clone();
        self.app.ask(Request::Prefer { changes }, move |problem| {
            echo.unanswered.set(echo.unanswered.get() - 1);
            if let Some(problem) = problem {
                echo.notices.report(&problem);
            }
        });
    }
}
