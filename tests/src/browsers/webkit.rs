use std::{ops::Deref, process::Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use super::Tab;
use crate::{
    app::{Device, LOOPBACK},
    lab::Host,
    paths::program,
    process::{Process, free_port, signal},
    wait::{until, within},
};

/// A window on a display of its own, driven by WebKit's WebDriver.
pub struct WebKit {
    tab: Tab,
    _driver: Process,
    _display: Process,
    home: TempDir,
}

impl WebKit {
    /// WebKitGTK's own browser.
    pub async fn on(host: &Host) -> Self {
        Self::start(host.command("WebKitWebDriver"), Some(host), tempfile::tempdir().unwrap(), json!({}))
            .await
    }

    async fn start(mut driver: Command, host: Option<&Host>, home: TempDir, capabilities: Value) -> Self {
        let xvfb = ["-displayfd", "1", "-screen", "0", "800x900x24", "-nolisten", "tcp"];
        let mut display = Process::spawn(Command::new("Xvfb").args(xvfb).stderr(Stdio::null()));
        let number = within("a display", display.line()).await.expect("Xvfb starts");
        let port = free_port();
        let driver = Process::spawn(
            driver
                .arg(format!("--port={port}"))
                .env("DISPLAY", format!(":{number}"))
                .env_remove("WAYLAND_DISPLAY")
                .env("WEBKIT_DISABLE_COMPOSITING_MODE", "1")
                .env("LANGUAGE", "en")
                .env("XDG_DATA_HOME", home.path())
                .env("XDG_CACHE_HOME", home.path())
                .stderr(Stdio::null()),
        );
        let tab = Tab::connect(&driver, host, port, capabilities).await;
        Self { tab, _driver: driver, _display: display, home }
    }
}

impl Deref for WebKit {
    type Target = Tab;

    fn deref(&self) -> &Tab {
        &self.tab
    }
}

/// The real Tauri app.
pub struct Window {
    view: WebKit,
    app_id: String,
}

impl Window {
    pub async fn open(device: &Device) -> Self {
        Self::open_link(device, "").await
    }

    pub async fn open_link(device: &Device, link: &str) -> Self {
        let mut driver = Command::new("WebKitWebDriver");
        driver.env("UTTT_LISTEN", LOOPBACK.join(" "));
        Self::start(driver, None, device, link).await
    }

    /// In the lab, where it listens as a user's would.
    pub async fn on(host: &Host, device: &Device) -> Self {
        Self::start(host.command("WebKitWebDriver"), Some(host), device, "").await
    }

    async fn start(mut driver: Command, host: Option<&Host>, device: &Device, link: &str) -> Self {
        driver.env("TAURI_WEBVIEW_AUTOMATION", "true").env("UTTT_DATA_DIR", device.folder());
        // The driver starts the app, so a shell in between notes its id.
        let home = tempfile::tempdir().unwrap();
        let id_file = home.path().join("id");
        let app = program("ultimate-tic-tac-toe");
        let arguments = json!(["-c", r#"echo $$ > "$0"; exec "$@""#, id_file, app, link]);
        let options = json!({"webkitgtk:browserOptions": {"binary": "/bin/sh", "args": arguments}});
        let view = WebKit::start(driver, host, home, options).await;
        until("the page", async || view.0.find(fantoccini::Locator::Css("main")).await.ok()).await;
        let app_id = std::fs::read_to_string(view.home.path().join("id")).unwrap().trim().to_owned();
        Self { view, app_id }
    }

    /// `kill -9`.
    pub async fn kill(self) {
        signal("KILL", &self.app_id);
        let has_files_open = || {
            std::fs::read_dir(format!("/proc/{}/fd", self.app_id)).is_ok_and(|mut fds| fds.next().is_some())
        };
        until("the app to end", async || (!has_files_open()).then_some(())).await;
    }
}

impl Deref for Window {
    type Target = Tab;

    fn deref(&self) -> &Tab {
        &self.view
    }
}
