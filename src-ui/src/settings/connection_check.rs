//! Check my connection: what works from this device, part by part as the core finds out.

use uttt_api::{CheckResult, ConnectionCheck, Request};
use yew::prelude::*;

use crate::{
    client::{Dialog, Store, navigator, requests, singleton, use_store},
    onboarding::consent,
    text::{t, words},
    widgets::{Icon, button, icon},
};

#[derive(Default)]
pub struct CheckState {
    pub found: Store<Option<ConnectionCheck>>,
}

pub fn connection_check() -> &'static CheckState {
    singleton()
}

/// It checks each time that it is shown.
#[component]
pub fn CheckReport() -> Html {
    use_memo((), |()| {
        connection_check().found.set(None);
        requests().send(Request::CheckConnection);
    });
    let found = use_store(&connection_check().found);
    let Some(check) = &*found else { return Html::default() };
    let go_online = Callback::from(|_| consent().then(|| navigator().show_dialog(Some(Dialog::Check))));
    html! {
        <>
            <p id="check-verdict" role="status" aria-busy={(!check.is_done()).to_string()}>
                <b>{if check.is_done() { words().check_verdict(check) } else { t!("check-checking") }}</b>
            </p>
            <ul class="checked-parts stack">
                for part in &check.parts {
                    <li>
                        if part.found == CheckResult::Checking { <span class="pulse"/> } else { {icon(if part.works() { Icon::TICK } else { Icon::WARNING })} }
                        <span class="card-text"><b>{words().checked_part(part)}</b><small>{words().check_result(part)}</small></span>
                    </li>
                }
            </ul>
            if !consent().is_given() { {button("go-online", "", go_online)} }
        </>
    }
}
