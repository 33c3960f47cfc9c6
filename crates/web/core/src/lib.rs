//! Drives [`uttt_app::Core`] in a browser's worker, with IndexedDB, WebSockets and further workers. It
//! decides nothing.
//!
//! This crate is internal: its items may change in any release.
#![cfg(target_arch = "wasm32")]

mod clock;
mod database;
mod driver;
mod inputs;
mod jobs;
mod link_module;
mod mailboxes;

use driver::Driver;
use js_sys::global;
use tokio::sync::mpsc;
use uttt_api::Event;
use uttt_app::{Call, Input};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::DedicatedWorkerGlobalScope;

/// Takes requests as JSON, and posts events to the page as JSON. The first request is the launch.
#[wasm_bindgen]
pub struct CoreWorker {
    from_page: mpsc::UnboundedSender<Input>,
}

#[wasm_bindgen]
impl CoreWorker {
    pub fn start() -> Self {
        let (from_page, waiting) = mpsc::unbounded_channel();
        spawn_local(Driver::new(waiting).run());
        Self { from_page }
    }

    /// It is dropped if the core has stopped, which the page has been told.
    pub fn request(&self, json: &str) {
        drop(self.from_page.send(Input::Call(Call::from_json(json))));
    }

    /// The browser has a network again.
    pub fn online(&self) {
        drop(self.from_page.send(Input::Online));
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    global().unchecked_into()
}

fn emit(event: &Event) {
    scope().post_message(&serde_json::to_string(event).unwrap_throw().into()).unwrap_throw();
}

fn fill_at_random(bytes: &mut [u8]) {
    getrandom::fill(bytes).expect("every browser has a random source");
}
