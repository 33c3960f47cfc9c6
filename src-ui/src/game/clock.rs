//! One player's clock.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::countdown::{left_ms, low_ms};
use crate::{
    board::{use_manager, use_play},
    platform::{now, phone, sound::Sound},
    text::{t, words},
};

/// Under this, the face shows tenths of a second.
const TENTHS_UNDER_MS: u32 = 10_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub seat: u8,
    pub name: AttrValue,
    /// Whether a person at this phone plays the seat.
    pub is_mine: bool,
}

#[component]
pub fn Clock(&Props { seat, ref name, is_mine }: &Props) -> Html {
    let manager = use_manager();
    let told = use_play(|play| {
        let table = &play.game.table;
        let clocks = table.clocks.clone()?;
        table.has_started().then_some((clocks, play.received_at))
    });
    let told = (*told).as_ref();
    let left = told.and_then(|(clocks, at)| left_ms(clocks, seat, now().ms_since(*at)));
    let is_running = told.is_some_and(|(clocks, _)| clocks.running == Some(seat));
    let low_ms = told.map_or(0, |(clocks, _)| low_ms(clocks.control));
    let is_low = left.is_some_and(|left| left < low_ms);

    let is_live = told.is_some_and(|(clocks, _)| clocks.control.is_live());
    let render = use_force_update();
    use_effect(move || {
        let next_face = left.filter(|left| is_running && *left > 0).map(|left| {
            let step = match left {
                _ if !is_live => 60_000,
                ..TENTHS_UNDER_MS => 100,
                _ => 1000,
            };
            Timeout::new(left % step + 1, move || render.force_update())
        });
        move || drop(next_face)
    });
    // An increment can lift a clock over the line on every move, and one warning is enough.
    let was_warned = use_state_eq(|| false);
    let setter = was_warned.setter();
    use_effect_with(is_live && is_low && is_running && is_mine && !*was_warned, move |is_due| {
        if *is_due {
            setter.set(true);
            phone::buzz_times(3);
            manager.sound(Sound::LowTime);
        }
    });

    let Some((left, (clocks, _))) = left.zip(told) else { return Html::default() };
    // Each move has its own days, so only the one in play has a time to show.
    if !is_live && !is_running {
        return Html::default();
    }
    html! {
        <>
            <span class={classes!("clock", is_running.then_some("running"), is_low.then_some("low"))} role="timer">{words().clock_face(clocks.control, left)}</span>
            <span class="spoken" role="alert">
                if *was_warned { {t!("clock-low", name = name.as_str(), seconds = low_ms.div_ceil(1000))} }
            </span>
        </>
    }
}
