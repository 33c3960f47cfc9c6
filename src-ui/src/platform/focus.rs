//! Gives the keyboard's focus a place again, when a dialog or a page has gone and taken it along.

use std::cell::{Cell, RefCell};

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use super::{after_paint, document};

thread_local! {
    static IS_BY_KEYBOARD: Cell<bool> = const { Cell::new(false) };
    static LAST_OUTSIDE_DIALOG: RefCell<Option<HtmlElement>> = const { RefCell::new(None) };
}

/// For as long as the page lives.
pub fn listen() {
    EventListener::new(&document(), "keydown", |_| IS_BY_KEYBOARD.set(true)).forget();
    EventListener::new(&document(), "pointerdown", |_| IS_BY_KEYBOARD.set(false)).forget();
    EventListener::new(&document(), "focusin", |event| _ = on_focus(event)).forget();
}

fn on_focus(event: &Event) -> Option<()> {
    let element: HtmlElement = event.target()?.dyn_into().ok()?;
    if element.closest("dialog").ok()?.is_none() {
        LAST_OUTSIDE_DIALOG.set(Some(element));
    }
    Some(())
}

/// To what had it last, if that is still there, or else to the page's title, where a repeated Enter does nothing.
pub fn recover() {
    if IS_BY_KEYBOARD.get() {
        after_paint(|| _ = recover_now());
    }
}

fn recover_now() -> Option<()> {
    if document().active_element()?.tag_name() != "BODY" {
        return None;
    }
    let last = LAST_OUTSIDE_DIALOG.take().filter(|element| element.is_connected());
    let title = || document().query_selector("main h1").ok()??.dyn_into().ok();
    last.or_else(title)?.focus().ok()
}
