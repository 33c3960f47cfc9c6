//! Turns a finger's release on a button into its click. After a click of its own, Chromium runs nothing else until it
//! has drawn a frame, so the core's answer would wait for that one and show in the next.

use std::{cell::Cell, rc::Rc};

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent, MouseEventInit, Touch, TouchEvent};

use super::{document, double_tap::DOUBLE_TAP_MS};

/// A finger that has gone further may be scrolling, which only the browser can tell.
const STILL_PIXELS: i32 = 8;
/// A touch this soon after the page has moved is there to stop it.
const SCROLLING_MS: f64 = 150.0;

#[derive(Default)]
struct Finger {
    /// Where it came down, while it may still be a tap.
    start: Cell<Option<(i32, i32)>>,
    scrolled_at: Cell<f64>,
    last_tap: Cell<Option<(Element, f64)>>,
}

/// For as long as the page lives. Any touch that is not plainly a tap is left to the browser.
pub fn listen() {
    let finger = Rc::new(Finger::default());
    let on = |name: &'static str, passive: bool, handle: fn(&Finger, &Event) -> Option<()>| {
        let finger = finger.clone();
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive };
        EventListener::new_with_options(&document(), name, options, move |event| _ = handle(&finger, event))
            .forget();
    };
    on("scroll", true, Finger::on_scroll);
    on("touchstart", true, Finger::on_touch);
    on("pointercancel", true, Finger::on_cancel);
    on("touchend", false, Finger::on_release);
    on("keydown", true, |_, _| set_by_touch(false));
}

impl Finger {
    fn on_scroll(&self, event: &Event) -> Option<()> {
        self.scrolled_at.set(event.time_stamp());
        self.on_cancel(event)
    }

    fn on_cancel(&self, _: &Event) -> Option<()> {
        self.start.take().map(drop)
    }

    fn on_touch(&self, event: &Event) -> Option<()> {
        let touches = event.dyn_ref::<TouchEvent>()?.touches();
        let may_be_tap = touches.length() == 1 && event.time_stamp() - self.scrolled_at.get() > SCROLLING_MS;
        self.start.set(touches.get(0).filter(|_| may_be_tap).as_ref().map(place));
        Some(())
    }

    fn on_release(&self, event: &Event) -> Option<()> {
        let (start_x, start_y) = self.start.take()?;
        let (x, y) = place(&event.dyn_ref::<TouchEvent>()?.changed_touches().get(0)?);
        let target = event.target()?.dyn_into::<Element>().ok()?;
        let button = target.closest("button:enabled").ok()??;
        // Only the browser's click takes the focus from a field, and so puts the keyboard away.
        let is_typing = document().active_element()?.matches("input, textarea, select").ok()?;
        if is_typing || !event.cancelable() || (x - start_x).abs().max((y - start_y).abs()) > STILL_PIXELS {
            return None;
        }
        let time = event.time_stamp();
        let last_tap = self.last_tap.replace(Some((button.clone(), time)));
        let is_second = last_tap.is_some_and(|(last, at)| last == button && time - at < DOUBLE_TAP_MS);
        let init = MouseEventInit::new();
        init.set_bubbles(true);
        init.set_cancelable(true);
        init.set_detail(1 + i32::from(is_second));
        init.set_client_x(x);
        init.set_client_y(y);
        let click = MouseEvent::new_with_mouse_event_init_dict("click", &init).ok()?;
        event.prevent_default();
        set_by_touch(true);
        button.dispatch_event(&click).map(drop).ok()
    }
}

fn place(touch: &Touch) -> (i32, i32) {
    (touch.client_x(), touch.client_y())
}

/// A browser that has not made the click takes it for a key's, and would draw a ring around whatever gets the focus.
fn set_by_touch(is_by_touch: bool) -> Option<()> {
    document().document_element()?.class_list().toggle_with_force("by-touch", is_by_touch).map(drop).ok()
}
