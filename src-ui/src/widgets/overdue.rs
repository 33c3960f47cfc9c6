use gloo_timers::callback::Timeout;
use yew::prelude::*;

/// After this, a wait is explained.
pub const PATIENCE_MS: u32 = 20_000;

/// Whether `is_waiting` has held for `ms`, so that no wait goes unexplained.
#[hook]
pub fn use_overdue(is_waiting: bool, ms: u32) -> bool {
    let is_overdue = use_state_eq(|| false);
    let setter = is_overdue.setter();
    use_effect_with(is_waiting, move |is_waiting| {
        setter.set(false);
        let timer = is_waiting.then(|| Timeout::new(ms, move || setter.set(true)));
        move || drop(timer)
    });
    is_waiting && *is_overdue
}
