//! Lets a tap be painted before the app's answer to it is worked through.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

use gloo_timers::callback::Timeout;
use wasm_bindgen::{JsCast, closure::Closure};

use crate::bridge::window;

/// A page that has just been hidden paints nothing.
const LONGEST_WAIT_MS: u32 = 100;

thread_local! {
    static IS_DUE: Cell<bool> = const { Cell::new(false) };
    static WAITING: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
}

/// Puts the next frame ahead of all that is given to [`when_done`].
pub fn hurry() {
    IS_DUE.set(true);
    // The frame is painted after its callbacks, and before any timer that they set.
    let on_frame = Closure::once_into_js(|| drop(Timeout::new(0, release).forget()));
    window().request_animation_frame(on_frame.unchecked_ref()).ok();
    Timeout::new(LONGEST_WAIT_MS, release).forget();
}

/// Work is done in the order that it was given.
pub fn when_done(work: impl FnOnce() + 'static) {
    WAITING.with_borrow_mut(|waiting| waiting.push_back(Box::new(work)));
    if !IS_DUE.get() {
        release();
    }
}

fn release() {
    IS_DUE.set(false);
    while let Some(work) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        work();
    }
}
