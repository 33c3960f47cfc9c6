//! The preferences are the core's. The pages keep a copy, so that a change shows before it is answered.

use std::{cell::Cell, rc::Rc};

use serde_json::{Map, Value};
use uttt_api::{Preferences, Request};
use uttt_rules::{RuleSet, settings::SettingKey};
use yew::hook;

use super::{
    notices::notices,
    requests::requests,
    route::Page,
    store::{Store, singleton, use_select},
};

#[derive(Default)]
pub struct PreferencesCache {
    pub current: Store<Preferences>,
    unanswered: Cell<u32>,
}

fn fields(preferences: &Preferences) -> Map<String, Value> {
    match serde_json::to_value(preferences) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

pub fn preferences() -> &'static PreferencesCache {
    singleton()
}

#[hook]
pub fn use_preferences<S, F>(select: F) -> Rc<S>
where
    S: PartialEq + 'static,
    F: Fn(&Preferences) -> S + 'static,
{
    use_select(&preferences().current, select)
}

impl PreferencesCache {
    pub fn change(&'static self, change: impl FnOnce(&mut Preferences)) {
        let before = fields(&self.current.get());
        self.current.update(change);
        self.send_changes_since(&before);
    }

    pub fn choose_rules(&'static self, rules: RuleSet) {
        self.change(|all| {
            let changed = all.draft.settings.changed([(SettingKey::Rules, rules.into())]);
            all.draft.settings = changed.map_or(all.draft.settings, |(new, _)| new);
        });
    }

    /// Notes the page for the next launch. The player did not ask for that, so a failure is no news.
    pub fn remember_page(&self, page: Page) {
        let changes = Map::from_iter([("page".to_owned(), <&str>::from(page).into())]);
        requests().ask(Request::Prefer { changes }, drop);
    }

    /// Takes the core's word, unless it has yet to hear of a change.
    pub fn on_received(&self, preferences: Preferences) {
        if self.unanswered.get() == 0 {
            self.current.set(preferences);
        }
    }

    fn send_changes_since(&'static self, before: &Map<String, Value>) {
        let mut changes = fields(&self.current.get());
        changes.retain(|name, value| before.get(name) != Some(value));
        if changes.is_empty() {
            return;
        }
        self.unanswered.set(self.unanswered.get() + 1);
        requests().ask(Request::Prefer { changes }, move |problem| {
            self.unanswered.set(self.unanswered.get() - 1);
            if let Some(problem) = problem {
                notices().report(&problem);
            }
        });
    }
}
