use uttt_api::Level;
use yew::prelude::*;

/// The face of the character who plays at `level`. The drawings are in `static/faces.svg`.
pub fn face(level: Level) -> Html {
    html! { <span class={classes!("face", format!("face-{level}"))}/> }
}
