//! The way to the shell, Tauri's or a browser's: requests go in order, and events come back over one ordered channel.

use std::cell::OnceCell;

use futures::{StreamExt, channel::mpsc};
use js_sys::{Object, Reflect};
use uttt_api::{Asked, Code, Event, Problem};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::browser;

#[wasm_bindgen(js_namespace = ["window", "__TAURI__", "core"])]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn invoke(command: &str, arguments: &Object) -> Result<JsValue, JsValue>;

    type Channel;

    #[wasm_bindgen(constructor)]
    fn new(on_message: &JsValue) -> Channel;
}

thread_local! {
    static OUTBOX: OnceCell<mpsc::UnboundedSender<Asked>> = const { OnceCell::new() };
}

pub async fn call(command: &str, name: &str, value: &JsValue) -> Result<JsValue, JsValue> {
    let arguments = Object::new();
    Reflect::set(&arguments, &name.into(), value)?;
    invoke(command, &arguments).await
}

/// A browser's core gets a request at once, and works on it while the page is being drawn.
pub fn send(asked: Asked) {
    if browser::is_web_build() {
        return browser::request(&serde_json::to_string(&asked).unwrap_throw());
    }
    // It is read for as long as the page lives.
    OUTBOX.with(|outbox| outbox.get().expect("`connect` comes first").unbounded_send(asked).unwrap_throw());
}

/// Subscribes to events, and then sends requests for as long as the page lives.
pub fn connect(on_event: fn(Event)) {
    let (outbox, mut requests) = mpsc::unbounded();
    OUTBOX.with(|cell| cell.set(outbox).ok());
    let on_message = Closure::<dyn Fn(String)>::new(move |json: String| {
        // The pages and the core are built together, so every event is a known one.
        if let Ok(event) = serde_json::from_str(&json) {
            on_event(event);
        }
    });
    spawn_local(async move {
        if browser::is_web_build() {
            return browser::subscribe(&on_message.into_js_value());
        }
        call("subscribe", "events", &Channel::new(&on_message.into_js_value())).await.unwrap_throw();
        // Each call is a fetch of its own, so only waiting for one keeps the next behind it.
        while let Some(asked) = requests.next().await {
            let json = serde_json::to_string(&asked).unwrap_throw();
            // The core cannot answer a request that has not reached it.
            if let Err(error) = call("request", "json", &json.into()).await {
                let problem =
                    Problem::from(Code::BadRequest).with("detail", error.as_string().unwrap_or_default());
                on_event(Event::Done { id: asked.id, problem: Some(problem) });
            }
        }
    });
}
