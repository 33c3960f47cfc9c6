//! Taking a game from this phone to two.

use uttt_api::Request;
use yew::prelude::*;

use crate::{
    board::{Play, use_play},
    onboarding,
    platform::browser,
    text::t,
    widgets::{button, marks},
};

#[component]
pub fn MoveToTwoPhones() -> Html {
    let (settings, my_seat) = *use_play(|play| (play.game.state.settings(), play.game.table.my_seat()));
    let clock = *use_play(Play::control);
    let seat = use_state(|| my_seat.unwrap_or_default());
    let host = |online: bool| {
        let seat = *seat;
        Callback::from(move |_| onboarding::host(online, |online| Request::MoveToNetwork { seat, online }))
    };
    let setter = seat.setter();
    let can_host_nearby = !browser::is_web_build();
    html! {
        <>
            <p class="muted">{t!("move-about")}if clock.is_some() { {" "}{t!("move-clocks")} }</p>
            {marks(settings.players(), *seat, Callback::from(move |seat| setter.set(seat)))}
            <p>{if can_host_nearby { t!("where") } else { t!("where-browser") }}</p>
            <div class="buttons">
                if can_host_nearby { {button("where-nearby", "", host(false))} }
                {button("where-online", "", host(true))}
            </div>
        </>
    }
}
