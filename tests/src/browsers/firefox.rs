use std::{ops::Deref, process::Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::{Host, Page, Process, free_port};

/// It runs only in the lab, since it cannot be told to contact nobody.
pub struct Firefox {
    page: Page,
    _driver: Process,
    _home: TempDir,
}

impl Firefox {
    pub async fn on(host: &Host) -> Self {
        let (port, home) = (free_port(), tempfile::tempdir().unwrap());
        let mut driver = host.command("geckodriver");
        driver.args([format!("--port={port}"), format!("--websocket-port={}", free_port())]);
        let driver =
            Process::spawn(driver.env("HOME", home.path()).env("TMPDIR", home.path()).stderr(Stdio::null()));
        let preferences = json!({"intl.accept_languages": "en", "network.manage-offline-status": false});
        let options = json!({"moz:firefoxOptions": {"args": ["-headless"], "prefs": preferences}});
        Self { page: Page::connect(&driver, Some(host), port, options).await, _driver: driver, _home: home }
    }
}

impl Deref for Firefox {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}
