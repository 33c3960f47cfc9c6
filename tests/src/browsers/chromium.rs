use std::{ops::Deref, os::unix::fs::MetadataExt, path::Path, process::Stdio};

use fantoccini::{
    actions::{InputSource, KeyAction, KeyActions},
    key::Key,
    wd::WebDriverCompatibleCommand,
};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use super::Tab;
use crate::{
    lab::Host,
    process::{Process, free_port, is_group_running},
    wait::until,
};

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
    // The toolbar's own web pages are over half the work of a start.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton",
];
/// The engine with no browser around it, which starts and runs much faster. Debian has it, and Ubuntu has not.
const HEADLESS_SHELL: &str = "/usr/lib/chromium/chromium-headless-shell";
const ONLY_LOOPBACK: &str = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
const NOTE_VIOLATIONS: &str = "window.violations = [];
    addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));
    addEventListener('error', (event) => violations.push(event.message));";

/// Chromium at phone size, with a touch screen.
pub struct Chromium {
    tab: Tab,
    driver: Process,
    home: TempDir,
}

enum Kind {
    Browser,
    WithPreferences(Value),
    WebView,
}

impl Chromium {
    pub async fn start(flags: &[&str]) -> Self {
        Self::launch(None, tempfile::tempdir().unwrap(), flags, Kind::Browser).await
    }

    /// For pages that need nothing of a browser but its engine.
    pub async fn as_web_view(flags: &[&str]) -> Self {
        Self::launch(None, tempfile::tempdir().unwrap(), flags, Kind::WebView).await
    }

    pub async fn with_preferences(preferences: Value) -> Self {
        Self::launch(None, tempfile::tempdir().unwrap(), &[], Kind::WithPreferences(preferences)).await
    }

    pub async fn on(host: &Host, flags: &[&str]) -> Self {
        Self::launch(Some(host), tempfile::tempdir().unwrap(), flags, Kind::Browser).await
    }

    /// `kill -9`, and then a new start with what it had stored.
    pub async fn killed_and_started(self) -> Self {
        let Self { driver, home, .. } = self;
        let group = driver.id();
        drop(driver);
        until("the browser to end", async || (!is_group_running(group)).then_some(())).await;
        Self::launch(None, home, &[], Kind::Browser).await
    }

    async fn launch(host: Option<&Host>, home: TempDir, more_flags: &[&str], kind: Kind) -> Self {
        let port = free_port();
        let mut driver = host.map_or(Command::new("chromedriver"), |host| host.command("chromedriver"));
        let driver = Process::spawn(
            driver.arg(format!("--port={port}")).env("TMPDIR", home.path()).stderr(Stdio::null()),
        );
        let profile = format!("--user-data-dir={}", home.path().join("profile").display());
        let mut flags = [&QUIET[..], more_flags, &[&profile]].concat();
        // The lab has no route out.
        flags.extend(host.is_none().then_some(ONLY_LOOPBACK));
        // Chromium's sandbox refuses to start as root, which everyone is in the lab.
        if host.is_some() || home.path().metadata().unwrap().uid() == 0 {
            flags.push("--no-sandbox");
        }
        let mut options = json!({"goog:chromeOptions": {"args": flags}});
        match kind {
            Kind::WebView if Path::new(HEADLESS_SHELL).exists() => {
                options["browserName"] = json!("chrome-headless-shell");
                options["goog:chromeOptions"]["binary"] = json!(HEADLESS_SHELL);
            }
            Kind::WebView | Kind::Browser => {}
            Kind::WithPreferences(preferences) => options["goog:chromeOptions"]["prefs"] = preferences,
        }
        let browser = Self { tab: Tab::connect(&driver, host, port, options).await, driver, home };
        browser.on_every_page(NOTE_VIOLATIONS).await;
        browser.devtools("Emulation.setTouchEmulationEnabled", json!({"enabled": true})).await;
        browser.resize(360, 640).await;
        browser.prefer("dark").await;
        browser
    }

    /// The id of the process group that all of it is in.
    pub fn group(&self) -> u32 {
        self.driver.id()
    }

    /// Runs a script before each page's own.
    pub async fn on_every_page(&self, source: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": source})).await;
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

    /// Script errors and breaches of the CSP, since the page loaded.
    pub async fn violations(&self) -> Vec<String> {
        serde_json::from_value(self.script("return violations", Value::Null).await).unwrap()
    }

    /// Clicks what starts a download, and gives the file once it is whole.
    pub async fn download_backup(&self, selector: &str, folder: &std::path::Path) -> std::path::PathBuf {
        self.devtools("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}))
            .await;
        self.click(selector).await;
        let is_whole = |file: &std::path::PathBuf| {
            file.extension().is_some_and(|ending| ending == uttt_api::BACKUP_EXTENSION)
                && file.metadata().is_ok_and(|file| file.len() > 0)
        };
        let files = || std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        crate::until("the download", async || files().find(is_whole)).await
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

impl Deref for Chromium {
    type Target = Tab;

    fn deref(&self) -> &Tab {
        &self.tab
    }
}
