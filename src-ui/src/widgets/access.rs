use gloo_events::EventListener;
use uttt_api::PhoneCall;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::buttons::button;
use crate::{
    platform::{document, phone},
    text::t,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Whether to ask for notifications too.
    #[prop_or_default]
    pub to_notify: bool,
}

/// Asks for the local network when a page first needs it, and offers a way forward after a refusal.
#[component]
pub fn NetworkAccess(&Props { to_notify }: &Props) -> Html {
    let is_granted = use_state_eq(|| true);
    let setter = is_granted.setter();
    let check = Callback::from(move |ask: bool| {
        let setter = setter.clone();
        spawn_local(async move { setter.set(phone::has_local_network(ask, ask && to_notify).await) });
    });
    let on_mount = check.clone();
    use_effect_with((), move |()| {
        on_mount.emit(true);
        // The player may be back from the system's settings.
        let listener = EventListener::new(&document(), "visibilitychange", move |_| on_mount.emit(false));
        move || drop(listener)
    });
    html! {
        if !*is_granted {
            <div id="no-access" class="question wide" role="alert">
                <p>{t!("access-refused")}</p>
                <div class="buttons">
                    {button("try-again", "", check.reform(|_| true))}
                    {button("open-settings", "primary", Callback::from(|_| phone::tell(PhoneCall::OpenSettings)))}
                </div>
            </div>
        }
    }
}
