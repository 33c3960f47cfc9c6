//! The player is asked for a name once, before their first match.

use std::cell::RefCell;

use yew::prelude::*;

use crate::{
    client::{Dialog, navigator, preferences, singleton, use_preferences},
    text::t,
    widgets::{Field, Sheet},
};

pub const MAX_NAME_LENGTH: u32 = 24;

#[derive(Default)]
pub struct NamePrompt {
    /// What the player asked for, and gets once they have answered.
    waiting: RefCell<Option<Box<dyn FnOnce()>>>,
}

pub fn name_prompt() -> &'static NamePrompt {
    singleton()
}

impl NamePrompt {
    /// Closes any dialog and calls `go_on`: now, or once the player has answered.
    pub fn then(&self, go_on: impl FnOnce() + 'static) {
        *self.waiting.borrow_mut() = Some(Box::new(go_on));
        if self.is_due() {
            navigator().show_dialog(Some(Dialog::Name));
        } else {
            self.go_on();
        }
    }

    /// An empty `name` is an answer too.
    pub fn answer(&self, name: &str) {
        preferences().change(|all| {
            all.name = name.trim().to_owned();
            all.was_asked_name = true;
        });
        self.go_on();
    }

    fn is_due(&self) -> bool {
        let all = preferences().current.get();
        !all.was_asked_name && all.name.trim().is_empty()
    }

    fn go_on(&self) {
        navigator().show_dialog(None);
        if let Some(go_on) = self.waiting.take() {
            go_on();
        }
    }
}

#[component]
pub fn NameSheet() -> Html {
    html! { <Sheet dialog={Dialog::Name} title={t!("name-title")}><NameForm/></Sheet> }
}

#[component]
fn NameForm() -> Html {
    let name = use_state(String::new);
    let (typed, setter) = ((*name).clone(), name.setter());
    let onsubmit = Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        name_prompt().answer(&typed);
    });
    let skip = Callback::from(|_| name_prompt().answer(""));
    html! {
        <form class="stack" {onsubmit}>
            <p class="muted">{t!("name-about")}</p>
            <Field id="first-name" label={t!("your-name")} value={(*name).clone()} onchange={move |new| setter.set(new)}
                max_length={MAX_NAME_LENGTH} autofocus=true/>
            <div class="buttons">
                <button id="name-skip" class="button" type="button" onclick={skip}>{t!("skip")}</button>
                <button id="name-save" class="button primary" disabled={name.trim().is_empty()}>{t!("next")}</button>
            </div>
        </form>
    }
}

#[component]
pub fn OwnName() -> Html {
    let name = use_preferences(|all| all.name.clone());
    let onchange = Callback::from(|name| preferences().change(|all| all.name = name));
    html! {
        <section class="own-name">
            <h2>{t!("your-name")}</h2>
            <Field id="own-name" label={t!("your-name-hint")} value={(*name).clone()} {onchange} max_length={MAX_NAME_LENGTH}/>
        </section>
    }
}
