use std::{ops::Deref, os::unix::fs::MetadataExt, process::Stdio, sync::Arc};

use fantoccini::{
    actions::{InputSource, KeyAction, KeyActions},
    key::Key,
    wd::WebDriverCompatibleCommand,
};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{process::Command, sync::Mutex};

use crate::{Device, Page, Process, bridge, free_port, until};

const QUIET: [&str; 10] = [
    "--accept-lang=en",
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// The UI in Chromium, the engine of Android's WebView, at phone size and against the real core.
pub struct Phone {
    page: Page,
    url: String,
    core: bridge::Core,
    _driver: Process,
    _profile: TempDir,
}

impl Phone {
    pub async fn open(device: &Device) -> Self {
        Self::open_with(device, &[]).await
    }

    pub async fn open_with(device: &Device, more_flags: &[&str]) -> Self {
        let core = Arc::new(Mutex::new(Process::spawn(&mut device.command(&["pipe"]))));
        let url = format!("http://127.0.0.1:{}/", bridge::serve(core.clone()).await);
        let (port, profile) = (free_port(), tempfile::tempdir().unwrap());
        let mut driver = Command::new("chromedriver");
        let driver = Process::spawn(
            driver.arg(format!("--port={port}")).env("TMPDIR", profile.path()).stderr(Stdio::null()),
        );
        // Chromium's sandbox refuses to start as root.
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let flags: Vec<&str> =
            QUIET.iter().chain(more_flags).copied().chain(is_root.then_some("--no-sandbox")).collect();
        let page = Page::connect(port, json!({"goog:chromeOptions": {"args": flags}})).await;
        let phone = Self { page, url, core, _driver: driver, _profile: profile };
        phone
            .devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": include_str!("bridge.js")}))
            .await;
        phone.devtools("Emulation.setTouchEmulationEnabled", json!({"enabled": true})).await;
        phone.resize(360, 640).await;
        phone.prefer("dark").await;
        phone.rebuild_view().await;
        phone
    }

    /// Loads the page afresh while the core lives on.
    pub async fn rebuild_view(&self) {
        self.0.goto("about:blank").await.unwrap();
        self.0.goto(&self.url).await.unwrap();
        self.read("main", "1").await;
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

    /// Waits until an event of this type is being held.
    pub async fn until_held(&self, kind: &str) {
        let is_held = "return heldEvents().includes(arguments[0])";
        until(kind, async || (self.script(is_held, json!(kind)).await == true).then_some(())).await;
    }

    pub async fn release_events(&self) {
        self.script("releaseEvents()", Value::Null).await;
    }

    /// The requests of this type that the page has made since it loaded.
    pub async fn requests(&self, kind: &str) -> Vec<Value> {
        let made = "return requests.filter(request => request.type == arguments[0])";
        serde_json::from_value(self.script(made, json!(kind)).await).unwrap()
    }

    /// Waits for the text of the share sheet's `count`th use, on a phone that passes for Android.
    pub async fn shared(&self, count: usize) -> String {
        let text = "return phoneCalls.filter(call => call.command == 'share')[arguments[0] - 1]?.text";
        until("the share sheet", async || self.script(text, json!(count)).await.as_str().map(String::from))
            .await
    }

    pub async fn resize(&self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 2, "mobile": true});
        self.devtools("Emulation.setDeviceMetricsOverride", metrics).await;
    }

    /// `light` or `dark`.
    pub async fn prefer(&self, scheme: &str) {
        self.devtools(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        )
        .await;
    }

    /// A finger down on the middle of an element, or with `None`, lifted.
    pub async fn finger(&self, selector: Option<&str>) {
        let mut points = Vec::new();
        if let Some(selector) = selector {
            let middle = "JSON.stringify((r => ({x: r.x + r.width / 2, y: r.y + r.height / 2}))(e.getBoundingClientRect()))";
            points.push(serde_json::from_str::<Value>(&self.read(selector, middle).await).unwrap());
        }
        let kind = if points.is_empty() { "touchEnd" } else { "touchStart" };
        self.devtools("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points})).await;
    }

    pub async fn touch(&self, selector: &str) {
        self.finger(Some(selector)).await;
        self.finger(None).await;
    }

    /// Presses a key, wherever the focus is.
    pub async fn press(&self, key: Key) {
        let value = char::from(key);
        let keys =
            KeyActions::new("keys".into()).then(KeyAction::Down { value }).then(KeyAction::Up { value });
        self.0.perform_actions(keys).await.unwrap();
    }

    /// The text of the QR code on screen, as a camera would read it.
    pub async fn scan_screen(&self) -> String {
        let (width, grey) = crate::brightness(&self.screenshot().await);
        let mut picture = rqrr::PreparedImage::prepare_from_greyscale(width, grey.len() / width, |x, y| {
            grey[y * width + x]
        });
        picture.detect_grids()[0].decode().unwrap().1
    }

    /// Script errors and breaches of the CSP, since the page loaded.
    pub async fn violations(&self) -> Vec<String> {
        serde_json::from_value(self.script("return violations", Value::Null).await).unwrap()
    }

    pub async fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.0.issue_cmd(DevTools(json!({"cmd": command, "params": parameters}))).await.unwrap()
    }
}

#[derive(Debug)]
struct DevTools(Value);

impl WebDriverCompatibleCommand for DevTools {
    fn endpoint(&self, base: &url::Url, session: Option<&str>) -> Result<url::Url, url::ParseError> {
        base.join(&format!("session/{}/goog/cdp/execute", session.unwrap_or_default()))
    }

    fn method_and_body(&self, _: &url::Url) -> (axum::http::Method, Option<String>) {
        (axum::http::Method::POST, Some(self.0.to_string()))
    }
}

impl Deref for Phone {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}
