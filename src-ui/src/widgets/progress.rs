use yew::prelude::*;

use crate::text::t;

/// With a `total` of 0, nobody knows yet how much there is to do.
pub fn progress(message: &str, done: u32, total: u32) -> Html {
    html! {
        <label class="progress">
            <small class="muted">{t!(message)}</small>
            <progress max={total.max(1).to_string()} value={(total > 0).then(|| done.to_string())}/>
        </label>
    }
}
