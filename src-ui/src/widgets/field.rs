use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    pub label: AttrValue,
    pub value: AttrValue,
    pub onchange: Callback<String>,
    #[prop_or_default]
    pub max_length: Option<u32>,
    /// Whether it takes the focus when its dialog opens.
    #[prop_or_default]
    pub autofocus: bool,
    /// Shown before the text.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Field(Props { id, label, value, onchange, max_length, autofocus, children }: &Props) -> Html {
    let oninput =
        onchange.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <label class="field">
            {children.clone()}
            <input {id} {value} {oninput} placeholder={label} aria-label={label} autocomplete="off" spellcheck="false"
                autofocus={*autofocus} maxlength={max_length.map(|length| length.to_string())}/>
        </label>
    }
}
