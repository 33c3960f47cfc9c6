use std::{ops::Deref, process::Stdio};

use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::{Device, LOOPBACK, Page, Process, free_port, process, program, until, within};

/// The real Tauri app on a display of its own, driven by WebKit's WebDriver.
pub struct Window {
    page: Page,
    app_id: String,
    _driver: Process,
    _display: Process,
    _home: TempDir,
}

impl Window {
    pub async fn open(device: &Device) -> Self {
        Self::open_link(device, "").await
    }

    pub async fn open_link(device: &Device, link: &str) -> Self {
        let xvfb = ["-displayfd", "1", "-screen", "0", "800x900x24", "-nolisten", "tcp"];
        let mut display = Process::spawn(Command::new("Xvfb").args(xvfb).stderr(Stdio::null()));
        let number = within("a display", display.line()).await.expect("Xvfb starts");
        let (port, home) = (free_port(), tempfile::tempdir().unwrap());
        let driver = Process::spawn(
            Command::new("WebKitWebDriver")
                .arg(format!("--port={port}"))
                .env("DISPLAY", format!(":{number}"))
                .env_remove("WAYLAND_DISPLAY")
                .env("TAURI_WEBVIEW_AUTOMATION", "true")
                .env("WEBKIT_DISABLE_COMPOSITING_MODE", "1")
                .env("LANGUAGE", "en")
                .env("XDG_DATA_HOME", home.path())
                .env("XDG_CACHE_HOME", home.path())
                .env("UTTT_DATA_DIR", device.folder())
                .env("UTTT_LISTEN", LOOPBACK.join(" "))
                .stderr(Stdio::null()),
        );
        // The driver starts the app, so a shell in between notes its id.
        let id_file = home.path().join("id");
        let arguments =
            json!(["-c", r#"echo $$ > "$0"; exec "$@""#, id_file, program("ultimate-tic-tac-toe"), link]);
        let page = Page::connect(
            port,
            json!({"webkitgtk:browserOptions": {"binary": "/bin/sh", "args": arguments}}),
        )
        .await;
        until("the page", async || page.0.find(fantoccini::Locator::Css("main")).await.ok()).await;
        let app_id = std::fs::read_to_string(id_file).unwrap().trim().to_owned();
        Self { page, app_id, _driver: driver, _display: display, _home: home }
    }

    /// `kill -9`.
    pub async fn kill(self) {
        process::signal("KILL", &self.app_id);
        let has_files_open = || {
            std::fs::read_dir(format!("/proc/{}/fd", self.app_id)).is_ok_and(|mut fds| fds.next().is_some())
        };
        until("the app to end", async || (!has_files_open()).then_some(())).await;
    }
}

impl Deref for Window {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}
