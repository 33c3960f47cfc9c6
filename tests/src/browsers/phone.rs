use std::{ops::Deref, sync::Arc};

use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::{Chromium, bridge};
use crate::{app::Device, process::Process, wait::until};

/// The UI in Chromium, the engine of Android's WebView, at phone size and against the real core.
pub struct Phone {
    browser: Chromium,
    url: String,
    core: bridge::Core,
}

impl Phone {
    pub async fn open(device: &Device) -> Self {
        Self::open_with(device, &[]).await
    }

    pub async fn open_with(device: &Device, more_flags: &[&str]) -> Self {
        let core = Arc::new(Mutex::new(Process::spawn(&mut device.command(&["pipe"]))));
        let url = format!("http://127.0.0.1:{}/", bridge::serve(core.clone()).await);
        let browser = Chromium::as_web_view(more_flags).await;
        browser.on_every_page(include_str!("bridge.js")).await;
        let phone = Self { browser, url, core };
        phone.rebuild_view().await;
        phone
    }

    /// Loads the page afresh while the core lives on.
    pub async fn rebuild_view(&self) {
        self.visit(&self.url).await;
    }

    /// Kills the app, as Android does to one that is off screen.
    pub async fn kill(&self) {
        self.0.goto("about:blank").await.unwrap();
        let mut core = self.core.lock().await;
        core.signal("KILL");
        core.exit().await;
    }

    /// Starts the app again, after [`Self::kill`].
    pub async fn launch(&self, device: &Device) {
        *self.core.lock().await = Process::spawn(&mut device.command(&["pipe"]));
        self.rebuild_view().await;
    }

    /// Keeps the core's events from the page until [`Self::release_events`].
    pub async fn hold_events(&self) {
        self.script("holdEvents()", Value::Null).await;
    }

    /// Waits until an event of this type is being held, and gives it.
    pub async fn until_held(&self, kind: &str) -> Value {
        let find = "return heldEvents().find(event => event.type == arguments[0])";
        until(kind, async || Some(self.script(find, json!(kind)).await).filter(Value::is_object)).await
    }

    /// Sends the core a request that the pages do not offer, and gives the code of its refusal.
    pub async fn refusal_of(&self, request: Value) -> Value {
        self.hold_events().await;
        self.script("__TAURI__.core.invoke('request', {json: JSON.stringify(arguments[0])})", request).await;
        let refusal = self.until_held("problem").await;
        self.release_events().await;
        refusal["problem"]["code"].clone()
    }

    /// Makes the page's own timers run a hundred times faster.
    pub async fn hurry(&self) {
        let script = "const real = setTimeout; window.setTimeout = (act, ms) => real(act, ms / 100)";
        self.script(script, Value::Null).await;
    }

    pub async fn release_events(&self) {
        self.script("releaseEvents()", Value::Null).await;
    }

    /// The core gets the requests that `acts` cause all at once, after the last.
    pub async fn with_requests_held(&self, acts: impl Future<Output = ()>) {
        self.script("holdRequests()", Value::Null).await;
        acts.await;
        self.script("releaseRequests()", Value::Null).await;
    }

    /// The requests of this type that the page has made since it loaded.
    pub async fn requests(&self, kind: &str) -> Vec<Value> {
        let made = "return requests.filter(request => request.type == arguments[0])";
        serde_json::from_value(self.script(made, json!(kind)).await).unwrap()
    }

    /// Waits for a picture to reach the share sheet, on a phone that passes for Android. Gives the PNG and its text.
    pub async fn shared_picture(&self) -> (Vec<u8>, String) {
        let find = "return phoneCalls.find(call => call.command == 'sharePicture')";
        let call = until("the picture", async || {
            Some(self.script(find, Value::Null).await).filter(Value::is_object)
        })
        .await;
        let png = data_encoding::BASE64.decode(call["data"].as_str().unwrap().as_bytes()).unwrap();
        (png, call["text"].as_str().unwrap().to_owned())
    }

    /// Waits for the text of the share sheet's `count`th use, on a phone that passes for Android.
    pub async fn shared(&self, count: usize) -> String {
        let text = "return phoneCalls.filter(call => call.command == 'share')[arguments[0] - 1]?.text";
        until("the share sheet", async || self.script(text, json!(count)).await.as_str().map(String::from))
            .await
    }
}

impl Deref for Phone {
    type Target = Chromium;

    fn deref(&self) -> &Chromium {
        &self.browser
    }
}
