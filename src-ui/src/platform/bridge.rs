//! The way to the shell, Tauri's or a browser's: requests go in order, and events come back over one ordered channel.

use futures::{StreamExt, channel::mpsc};
use js_sys::{Object, Reflect};
use uttt_api::{Asked, Code, Event, Problem};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::browser;

#[wasm_bindgen(js_namespace = ["window", "__TAURI__", "core"])]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn invoke(command: &str, arguments: &Object) -> Result<JsValue, JsValue>;

    type Channel;

    #[wasm_bindgen(constructor)]
    fn new(on_message: &JsValue) -> Channel;
}

pub fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> web_sys::Document {
    window().document().unwrap_throw()
}

pub async fn call(command: &str, name: &str, value: &JsValue) -> Result<JsValue, JsValue> {
    let arguments = Object::new();
    Reflect::set(&arguments, &name.into(), value)?;
    invoke(command, &arguments).await
}

/// A browser's core gets a request at once, and works on it while the page is being drawn.
pub fn send(asked: Asked, outbox: &mpsc::UnboundedSender<Asked>) {
    if browser::is_in_one() {
        return browser::request(&serde_json::to_string(&asked).unwrap_throw());
    }
    // It is read for as long as the page lives.
    outbox.unbounded_send(asked).unwrap_throw();
}

/// Subscribes to events, and then sends the outbox's `requests` for as long as the page lives.
pub fn connect(mut requests: mpsc::UnboundedReceiver<Asked>, on_event: impl Fn(Event) + Clone + 'static) {
    let listener = on_event.clone();
    let on_message = Closure::<dyn Fn(String)>::new(move |json: String| {
        // The pages and the core are built together, so every event is a known one.
        if let Ok(event) = serde_json::from_str(&json) {
            listener(event);
        }
    });
    spawn_local(async move {
        if browser::is_in_one() {
            return browser::subscribe(&on_message.into_js_value());
        }
        call("subscribe", "events", &Channel::new(&on_message.into_js_value())).await.unwrap_throw();
        // Each call is a fetch of its own, so only waiting for one keeps the next behind it.
        while let Some(asked) = requests.next().await {
            let json = serde_json::to_string(&asked).unwrap_throw();
            // The app cannot answer a request that has not reached it.
            if let Err(error) = call("request", "json", &json.into()).await {
                let problem =
                    Problem::from(Code::BadRequest).with("detail", error.as_string().unwrap_or_default());
                on_event(Event::Done { id: asked.id, problem: Some(problem) });
            }
        }
    });
}
