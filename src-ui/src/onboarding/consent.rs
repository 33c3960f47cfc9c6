//! Nothing contacts a public node until the player has agreed to that.

use std::cell::RefCell;

use yew::prelude::*;

use crate::{
    client::{Dialog, closes_dialog, navigator, preferences, singleton, use_preferences},
    platform::browser,
    text::t,
    widgets::{Icon, OpenInApp, Sheet, button, icon},
};

#[derive(Default)]
pub struct Consent {
    /// What the player asked for, and gets once they agree.
    waiting: RefCell<Option<Box<dyn FnOnce()>>>,
}

pub fn consent() -> &'static Consent {
    singleton()
}

impl Consent {
    pub fn is_given(&self) -> bool {
        let online = &preferences().current.get().online;
        online.agreed && online.agreed_to_mailboxes
    }

    /// Calls `go_online` now, or once the player has been asked and has agreed.
    pub fn then(&self, go_online: impl FnOnce() + 'static) {
        *self.waiting.borrow_mut() = Some(Box::new(go_online));
        if self.is_given() {
            self.agree();
        } else {
            navigator().show_dialog(Some(Dialog::Consent));
        }
    }

    pub fn agree(&self) {
        self.set(true);
        navigator().show_dialog(None);
        if let Some(go_online) = self.waiting.take() {
            go_online();
        }
    }

    pub fn withdraw(&self) {
        self.set(false);
    }

    fn set(&self, is_given: bool) {
        preferences().change(|all| {
            all.online.agreed = is_given;
            all.online.agreed_to_mailboxes = is_given;
            all.online.withdrawn = !is_given;
        });
    }
}

#[component]
pub fn ConsentSheet() -> Html {
    let agreed_to_relays_only = *use_preferences(|all| all.online.agreed && !all.online.agreed_to_mailboxes);
    html! {
            <Sheet dialog={Dialog::Consent} title={t!("consent-title")}>
                <p>
                    if agreed_to_relays_only { <b id="consent-again">{t!("consent-again")}</b>{" "} }
                    {t!("consent-about")}
                </p>
                <details class="more">
                    <summary id="consent-details"><span class="card-text">{t!("consent-details")}</span>{icon(Icon::NEXT)}</summary>
                    <dl class="terms">
                        <dt>{t!("consent-mailboxes")}</dt><dd>{t!("consent-mailboxes-about")}</dd>
                        if !browser::is_web_build() { <dt>{t!("consent-relays")}</dt><dd>{t!("consent-relays-about")}</dd> }
                    </dl>
                    <p class="terms muted">{t!("consent-own")}</p>
                </details>
    <div class="buttons">
                    {button("cancel", "", closes_dialog())}
                    {button("consent-agree", "primary", Callback::from(|_| consent().agree()))}
                </div>
                <OpenInApp/>
            </Sheet>
        }
}
