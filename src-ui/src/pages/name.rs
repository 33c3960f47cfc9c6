//! The name that other phones see: the question before the first match, and the field for later.

use yew::prelude::*;

use super::seats::MAX_NAME_LENGTH;
use crate::{
    client::{use_client, use_preferences},
    route::Dialog,
    text::t,
    widgets::{Field, Sheet},
};

#[component]
pub fn NameSheet() -> Html {
    html! { <Sheet dialog={Dialog::Name} title={t!("name-title")}><NameForm/></Sheet> }
}

#[component]
fn NameForm() -> Html {
    let client = use_client();
    let name = use_state(String::new);
    let (typed, setter) = ((*name).clone(), name.setter());
    let onsubmit = client.callback(move |client, event: SubmitEvent| {
        event.prevent_default();
        client.naming.answer(&typed);
    });
    let skip = client.callback(|client, _| client.naming.answer(""));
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
    let client = use_client();
    let name = use_preferences(|all| all.name.clone());
    let onchange =
        client.callback(|client, name| client.preferences.change(|preferences| preferences.name = name));
    html! {
        <section>
            <h2>{t!("your-name")}</h2>
            <Field id="own-name" label={t!("your-name-hint")} value={(*name).clone()} {onchange} max_length={MAX_NAME_LENGTH}/>
        </section>
    }
}
