use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::text::t;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Its label, and its id. `MESSAGE-about` explains it.
    pub message: &'static str,
    pub saved: Vec<String>,
    pub onchange: Callback<Vec<String>>,
}

/// Addresses, one to a line. Half of one would be refused, so they are handed on only when typing ends.
#[component]
pub fn Addresses(Props { message, saved, onchange }: &Props) -> Html {
    let draft = use_mut_ref(|| None::<String>);
    let typed = draft.clone();
    let onchange = onchange.clone();
    let finish = Callback::from(move |()| {
        if let Some(text) = typed.take() {
            onchange.emit(text.split_whitespace().map(Into::into).collect());
        }
    });
    // Android's Back takes the page away while the field still has the focus.
    let on_leaving = finish.clone();
    use_effect_with((), move |()| move || on_leaving.emit(()));
    let value = draft.borrow().clone().unwrap_or_else(|| saved.join("\n"));
    let oninput = move |event: InputEvent| {
        *draft.borrow_mut() = Some(event.target_unchecked_into::<HtmlTextAreaElement>().value());
    };
    html! {
        <label class="labelled">
            <span class="card-text"><b>{t!(message)}</b><small>{t!(&format!("{message}-about"))}</small></span>
            <textarea id={*message} class="text-area" rows="2" spellcheck="false" autocapitalize="off" {value} {oninput}
                onchange={finish.reform(drop)}/>
        </label>
    }
}
