//! The second tap of a double tap must not do a thing twice, nor land on whatever the first has put
//! under the finger: the next player's cell, a board that has just opened, the next game to delete.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use super::document;

pub(super) const DOUBLE_TAP_MS: f64 = 350.0;
const DOUBLE_TAP_PIXELS: i32 = 16;
/// The controls that people tap twice on purpose.
const REPEATABLE: &str = ".arena button, .step, .moves .icon-button, .scrubber button, .switch, #overview, #undo, #far-undo, #redo";

fn is_double_tap(first: &MouseEvent, second: &MouseEvent) -> bool {
    let distance =
        (second.client_x() - first.client_x()).abs().max((second.client_y() - first.client_y()).abs());
    second.time_stamp() - first.time_stamp() < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS
}

/// Drops such taps for as long as the page lives. Two on the same repeatable control both count.
pub fn guard() {
    let mut last: Option<(MouseEvent, Element)> = None;
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let listener = EventListener::new_with_options(&document(), "click", options, move |event| {
        // A key press has no place, and is never a double tap.
        let Some(tap) = event.dyn_ref::<MouseEvent>().filter(|tap| tap.detail() > 0) else { return };
        let target = tap.target().and_then(|target| target.dyn_into::<Element>().ok());
        let Some(control) = target.and_then(|target| target.closest("button, dialog").ok()?) else { return };
        let is_repeat = |other: &Element| *other == control && control.matches(REPEATABLE) == Ok(true);
        if last.as_ref().is_some_and(|(first, other)| is_double_tap(first, tap) && !is_repeat(other)) {
            tap.prevent_default();
            tap.stop_propagation();
        } else {
            last = Some((tap.clone(), control));
        }
    });
    listener.forget();
}
