use qrcode::{Color, EcLevel, QrCode};
use yew::prelude::*;

use crate::text::t;

/// The blank border that readers need, in modules.
const QUIET_ZONE: usize = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: AttrValue,
}

#[component]
pub fn Qr(Props { text }: &Props) -> Html {
    // A screen has no smudges, and the lowest level of correction gives the largest modules.
    let Ok(code) = QrCode::with_error_correction_level(text.as_bytes(), EcLevel::L) else {
        return Html::default();
    };
    let width = code.width();
    let dark = code.into_colors().into_iter().enumerate().filter(|(_, colour)| *colour == Color::Dark);
    let d: String = dark
        .map(|(at, _)| format!("M{} {}h1v1h-1z", at % width + QUIET_ZONE, at / width + QUIET_ZONE))
        .collect();
    html! {
        <svg class="qr" viewBox={format!("0 0 {0} {0}", width + 2 * QUIET_ZONE)} role="img" aria-label={t!("invite-code")}>
            <path {d}/>
        </svg>
    }
}
